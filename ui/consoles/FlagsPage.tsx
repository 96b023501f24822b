import { translate } from "../browser/i18n";
import { call, joined, mutate, useAnswer } from "./api";
import { describe, type Tuning, tuningFields, USUAL } from "./ExperimentsPage";
import { useForm, type Values } from "./forms";
import { doing, Line, Listing, Mark, Panel, Screen, Soft } from "./parts";

type Flag = { id: string; key: string; description: string; percent: number; earlierPercent: number | null; tuning: Tuning | null };

export function FlagsPage() {
  const [flags, [form, open]] = [useAnswer<Flag[]>("Flags"), useForm()];
  const [title, adding, rolling] = [translate("flags.title"), translate("flags.new"), translate("flags.rollOut")];
  const tuned = Object.entries(tuningFields()).map(([name, field]) => ({ name, ...field, kind: "number" as const, isShown: ({ tunes }: Values) => tunes }));
  function create() {
    open({
      title: adding,
      action: translate("common.create"),
      fields: [{ name: "key", label: translate("flags.key") }, { name: "description", label: translate("flags.description") }, { name: "tunes", kind: "check", label: translate("flags.tunes") }, ...tuned],
      values: USUAL,
      save: ({ key, description, tunes, ...tuning }) => mutate("CreateFlag", { key, description, tuning: tunes ? { ...tuning, reranked: tuning.reranked ?? 0 } : null }).then(flags.reload),
    });
  }
  const rollOut = ({ id, key, percent }: Flag) => open({ title: key, fields: [{ name: "percent", kind: "number", label: translate("flags.percent"), hint: translate("flags.percentHint") }], values: { percent }, save: (values) => mutate("RollOutFlag", { flagId: id, percent: values.percent ?? 0 }).then(flags.reload) });
  return (
    <Screen title={title} hint={translate("flags.hint")}>
      <Panel title={translate("flags.all")} action={<Soft onClick={create}>{adding}</Soft>}>
        <Listing of={flags} empty={translate("console.noneYet")}>
          {(each) => (
            <Line key={each.id} title={each.key} detail={joined(each.description, each.tuning && describe(each.tuning))} choices={[
              each.earlierPercent !== null && doing(translate("flags.rollBack", { percent: each.earlierPercent }), () => call("RollBackFlag", { id: each.id }), flags.reload),
              doing(translate("common.delete"), () => call("DeleteFlag", { id: each.id }), flags.reload, translate("flags.confirmDelete")),
            ]}>
              <Mark colour={each.percent ? "green" : "gray"}>{each.percent}%</Mark>
              <Soft color="gray" onClick={() => rollOut(each)}>{rolling}</Soft>
            </Line>
          )}
        </Listing>
      </Panel>
      {form}
    </Screen>
  );
}
