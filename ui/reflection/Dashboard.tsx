import { Button } from "@radix-ui/themes";
import { ChartColumn, Download } from "lucide-react";
import { useState } from "react";

import { BarChart } from "../browser/BarChart";
import { formatNumber, translate } from "../browser/i18n";
import { useFetched } from "../items/api";
import { Awaited } from "../items/Awaited";
import { Check, Select } from "../studio/fields";
import { CARD, Empty, MUTED } from "../studio/parts";
import { call, HEADING, type InCourse, type Stage } from "./api";
import { useVersions } from "./Protocol";

type StageFigures = { stage: Stage; reached: number; dropped: number; atLimit: number; meanTurns: number | null };
type Figures = Record<"version" | "studentCount" | "participantCount" | "started" | "completed" | "consentingCount" | "namedCount", number> & { stages: StageFigures[]; weeks: { beginsOn: string; started: number }[] };

export function Dashboard({ courseId }: InCourse) {
  const [version, setVersion] = useState<number>();
  const fetched = useFetched(() => call<Figures>("ReflectionFigures", { courseId, version }), [courseId, version]);
  return (
    <Awaited fetched={fetched}>
      {(figures) => (
        <>
          {figures.started ? (
            <>
              <Counts figures={figures} />
              <ByStage courseId={courseId} figures={figures} onVersion={setVersion} />
              <section className={`${CARD} flex flex-col gap-3 p-4`}>
                <h2 className={HEADING}>{translate("research.weeks")}</h2>
                <BarChart title={translate("research.weeks")} isByDay bars={figures.weeks.map(({ beginsOn, started }) => ({ label: beginsOn, value: started }))} />
              </section>
            </>
          ) : (
            <Empty icon={ChartColumn} title={translate("research.none")} hint={translate("research.noneHint")} />
          )}
          <Exports courseId={courseId} figures={figures} />
        </>
      )}
    </Awaited>
  );
}

function Counts({ figures: { participantCount, studentCount, started, completed, consentingCount } }: { figures: Figures }) {
  const counts = [
    [translate("research.participants"), `${participantCount} / ${studentCount}`],
    [translate("research.started"), started],
    [translate("research.completed"), completed],
    [translate("research.consenting"), consentingCount],
  ];
  return <dl className="grid grid-cols-2 gap-3 lg:grid-cols-4">{counts.map(([label, count]) => <div key={label} className={`${CARD} p-4`}><dt className={MUTED}>{label}</dt><dd className="text-2xl font-semibold tabular-nums">{count}</dd></div>)}</dl>;
}

function ByStage({ courseId, figures, onVersion }: InCourse & { figures: Figures; onVersion: (version: number) => void }) {
  const versions = useVersions(courseId).value ?? [];
  const most = Math.max(1, ...figures.stages.map(({ reached }) => reached));
  const columns = [translate("research.reached"), translate("research.turns"), translate("research.atLimit"), translate("research.dropped")];
  return (
    <section className={`${CARD} flex flex-col gap-3 p-4`}>
      <header className="flex flex-wrap items-end justify-between gap-2">
        <h2 className={HEADING}>{translate("research.byStage")}</h2>
        {versions.length > 1 && <Select label={translate("protocol.version")} className="w-24" value={`${figures.version}`} options={versions.map(({ version }) => [`${version}`, `${version}`])} onChange={(chosen) => onVersion(Number(chosen))} />}
      </header>
      <div tabIndex={0} role="region" aria-label={translate("research.byStage")} className="overflow-x-auto">
        <table className="w-full text-sm tabular-nums">
          <thead className="text-xs text-(--gray-11)"><tr><td />{columns.map((each) => <th key={each} className="pb-2 pl-2 text-right font-medium">{each}</th>)}</tr></thead>
          <tbody>
            {figures.stages.map(({ stage, reached, meanTurns, atLimit, dropped }) => (
              <tr key={stage.key} className="border-t border-(--gray-4)">
                <th scope="row" className="w-2/5 py-2 text-left font-medium">{stage.title}<div className="mt-1 h-1.5 rounded-full bg-(--accent-9)" style={{ width: `${(100 * reached) / most}%` }} /></th>
                {[reached, meanTurns, atLimit, dropped].map((each, at) => <td key={at} className="pl-2 text-right">{each === null ? "—" : formatNumber(each, 1)}</td>)}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <p className="text-xs text-(--gray-11)">{translate("research.stageHint")}</p>
    </section>
  );
}

function Exports({ courseId, figures: { consentingCount, namedCount } }: InCourse & { figures: Figures }) {
  const [withNames, setWithNames] = useState(false);
  return (
    <section className={`${CARD} flex flex-col gap-2 p-4`}>
      <h2 className={HEADING}>{translate("research.exports")}</h2>
      <p className={MUTED}>{translate("research.exportsHint", { number: consentingCount })}</p>
      <Check label={translate("research.names")} hint={translate("research.namesHint", { number: namedCount })} value={withNames} onChange={setWithNames} />
      <ul className="divide-y divide-(--gray-4)">
        {["transcripts", "summaries", "transitions", "codebook"].map((name) => (
          <li key={name} className="flex flex-wrap items-center gap-2 py-2">
            <span className="flex-1 text-sm font-medium">{translate(`research.datasets.${name}`)}</span>
            {["csv", "jsonl"].map((suffix) => (
              <Button key={suffix} asChild variant="soft" color="gray">
                <a download aria-label={`${translate(`research.datasets.${name}`)}, ${suffix.toUpperCase()}`} href={`/reports/reflections/${courseId}/${name}.${suffix}${withNames ? "?names=true" : ""}`}><Download size={14} /> {suffix.toUpperCase()}</a>
              </Button>
            ))}
          </li>
        ))}
      </ul>
    </section>
  );
}
