// The forms for what a student must do, must not do, and sets off.
import type { ReactNode } from "react";

import { translate } from "../browser/i18n";
import { Check, newId, NumberInput, ROW, Rows, Select, TextBox, TextInput } from "../studio/fields";
import { clauseOf, Clauses } from "./Clauses";
import { type Editing, type Handler, type Part, problemsUnder, someOrNone } from "./document";
import { rewired } from "./wiring";

type Change = (changes: Partial<Handler>) => void;

function formsFor({ scene, problems, onChange }: Editing) {
  const change = (changes: object) => onChange(rewired(scene, { ...scene, ...changes }));
  return {
    change,
    list: (group: string) => ({ rows: (scene[group] ?? []) as Handler[], onChange: (rows: Handler[]) => change({ [group]: rows }), faultAt: (at: number) => problemsUnder(problems, `/${group}/${at}`) }),
    clauses: (row: Handler, set: Change, part: Part) => <Clauses key={part} scene={scene} part={part} clauses={row[part]} onChange={(clauses) => set({ [part]: clauses })} onScene={onChange} />,
    firstEvent: () => [clauseOf(scene, "on", "press") ?? { type: "start" }],
  };
}

const Title = ({ row, set, at }: { row: Handler; set: Change; at?: number }) => (
  <div className="flex basis-full items-center gap-2">
    {at !== undefined && <span className="grid size-6 shrink-0 place-items-center rounded-full bg-(--accent-4) text-xs font-semibold text-(--accent-11)">{at + 1}</span>}
    <TextInput label={translate("studio.title")} isQuiet limit={200} className="flex-1" value={row.title} onChange={(title) => set({ title })} />
  </div>
);

const More = ({ children }: { children: ReactNode }) => (
  <details className="min-w-0 basis-full">
    <summary className="cursor-pointer text-xs text-(--gray-11)">{translate("common.more")}</summary>
    <div className={`${ROW} pt-2`}>{children}</div>
  </details>
);

/** A changed quote is looked up afresh when the scene is saved. */
function Quote({ row: { citations: [first, ...rest] = [] }, set }: { row: Handler; set: Change }) {
  const change = (quote: string) => set({ citations: someOrNone([...(quote ? [{ quote }] : []), ...rest]) });
  return <TextBox label={translate("inspector.quote")} limit={1000} className="basis-full" value={first?.quote} onChange={change} />;
}

export function Steps(editing: Editing) {
  const [{ change, list, clauses, firstEvent }, steps] = [formsFor(editing), editing.scene.steps as Handler[]];
  const keep = (rows: Handler[]) => change({ steps: rows.map((each) => ({ ...each, after: each.after?.filter((id) => rows.some((other) => other.id === id)) })) });
  const orders = ({ id, after = [] }: Handler) => {
    const named = (ids: string[]) => [ids.join(" "), ids.map((each) => steps.find((step) => step.id === each)?.title ?? each).join("; ")];
    const others = steps.filter((each) => each.id !== id).map((each) => named([each.id]));
    return [["-", translate("inspector.inTurn")], ["", translate("inspector.anyTime")], ...(after.length > 1 ? [named(after)] : []), ...others];
  };
  return (
    <Rows {...list("steps")} onChange={keep} isOrdered title={translate("scene.steps")} adds={translate("inspector.addStep")} blank={(): Handler => ({ id: newId(), title: translate("inspector.newStep"), on: firstEvent() })}>
      {(row, set, at) => (
        <>
          <Title row={row} set={set} at={at} />
          {clauses(row, set, row.on || !row.if ? "on" : "if")}
          <More>
            {clauses(row, set, row.on || !row.if ? "if" : "on")}
            {clauses(row, set, "then")}
            <Select label={translate("inspector.after")} className="flex-1 basis-56" value={row.after?.join(" ") ?? "-"} options={orders(row)} onChange={(ids) => set({ after: ids === "-" ? undefined : ids.split(" ").filter(Boolean) })} />
            <Check label={translate("inspector.isOptional")} value={row.isOptional} onChange={(isOptional) => set({ isOptional })} />
            <TextBox label={translate("scene.hint")} limit={1000} className="basis-full" value={row.hint} onChange={(hint) => set({ hint: hint || undefined })} />
            <Quote row={row} set={set} />
          </More>
        </>
      )}
    </Rows>
  );
}

export function Rules(editing: Editing) {
  const [{ change, list, clauses, firstEvent }, { scene, problems }] = [formsFor(editing), editing];
  const criteria = { rows: (scene.success?.criteria ?? []) as Handler[], onChange: (rows: Handler[]) => change({ success: { ...scene.success, criteria: someOrNone(rows) } }), faultAt: (at: number) => problemsUnder(problems, `/success/criteria/${at}`) };
  return (
    <div className="flex flex-col gap-6">
      <Rows {...list("mistakes")} title={translate("inspector.mistakes")} adds={translate("inspector.addMistake")} blank={(): Handler => ({ id: newId(), title: translate("inspector.newMistake"), on: firstEvent() })}>
        {(row, set) => (
          <>
            <Title row={row} set={set} />
            {clauses(row, set, "on")}
            <More>
              {clauses(row, set, "if")}
              {clauses(row, set, "then")}
              {!row.isCritical && <NumberInput label={translate("inspector.penalty")} scale={100} isRequired value={row.penalty ?? 0.1} onChange={(penalty) => set({ penalty })} />}
              <Check label={translate("scene.critical")} value={row.isCritical} onChange={(isCritical) => set({ isCritical })} />
              <TextBox label={translate("inspector.explanation")} limit={1000} className="basis-full" value={row.explanation} onChange={(explanation) => set({ explanation: explanation || undefined })} />
              <Quote row={row} set={set} />
            </More>
          </>
        )}
      </Rows>
      <Rows {...list("timers")} title={translate("inspector.timers")} hint={translate("inspector.timersHint")} adds={translate("inspector.addTimer")} blank={(): Handler => ({ id: newId(), name: translate("inspector.newTimer"), seconds: 120, isRunning: true })}>
        {(row, set) => (
          <>
            <TextInput label={translate("inspector.name")} limit={80} className="flex-1 basis-36" value={row.name} onChange={(name) => set({ name })} />
            <NumberInput label={translate("inspector.seconds")} isRequired value={row.seconds} onChange={(seconds) => set({ seconds })} />
            <Check label={translate("inspector.isRunning")} value={row.isRunning} onChange={(isRunning) => set({ isRunning })} />
          </>
        )}
      </Rows>
      <Rows {...list("rules")} title={translate("inspector.reactions")} hint={translate("inspector.reactionsHint")} adds={translate("inspector.addReaction")} blank={(): Handler => ({ id: newId(), on: firstEvent(), then: [clauseOf(scene, "then", "say")!] })}>
        {(row, set) => (["on", "if", "then"] as const).map((part) => clauses(row, set, part))}
      </Rows>
      <Rows {...criteria} title={translate("scene.criteria")} hint={translate("inspector.criteriaHint")} adds={translate("inspector.addCriterion")} blank={(): Handler => ({ id: newId(), title: scene.steps[0]?.title ?? "", if: [{ type: "done", target: scene.steps[0]?.id }] })}>
        {(row, set) => (
          <>
            <Title row={row} set={set} />
            {clauses(row, set, "if")}
            <NumberInput label={translate("inspector.weight")} isRequired value={row.weight ?? 1} onChange={(weight) => set({ weight })} />
            <Check label={translate("scene.required")} value={row.isRequired} onChange={(isRequired) => set({ isRequired })} />
          </>
        )}
      </Rows>
    </div>
  );
}
