import { translate } from "../browser/i18n";
import { Check, NumberInput, ROW, TextBox, TextInput } from "../studio/fields";
import type { Editing } from "./document";

export function Settings({ scene, onChange }: Editing) {
  const change = (changes: object) => onChange({ ...scene, ...changes });
  return (
    <>
      <TextInput label={translate("studio.title")} limit={200} value={scene.title} onChange={(title) => change({ title })} />
      <TextBox label={translate("quiz.instructions")} limit={1000} value={scene.briefing} onChange={(briefing) => change({ briefing: briefing || undefined })} />
      <Check label={translate("quiz.isGraded")} value={scene.isGraded} onChange={(isGraded) => change({ isGraded })} />
      <Check label={translate("scene.allowsPractice")} value={scene.allowsPractice ?? true} onChange={(allowsPractice) => change({ allowsPractice })} />
      <div className={ROW}>
        <NumberInput label={translate("quiz.passMark")} className="w-40" scale={100} isRequired value={scene.success?.passMark ?? 0.7} onChange={(passMark) => change({ success: { ...scene.success, passMark } })} />
        <NumberInput label={translate("scene.maxAttempts")} className="w-56" value={scene.maxAttempts} onChange={(maxAttempts) => change({ maxAttempts })} />
      </div>
    </>
  );
}
