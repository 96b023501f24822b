import { Button } from "@radix-ui/themes";
import { useState } from "react";

import type { ApiError } from "../browser/graphql";
import { translate } from "../browser/i18n";
import { call, mutate } from "../scenes/api";
import { Findings } from "../scenes/Findings";
import type { Check, SceneDocument } from "../scenes/types";
import { useRun } from "../studio/api";
import { TextInput } from "../studio/fields";
import { MUTED, Notice, RunProgress } from "../studio/parts";

type Operation = { op: string; path: string; value?: any };
export type Proposal = { patch: Operation[]; document: SceneDocument; check: Check; basis: SceneDocument };
type Props = { courseId: string; scene: SceneDocument; hasModel: boolean; proposal?: Proposal; onProposed: (proposal?: Proposal) => void; onAccept: (scene: SceneDocument) => void };

const reveal = (element: HTMLElement | null) => void element?.scrollIntoView({ block: "nearest" });

/** A change is shown first, and can be taken only if it is proven. What the rules don't understand goes to the model. */
export function Wishing({ courseId, scene, hasModel, proposal, onProposed, onAccept }: Props) {
  const [wish, setWish] = useState<string>();
  const [{ error, isBusy }, set] = useState<{ error?: Error; isBusy?: boolean }>({});
  const [run, finish] = useRun();
  async function byModel(refusal: ApiError) {
    if (!hasModel || refusal.field !== "wish") throw refusal;
    const started = await mutate("ProposeSceneEdit", { courseId, document: scene, wish });
    await finish(started);
    return call<Proposal>("ProposedSceneEdit", { id: started.id });
  }
  function propose() {
    if (!wish?.trim() || isBusy) return;
    set({ isBusy: true });
    onProposed();
    call<Proposal>("SceneEdit", { courseId, document: scene, wish }).catch(byModel).then((found) => (set({}), onProposed({ ...found, basis: scene })), (thrown) => set({ error: thrown }));
  }
  return (
    <>
      <div className="flex items-end gap-2" onKeyDown={(event) => event.key === "Enter" && (event.preventDefault(), propose())}>
        <TextInput label={translate("scene.wish")} className="min-w-0 flex-1" value={wish} onChange={setWish} />
        <Button type="button" variant="soft" loading={isBusy} onClick={propose}>{translate("scene.propose")}</Button>
      </div>
      {run && <div><RunProgress run={run} /></div>}
      {error && <Notice colour="red">{error.message}</Notice>}
      {proposal && (
        <section ref={reveal} aria-label={translate("scene.proposal")} className="flex scroll-mb-20 flex-col gap-2 rounded-xl border border-(--accent-7) p-3">
          <h3 className="text-sm font-semibold">{translate("scene.proposal")}</h3>
          <ul className={`${MUTED} list-disc pl-5 wrap-anywhere`}>{[...new Set(proposal.patch.map((each) => inWords(each, proposal)))].map((words) => <li key={words}>{words}</li>)}</ul>
          <Findings check={proposal.check} />
          <div className="flex gap-2">
            <Button type="button" disabled={proposal.check.verdict !== "PROVEN"} onClick={() => (onAccept(proposal.document), setWish(undefined))}>{translate("scene.accept")}</Button>
            <Button type="button" variant="soft" color="gray" onClick={() => onProposed()}>{translate("scene.discard")}</Button>
          </div>
        </section>
      )}
    </>
  );
}

function inWords({ op, path, value }: Operation, { basis, document }: Proposal): string {
  const [, group, at, field] = path.split("/") as [string, string, string?, string?];
  if (group === "success") return translate("inspector.newPassMark", { percent: Math.round(100 * value.passMark) });
  const subject = op === "add" && !field ? [value].flat()[0] : (basis[group]?.[at!] ?? document[group]?.[at!]);
  const name = subject?.title ?? subject?.name;
  if (group === "timers") return translate("inspector.newLimit", { seconds: field ? value : subject.seconds });
  if (field === "transform") return translate("inspector.moved", { name });
  if (field) return translate("inspector.changed", { name });
  return op === "add" ? translate("inspector.added", { name }) : translate("inspector.removed", { name });
}
