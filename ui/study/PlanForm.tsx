import { useState } from "react";
import { useNavigate } from "react-router";

import { language, translate } from "../browser/i18n";
import { type Page, useFetched } from "../items/api";
import { NumberInput, Select, TextBox, TextInput } from "../studio/fields";
import { FormDialog } from "../studio/FormDialog";
import { call, mutate } from "./api";
import type { Profile } from "./profile";

export type Terms = { id: string; title: string; examDate: string; dailyMinutes: number; daysOff: string[]; skillLevel: string };
type Props = { plan?: Terms; corpusId?: string; profile?: Profile; onSaved?: () => void; onClose: () => void };

const WEEK = ["MONDAY", "TUESDAY", "WEDNESDAY", "THURSDAY", "FRIDAY", "SATURDAY", "SUNDAY"];
const nameOfDay = (at: number) => new Date(2024, 0, 1 + at).toLocaleDateString(language, { weekday: "short" }); // a Monday

async function corpora() {
  const pages = await Promise.all(["PlannableNotebooks", "PlannableCourses"].map((name) => call<Page<{ id: string; title: string }>>(name, {})));
  return pages.flatMap(({ edges }) => edges.map(({ node }) => [node.id, node.title]));
}

/** For a new plan, or for new terms. */
export function PlanForm({ plan, corpusId, profile, onSaved, onClose }: Props) {
  const [{ title, examDate, dailyMinutes, daysOff, skillLevel }, setTerms] = useState(plan ?? { title: "", examDate: "", dailyMinutes: profile!.defaults.dailyMinutes, daysOff: [] as string[], skillLevel: "BEGINNER" });
  const [[picked, setPicked], [syllabus, setSyllabus], navigate] = [useState(corpusId), useState(""), useNavigate()];
  const choices = useFetched(async () => (plan || corpusId ? [] : corpora()), []).value ?? [];
  const [source, change] = [picked ?? choices[0]?.[0] ?? "", (changes: object) => setTerms((old) => ({ ...old, ...changes }))];
  async function save() {
    if (!examDate) throw new Error(translate("plan.noDate"));
    const terms = { title: title.trim() || undefined, examDate, dailyMinutes: Math.round(dailyMinutes), daysOff, skillLevel };
    if (plan) await mutate("UpdatePlan", { planId: plan.id, ...terms }).then(onSaved);
    else void navigate(`/plans/${(await mutate("CreatePlan", { ...terms, ...(source ? { corpusId: source } : { syllabus }) })).id}`);
  }
  return (
    <FormDialog title={plan ? translate("plan.change") : translate("plan.new")} width={520} action={plan ? undefined : translate("plan.make")} isChanged={!!syllabus} onSave={save} onClose={onClose}>
      {!plan && !corpusId && <Select label={translate("plan.of")} value={source} options={[...choices, ["", translate("plan.typed")]]} onChange={setPicked} />}
      {!plan && !source && <TextBox label={translate("plan.syllabus")} hint={translate("plan.syllabusHint")} limit={20_000} box="min-h-28" value={syllabus} onChange={setSyllabus} />}
      {(plan || !source) && <TextInput label={translate("studio.title")} limit={200} value={title} onChange={(typed) => change({ title: typed })} />}
      <div className="grid gap-3 sm:grid-cols-3">
        <TextInput label={translate("plan.examDate")} type="date" value={examDate} onChange={(typed) => change({ examDate: typed })} />
        <NumberInput label={translate("plan.minutes")} className="" isRequired value={dailyMinutes} onChange={(typed) => change({ dailyMinutes: typed })} />
        <Select label={translate("plan.skill")} value={skillLevel} options={["BEGINNER", "INTERMEDIATE", "ADVANCED"].map((each) => [each, translate(`notes.level.${each}`)])} onChange={(typed) => change({ skillLevel: typed })} />
      </div>
      <fieldset className="min-w-0">
        <legend className="mb-1 text-xs font-medium text-(--gray-11)">{translate("plan.daysOff")}</legend>
        <div className="grid grid-cols-4 gap-1 sm:grid-cols-7">
          {WEEK.map((day, at) => <button key={day} type="button" aria-pressed={daysOff.includes(day)} onClick={() => change({ daysOff: daysOff.includes(day) ? daysOff.filter((each) => each !== day) : [...daysOff, day] })} className="min-h-10 cursor-pointer rounded-lg border border-(--gray-6) text-xs aria-pressed:border-(--accent-9) aria-pressed:bg-(--accent-9) aria-pressed:text-white">{nameOfDay(at)}</button>)}
        </div>
      </fieldset>
    </FormDialog>
  );
}
