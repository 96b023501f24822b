import { translate } from "../browser/i18n";
import { Check, NumberInput, Select, TextBox, TextInput } from "../studio/fields";
import type { Quiz } from "./types";

const GATES = ["NONE", "LESSON", "LATER_LESSONS"];
const REVEALS = ["AFTER_SUBMITTING", "AFTER_LAST_ATTEMPT", "AFTER_CLOSING", "NEVER"];
const LOCKDOWNS = ["OFF", "CLARIFY"];

export function QuizSettings({ quiz, change }: { quiz: Quiz; change: (changes: Partial<Quiz>) => void }) {
  const noLimit = translate("quiz.noLimit");
  const zone = translate("quiz.zone");
  return (
    <div className="grid gap-4 sm:grid-cols-2">
      <TextBox label={translate("quiz.instructions")} className="sm:col-span-2" value={quiz.instructions} onChange={(instructions) => change({ instructions })} />
      <div className="sm:col-span-2">
        <Check label={translate("quiz.isGraded")} value={quiz.isGraded} onChange={(isGraded) => change({ isGraded })} />
        <Check label={translate("quiz.shufflesQuestions")} value={quiz.shufflesQuestions} onChange={(shufflesQuestions) => change({ shufflesQuestions })} />
        <Check label={translate("quiz.shufflesOptions")} value={quiz.shufflesOptions} onChange={(shufflesOptions) => change({ shufflesOptions })} />
        <Check label={translate("quiz.reviewsEvery")} hint={translate("quiz.reviewsEveryHint")} value={quiz.reviewsEveryAnswer} onChange={(reviewsEveryAnswer) => change({ reviewsEveryAnswer })} />
      </div>
      <NumberInput label={translate("quiz.timeLimit")} hint={noLimit} className="" value={quiz.timeLimitMinutes} onChange={(timeLimitMinutes) => change({ timeLimitMinutes })} />
      <NumberInput label={translate("quiz.maxAttempts")} hint={noLimit} className="" value={quiz.maxAttempts} onChange={(maxAttempts) => change({ maxAttempts })} />
      <TextInput type="datetime-local" label={translate("quiz.opensAt")} hint={zone} value={quiz.opensAt?.slice(0, 16)} onChange={(time) => change({ opensAt: time || undefined })} />
      <TextInput type="datetime-local" label={translate("quiz.closesAt")} hint={zone} value={quiz.closesAt?.slice(0, 16)} onChange={(time) => change({ closesAt: time || undefined })} />
      <NumberInput label={translate("quiz.passMark")} className="" value={quiz.passMark} onChange={(passMark) => change({ passMark })} />
      <Select label={translate("quiz.gateLabel")} value={quiz.gate ?? "NONE"} onChange={(gate) => change({ gate })} options={GATES.map((each) => [each, translate(`quiz.gate.${each}`)])} />
      <Select label={translate("quiz.revealLabel")} value={quiz.reveal ?? REVEALS[0]!} onChange={(reveal) => change({ reveal })} options={REVEALS.map((each) => [each, translate(`quiz.reveal.${each}`)])} />
      <Select label={translate("quiz.lockdownLabel")} value={quiz.lockdown ?? "OFF"} onChange={(lockdown) => change({ lockdown })} options={LOCKDOWNS.map((each) => [each, translate(`quiz.lockdown.${each}`)])} />
    </div>
  );
}
