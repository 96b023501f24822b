import { Badge, Button } from "@radix-ui/themes";
import { Plus } from "lucide-react";
import { useState } from "react";
import { Link } from "react-router";

import { translate } from "../browser/i18n";
import { complain } from "../studio/api";
import { NumberInput, Rows, Select, TextBox, TextInput } from "../studio/fields";
import { FormDialog } from "../studio/FormDialog";
import { CARD, Menu, MUTED } from "../studio/parts";
import { call, type Design, type Experiment, mutate } from "./api";
import { Comparison, figure } from "./Comparison";
import { SECTION } from "./lists";

type Draft = { id?: string; status: string; design: Design };
type Props = { libraryId: string; projectId: string; experiments: Experiment[]; canEdit: boolean; onChanged: () => Promise<unknown> };

const COLOURS = { PLANNED: "gray", RUNNING: "amber", DONE: "green", ABANDONED: "red" } as const;

export function DesignFacts({ design }: { design: Design }) {
  const facts = [
    [translate("projects.baselines"), design.baselines],
    [translate("projects.variables"), design.variables],
    [translate("projects.configuration"), design.configuration.map(({ name, value }) => `${name} = ${value}`)],
    [translate("projects.metrics"), design.metrics.map(({ name, value }) => (value == null ? name : `${name} = ${figure(value)}`))],
  ] as const;
  return (
    <>
      {design.hypothesis && <p className="text-sm whitespace-pre-line wrap-anywhere">{design.hypothesis}</p>}
      <dl className="grid grid-cols-[auto_1fr] gap-x-3 gap-y-0.5 text-sm empty:hidden">{facts.map(([name, values]) => values.length > 0 && <div key={name} className="contents"><dt className="text-(--gray-11)">{name}</dt><dd className="wrap-anywhere">{values.join("; ")}</dd></div>)}</dl>
    </>
  );
}

export function Experiments({ libraryId, projectId, experiments, canEdit, onChanged }: Props) {
  const [[draft, setDraft], heading] = [useState<Draft>(), translate("projects.experiments")];
  const unmeasured = (design?: Design) => design?.metrics.map(({ name }) => ({ name })) ?? [];
  const blank = { title: "", hypothesis: "", baselines: [], variables: [], configuration: [], metrics: unmeasured(experiments.at(-1)?.design) };
  const save = ({ id, ...own }: Draft) => (id ? mutate("UpdateProjectExperiment", { experimentId: id, ...own }) : mutate("AddProjectExperiment", { projectId, ...own })).then(onChanged);
  const choices = ({ id, status, design }: Experiment) => [
    { label: translate("common.edit"), run: () => setDraft({ id, status, design }) },
    { label: translate("projects.vary"), run: () => setDraft({ status: "PLANNED", design: { ...design, metrics: unmeasured(design) } }) },
    { label: translate("common.delete"), isDanger: true, run: () => confirm(translate("common.deleteNamed", { name: design.title })) && call("DeleteProjectExperiment", { id }).then(onChanged, complain) },
  ];
  return (
    <section aria-label={heading} className={SECTION}>
      <div className="flex flex-wrap items-center justify-between gap-2"><h3 className="font-semibold">{heading}</h3>{canEdit && <Button variant="soft" color="gray" onClick={() => setDraft({ status: "PLANNED", design: blank })}><Plus size={14} /> {translate("projects.newExperiment")}</Button>}</div>
      {!experiments.length && <p className={MUTED}>{translate("projects.noExperiments")}</p>}
      <Comparison experiments={experiments} />
      {experiments.map((each) => (
        <article key={each.id} aria-label={each.design.title} className={`${CARD} flex flex-col gap-1.5 py-2 pr-2 pb-3 pl-4`}>
          <div className="flex flex-wrap items-center gap-x-2">
            <h4 className="min-w-48 flex-1 text-sm font-semibold wrap-anywhere">{each.design.title}</h4>
            <Badge color={COLOURS[each.status as keyof typeof COLOURS]}>{translate(`projects.status.${each.status}`)}</Badge>
            {canEdit && <Menu label={`${translate("common.more")}: ${each.design.title}`} choices={choices(each)} />}
          </div>
          <DesignFacts design={each.design} />
          {each.runId && <Link to={`/libraries/${libraryId}/agents?run=${each.runId}`} className="self-start text-xs text-(--accent-11) underline">{translate("projects.proposed")}</Link>}
        </article>
      ))}
      {draft && <Editor first={draft} onSave={save} onClose={() => setDraft(undefined)} />}
    </section>
  );
}

function Editor({ first, onSave, onClose }: { first: Draft; onSave: (draft: Draft) => Promise<unknown>; onClose: () => void }) {
  const [[design, setDesign], [status, setStatus], name] = [useState(first.design), useState(first.status), translate("studio.title")];
  const set = (changes: Partial<Design>) => setDesign({ ...design, ...changes });
  const lines = (key: "baselines" | "variables") => <TextBox label={translate(`projects.${key}`)} hint={translate("importing.linesLabel")} value={design[key].join("\n")} onChange={(text) => set({ [key]: text.split("\n") })} />;
  const [filled, named] = [(texts: string[]) => texts.filter((each) => each.trim()), <T extends { name: string; value?: unknown }>(rows: T[]) => rows.filter((each) => each.name.trim() || each.value)];
  const tidied = { ...design, baselines: filled(design.baselines), variables: filled(design.variables), configuration: named(design.configuration), metrics: named(design.metrics) };
  return (
    <FormDialog title={translate(first.id ? "common.edit" : "projects.newExperiment")} width={620} isChanged={design !== first.design} onSave={() => onSave({ id: first.id, status, design: tidied })} onClose={onClose}>
      <TextInput label={name} value={design.title} onChange={(title) => set({ title })} />
      <TextBox label={translate("projects.hypothesis")} limit={20_000} value={design.hypothesis} onChange={(hypothesis) => set({ hypothesis })} />
      <Select label={translate("projects.standing")} value={status} onChange={setStatus} options={Object.keys(COLOURS).map((each) => [each, translate(`projects.status.${each}`)])} />
      {lines("baselines")}{lines("variables")}
      <Rows title={translate("projects.configuration")} adds={translate("projects.addSetting")} rows={design.configuration} blank={() => ({ name: "", value: "" })} onChange={(configuration) => set({ configuration })}>
        {(row, change) => <><TextInput label={translate("projects.name")} className="flex-1 basis-28" value={row.name} onChange={(name) => change({ name })} /><TextInput label={translate("projects.value")} className="flex-1 basis-28" limit={2000} value={row.value} onChange={(value) => change({ value })} /></>}
      </Rows>
      <Rows title={translate("projects.metrics")} adds={translate("projects.addMetric")} rows={design.metrics} blank={(): Design["metrics"][number] => ({ name: "" })} onChange={(metrics) => set({ metrics })}>
        {(row, change) => <><TextInput label={translate("projects.name")} className="flex-1 basis-28" value={row.name} onChange={(name) => change({ name })} /><NumberInput label={translate("projects.value")} className="w-28" value={row.value ?? undefined} onChange={(value) => change({ value })} /></>}
      </Rows>
    </FormDialog>
  );
}
