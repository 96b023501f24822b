import { Button } from "@radix-ui/themes";
import { Sparkles } from "lucide-react";
import { useState } from "react";

import { formatNumber, formatPercent, translate } from "../browser/i18n";
import { Criteria } from "../items/ItemCard";
import type { Grading } from "../items/types";
import { complain } from "../studio/api";
import { Check, NumberInput, Rows, TextBox } from "../studio/fields";
import { MUTED } from "../studio/parts";
import { type Criterion, type Form, mutate, type Rubric } from "./api";
import { part } from "./starters";

export function RubricForm({ courseId, content, change }: Form) {
  const { prompt, rubric = { criteria: [] } } = content;
  const [busy, setBusy] = useState<"draft" | "try">();
  const [sample, setSample] = useState<string>();
  const [grading, setGrading] = useState<Grading>();
  function set(changes: Partial<Rubric>) {
    const next = { ...rubric, ...changes };
    change({ rubric: next.criteria.length || next.modelAnswer ? { ...next, isApproved: next.isApproved && next.criteria.length > 0 } : undefined });
  }
  const during = (name: typeof busy, work: Promise<unknown>) => (setBusy(name), work.catch(complain).finally(() => setBusy(undefined)));
  const draft = () => during("draft", mutate<Rubric>("DraftRubric", { courseId, prompt, modelAnswer: rubric.modelAnswer }).then(set));
  const asked = { courseId, prompt, modelAnswer: rubric.modelAnswer ?? "", criteria: rubric.criteria, maxPoints: content.points ?? 1, answer: sample ?? "" };
  return (
    <>
      <TextBox label={translate("item.modelAnswer")} hint={translate("rubric.modelHint")} limit={20_000} box="min-h-16" value={rubric.modelAnswer} onChange={(modelAnswer) => set({ modelAnswer })} />
      <div><Button type="button" variant="soft" loading={busy === "draft"} onClick={draft}><Sparkles size={14} /> {translate("rubric.draft")}</Button></div>
      <Rows<Criterion> title={translate("item.rubric")} adds={translate("rubric.add")} rows={rubric.criteria} blank={() => ({ ...part(), weight: 1 })} onChange={(criteria) => set({ criteria })}>
        {(each, edit) => (
          <>
            <TextBox label={translate("rubric.criterion")} className="flex-1 basis-56" value={each.text} onChange={(text = "") => edit({ text })} />
            <NumberInput label={translate("form.weight")} className="w-18" isRequired value={each.weight} onChange={(weight) => edit({ weight })} />
          </>
        )}
      </Rows>
      {rubric.criteria.length > 0 && (
        <>
          <Check label={translate("rubric.approve")} hint={translate("rubric.approveHint")} value={rubric.isApproved} onChange={(isApproved) => set({ isApproved })} />
          <details className="rounded-xl border border-(--gray-5) p-3">
            <summary className="cursor-pointer text-sm font-medium">{translate("rubric.try")}</summary>
            <div className="mt-3 flex flex-col gap-3">
              <TextBox label={translate("rubric.sample")} limit={20_000} box="min-h-16" value={sample} onChange={setSample} />
              <div><Button type="button" variant="soft" loading={busy === "try"} onClick={() => during("try", mutate<Grading>("GradeSample", asked).then(setGrading))}>{translate("rubric.grade")}</Button></div>
              {grading && <Suggested grading={grading} maxPoints={asked.maxPoints} />}
              {grading && <Criteria criteria={grading.criteria} />}
              {grading?.flags.map((flag) => <p key={flag} className="text-sm text-(--amber-11)">{translate(`item.flag.${flag}`)}</p>)}
            </div>
          </details>
        </>
      )}
    </>
  );
}

export function Suggested({ grading, maxPoints }: { grading: Grading; maxPoints: number }) {
  const values = { points: formatNumber(grading.points), total: formatNumber(maxPoints), confidence: formatPercent(Math.round(100 * grading.confidence)) };
  return <p role="status" className={MUTED}>{translate("rubric.suggested", values)}</p>;
}
