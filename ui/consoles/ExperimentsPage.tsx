import { Button } from "@radix-ui/themes";
import { FlaskConical, Plus } from "lucide-react";
import { useState } from "react";

import { formatDate, formatNumber, formatPercent, translate } from "../browser/i18n";
import { Awaited } from "../items/Awaited";
import { NumberInput, Rows, Select, TextInput } from "../studio/fields";
import { FormDialog } from "../studio/FormDialog";
import { Empty, MUTED, Notice } from "../studio/parts";
import { More } from "../study/parts";
import { call, joined, mutate, useList, useOwnId } from "./api";
import { doing, Grid, Panel, Screen, Soft } from "./parts";

export type Tuning = { retrieval: string; reranked: number; prompt: string };
type Result = { metric: string; variant: number; people: number; isSignificant: boolean } & Record<"mean" | "low" | "high" | "difference" | "differenceLow" | "differenceHigh" | "pValue", number | null>;
type Experiment = { id: string; name: string; metric: string; createdAt: string; stoppedAt: string | null; variants: Tuning[]; results: Result[] };

export const USUAL: Tuning = { retrieval: "HYBRID", reranked: 16, prompt: "STANDARD" };

const choices = (kind: string, ...keys: string[]) => keys.map((each) => [each, translate(`tuning.${kind}.${each}`)]);
const metrics = () => choices("metric", "GROUNDING", "RETRIEVAL_PRECISION", "CLICKS", "RETRIES");

export const tuningFields = () => ({
  retrieval: { label: translate("tuning.retrieval"), options: choices("retrieval", "HYBRID", "KEYWORDS", "VECTORS") },
  reranked: { label: translate("tuning.reranked") },
  prompt: { label: translate("tuning.prompt"), options: choices("prompt", "STANDARD", "BRIEF", "EXPLAINING") },
});

export const describe = ({ retrieval, reranked, prompt }: Tuning) => joined(translate(`tuning.retrieval.${retrieval}`), `${translate("tuning.reranked")}: ${reranked}`, translate(`tuning.prompt.${prompt}`));

const nameOf = (variant: number) => (variant ? translate("tests.variant", { number: variant }) : translate("tests.control"));
const share = (value: number | null) => formatPercent(value === null ? null : 100 * value);
const ranged = (value: number | null, low: number | null, high: number | null) => <>{share(value)}{low !== null && <span className="block text-xs text-(--gray-11)">{share(low)} … {share(high)}</span>}</>;

export function ExperimentsPage() {
  const [id, [isAdding, setAdding]] = [useOwnId(), useState(false)];
  const experiments = useList<Experiment>("TutorExperiments", { id });
  const adder = <Button onClick={() => setAdding(true)}><Plus size={14} /> {translate("tests.new")}</Button>;
  return (
    <Screen title={translate("tests.title")} hint={translate("tests.hint")}>
      <Awaited fetched={experiments}>
        {({ rows }) => !rows.length ? <Empty icon={FlaskConical} title={translate("tests.none")} hint={translate("tests.noneHint")}>{adder}</Empty> : (
          <>{rows.every(({ stoppedAt }) => stoppedAt) && <div>{adder}</div>}{rows.map((each) => <Outcome key={each.id} experiment={each} onStopped={experiments.reload} />)}</>
        )}
      </Awaited>
      <More pages={experiments} />
      {isAdding && <Designing onStarted={experiments.reload} onClose={() => setAdding(false)} />}
    </Screen>
  );
}

function Outcome({ experiment: { id, name, createdAt, stoppedAt, variants, results, ...own }, onStopped }: { experiment: Experiment; onStopped: () => void }) {
  const [metric, setMetric] = useState(own.metric);
  const [shown, deciding] = [metric, own.metric].map((wanted) => results.filter((each) => each.metric === wanted)) as [Result[], Result[]];
  const differing = deciding.filter(({ isSignificant }) => isSignificant).map(({ variant }) => nameOf(variant)).join(", ");
  const stop = doing(translate("tests.stop"), () => call("StopTutorExperiment", { id }), onStopped, translate("tests.confirmStop"));
  const decider = translate(`tuning.metric.${own.metric}`);
  const heads = ["", translate("tests.people"), translate("tests.mean"), translate("tests.difference"), "p"];
  const bar = ({ mean, low, high }: Result) => <span aria-hidden className="relative mt-2 block h-2 max-w-64 rounded-full bg-(--gray-a3)">{mean !== null && <><span className="absolute h-2 rounded-full bg-(--accent-6)" style={{ left: `${100 * (low ?? mean)}%`, right: `${100 - 100 * (high ?? mean)}%` }} /><span className="absolute -ml-1 size-2 rounded-full bg-(--accent-11)" style={{ left: `${100 * mean}%` }} /></>}</span>;
  return (
    <Panel title={name} hint={`${formatDate(createdAt)} – ${stoppedAt ? formatDate(stoppedAt) : "…"}`} action={!stoppedAt && <Soft onClick={stop.run}>{stop.label}</Soft>}>
      {!stoppedAt ? <p className={MUTED}>{translate("tests.running")}</p>
        : differing ? <Notice colour="green">{translate("tests.differs", { metric: decider, variants: differing })}</Notice>
        : <Notice colour="amber">{deciding.some(({ pValue }) => pValue !== null) ? translate("tests.same", { metric: decider }) : translate("tests.noneHint")}</Notice>}
      <Select label={translate("tests.metric")} hint={translate(`tuning.about.${metric}`)} value={metric} options={metrics()} onChange={setMetric} />
      <Grid label={name} heads={heads} rows={shown.map((each) => [<><span className="font-medium">{nameOf(each.variant)}</span><span className="block text-xs text-(--gray-11)">{describe(variants[each.variant]!)}</span>{bar(each)}</>, each.people, ranged(each.mean, each.low, each.high), ranged(each.difference, each.differenceLow, each.differenceHigh), each.pValue === null ? "—" : each.pValue < 0.001 ? `< ${formatNumber(0.001, 3)}` : formatNumber(each.pValue, 3)])} />
    </Panel>
  );
}

function Designing({ onStarted, onClose }: { onStarted: () => Promise<void>; onClose: () => void }) {
  const [organizationId, [wish, setWish]] = [useOwnId(), useState({ name: "", metric: "GROUNDING", variants: [{ ...USUAL, reranked: 32 }] })];
  const fields = tuningFields();
  return (
    <FormDialog title={translate("tests.new")} width={620} action={translate("tests.start")} onSave={() => mutate("StartTutorExperiment", { organizationId, ...wish, variants: [USUAL, ...wish.variants] }).then(onStarted)} onClose={onClose}>
      <TextInput label={translate("console.name")} limit={200} value={wish.name} onChange={(name) => setWish({ ...wish, name })} />
      <Select label={translate("tests.decidedBy")} hint={translate(`tuning.about.${wish.metric}`)} value={wish.metric} options={metrics()} onChange={(metric) => setWish({ ...wish, metric })} />
      <Rows title={translate("tests.variants")} hint={`${nameOf(0)}: ${describe(USUAL)}`} adds={translate("tests.addVariant")} rows={wish.variants} blank={() => USUAL} onChange={(variants) => setWish({ ...wish, variants })}>
        {(row, change) => <><Select {...fields.retrieval} value={row.retrieval} onChange={(retrieval) => change({ retrieval })} /><NumberInput {...fields.reranked} className="w-32" isRequired value={row.reranked} onChange={(reranked) => change({ reranked })} /><Select {...fields.prompt} value={row.prompt} onChange={(prompt) => change({ prompt })} /></>}
      </Rows>
    </FormDialog>
  );
}
