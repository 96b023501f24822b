import { BookOpenText, FlaskConical, Puzzle, Table2 } from "lucide-react";
import { useState } from "react";
import { Link } from "react-router";

import { formatMoment, translate } from "../browser/i18n";
import { type Page, usePages } from "../items/api";
import { Awaited } from "../items/Awaited";
import { collectionChoices, type Opened, type Shelves, useChanges, useShelves } from "../library/api";
import type { Run } from "../studio/api";
import { Check, NumberInput, ROW, Select, TextBox } from "../studio/fields";
import { FormDialog } from "../studio/FormDialog";
import { MUTED, Notice } from "../studio/parts";
import { useShown } from "../study/api";
import { Entry, More, Scrolling, TITLE } from "../study/parts";
import { call, mutate } from "./api";
import { RunView } from "./RunView";

type Listed = { id: string; workflow: string; topic: string; createdAt: string; run: Run };

const ICONS = { LITERATURE_REVIEW: BookOpenText, MODEL_RESEARCH: Table2, EXPERIMENT_DESIGN: FlaskConical, GAP_ANALYSIS: Puzzle } as Record<string, typeof Puzzle>;

export function AgentsPage(opened: Opened) {
  const id = useShown()[0].get("run");
  return id ? <RunView key={id} id={id} {...opened} /> : <Listing {...opened} />;
}

function Listing({ courseId: libraryId, canEdit }: Opened) {
  const pages = usePages((after) => call<{ agentRuns: Page<Listed> }>("AgentRuns", { id: libraryId, after }).then(({ agentRuns }) => agentRuns), [libraryId]);
  const [[address, show], shelves] = [useShown(), useShelves(libraryId).value];
  const workflow = address.get("start") ?? "";
  useChanges(libraryId, pages.reload);
  return (
    <Scrolling>
      <header><h2 className={TITLE}>{translate("libraries.agents")}</h2><p className={MUTED}>{translate("agents.hint")}</p></header>
      {canEdit && <div className="grid gap-2 sm:grid-cols-2">{Object.entries(ICONS).map(([start, icon]) => <Entry key={start} icon={icon} title={translate(`agents.names.${start}`)} about={translate(`agents.about.${start}`)} onClick={() => show({ start }, true)} />)}</div>}
      <h3 className="mt-2 font-semibold">{translate("agents.runs")}</h3>
      <Awaited fetched={pages}>
        {({ rows }) => (rows.length ? rows.map((each) => <Entry key={each.id} icon={ICONS[each.workflow]!} title={each.topic} about={[translate(`agents.names.${each.workflow}`), translate(`agents.status.${each.run.status}`), formatMoment(each.createdAt)].join(" · ")} onClick={() => show({ run: each.id })} />) : <p className={MUTED}>{translate("margins.none")}</p>)}
      </Awaited>
      <More pages={pages} />
      {shelves && workflow in ICONS && <Brief libraryId={libraryId} workflow={workflow} shelves={shelves} projectId={address.get("project")} onClose={(run) => show(run ? { run } : {}, !run)} />}
    </Scrolling>
  );
}

function Brief({ libraryId, workflow, shelves, projectId, onClose }: { libraryId: string; workflow: string; shelves: Shelves; projectId: string | null; onClose: (runId?: string) => void }) {
  const hasArxiv = shelves.outsideServices.includes("arxiv");
  const isForProject = workflow === "EXPERIMENT_DESIGN" || workflow === "GAP_ANALYSIS";
  const [brief, setBrief] = useState({ topic: "", collectionId: "", projectId: projectId ?? (isForProject ? (shelves.projects[0]?.id ?? "") : ""), mostPapers: 10, searchesOutside: hasArxiv, tokenBudget: 100_000, costBudget: 1 });
  const bound = <Name extends keyof typeof brief>(name: Name) => ({ value: brief[name], onChange: (value: unknown) => setBrief({ ...brief, [name]: value }) });
  const [made] = useState<{ id?: string }>({});
  const start = async () => (made.id = (await mutate("StartAgent", { libraryId, workflow, ...brief, mostPapers: Math.round(brief.mostPapers), tokenBudget: Math.round(brief.tokenBudget), collectionId: brief.collectionId || null, projectId: brief.projectId || null })).id);
  return (
    <FormDialog title={translate(`agents.names.${workflow}`)} width={560} action={translate("agents.start")} onSave={start} onClose={() => onClose(made.id)}>
      {isForProject && (shelves.projects.length ? <Select label={translate("agents.project")} options={shelves.projects.map(({ id, title }) => [id, title])} {...bound("projectId")} /> : <Notice colour="amber"><p>{translate("agents.noProject")} <Link to={`/libraries/${libraryId}/projects`} className="underline">{translate("agents.makeProject")}</Link></p></Notice>)}
      <TextBox label={workflow === "MODEL_RESEARCH" ? translate("agents.task") : translate("agents.topic")} hint={isForProject ? translate("agents.topicHint") : translate("agents.fewWords")} limit={500} {...bound("topic")} />
      {!isForProject && shelves.collections.length > 0 && <Select label={translate("agents.target")} options={[["", translate("libraries.wholeLibrary")], ...collectionChoices(shelves.collections)]} {...bound("collectionId")} />}
      {hasArxiv && <Check label={translate("agents.outside")} hint={translate("agents.outsideHint")} {...bound("searchesOutside")} />}
      <div className={ROW}>
        <NumberInput label={translate("agents.mostPapers")} className="w-32" isRequired {...bound("mostPapers")} />
        {shelves.hasLanguageModel && <><NumberInput label={translate("agents.tokenBudget")} className="w-32" isRequired {...bound("tokenBudget")} /><NumberInput label={translate("agents.costBudget")} className="w-32" isRequired {...bound("costBudget")} /></>}
      </div>
    </FormDialog>
  );
}
