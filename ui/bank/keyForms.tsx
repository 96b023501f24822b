// The part of the question editor that differs from kind to kind.
import { translate } from "../browser/i18n";
import type { Part } from "../items/types";
import { Check, newId, NumberInput, ROW, Rows, Select, TextBox, TextInput } from "../studio/fields";
import type { Blank, Form, Option, Range, Slot } from "./api";
import { RubricForm } from "./RubricForm";
import { option, part } from "./starters";

const WIDE = "flex-1 basis-56";

type OptionsProps = { title: string; hint?: string; options: Option[]; onChange: (options: Option[]) => void; isTyped?: boolean };

function Options({ title, hint, options, onChange, isTyped }: OptionsProps) {
  return (
    <Rows<Option> title={title} hint={hint} adds={isTyped ? translate("form.addAnswer") : translate("form.addOption")} rows={options} blank={() => option(isTyped ? 1 : 0)} onChange={onChange} isOrdered={!isTyped}>
      {(each, set) => (
        <>
          <TextBox label={translate("form.text")} className={WIDE} value={each.text} onChange={(text = "") => set({ text })} />
          <Credit value={each.credit} onChange={(credit) => set({ credit })} />
          <TextBox label={translate("form.feedback")} isQuiet className="basis-full" value={each.feedback} onChange={(feedback) => set({ feedback })} />
        </>
      )}
    </Rows>
  );
}

export function Credit({ value = 0, onChange }: { value?: number; onChange: (credit: number) => void }) {
  return (
    <>
      <Check label={translate("item.right")} value={value > 0} onChange={(isRight) => onChange(Number(isRight))} />
      <NumberInput label={translate("form.credit")} className="w-18" scale={100} value={value} onChange={(credit) => onChange(credit ?? 0)} />
    </>
  );
}

export function ChoiceForm({ content, change }: Form) {
  const hint =
    content.kind === "MULTIPLE_CHOICE"
      ? translate("form.severalHint")
      : translate("form.singleHint");
  /** A single choice has one key, so marking another moves it. */
  function setOptions(options: Option[]) {
    const marked = content.kind === "SINGLE_CHOICE" && options.find(({ id, credit }) => credit === 1 && content.options!.some((old) => old.id === id && !old.credit));
    change({ options: options.map((each) => (marked && each !== marked && each.credit === 1 ? { ...each, credit: 0 } : each)) });
  }
  return (
    <>
      <Options title={translate("form.options")} hint={hint} options={content.options!} onChange={setOptions} />
      <Check label={translate("form.keepsOrder")} value={content.keepsOrder} onChange={(keepsOrder) => change({ keepsOrder })} />
    </>
  );
}

export function TrueFalseForm({ content, change }: Form) {
  return (
    <div className={ROW}>
      <Select label={translate("item.key")} value={String(content.isTrue)} onChange={(value) => change({ isTrue: value === "true" })} options={[["true", translate("item.true")], ["false", translate("item.false")]]} />
      <TextBox label={translate("form.ifRight")} className={WIDE} value={content.feedbackIfRight} onChange={(feedbackIfRight) => change({ feedbackIfRight })} />
      <TextBox label={translate("form.ifWrong")} className={WIDE} value={content.feedbackIfWrong} onChange={(feedbackIfWrong) => change({ feedbackIfWrong })} />
    </div>
  );
}

export function Parts({ title, hint, parts, onChange, isOrdered }: { title: string; hint?: string; parts: Part[]; onChange: (parts: Part[]) => void; isOrdered?: boolean }) {
  return (
    <Rows<Part> title={title} hint={hint} adds={translate("form.add")} rows={parts} blank={part} onChange={onChange} isOrdered={isOrdered}>
      {(each, set) => <TextBox label={translate("form.text")} isQuiet className="flex-1" value={each.text} onChange={(text = "") => set({ text })} />}
    </Rows>
  );
}

export const menuOf = (parts: Part[]) => [["", translate("item.choose")], ...parts.map((each, at) => [each.id, each.text || `${at + 1}`])];

export function OrderingForm({ content, change }: Form) {
  return <Parts title={translate("form.steps")} hint={translate("form.stepsHint")} isOrdered parts={content.steps!} onChange={(steps) => change({ steps })} />;
}

export function MatchingForm({ content, change }: Form) {
  const { slots = [], targets = [] } = content;
  return (
    <>
      <Parts title={translate("form.matches")} hint={translate("form.matchesHint")} parts={targets} onChange={(targets) => change({ targets })} />
      <Rows<Slot> title={translate("form.items")} adds={translate("form.addItem")} rows={slots} blank={() => ({ ...part(), targetId: targets[slots.length]?.id ?? targets[0]?.id ?? "" })} onChange={(slots) => change({ slots })}>
        {(each, set) => (
          <>
            <TextBox label={translate("form.text")} className={WIDE} value={each.text} onChange={(text = "") => set({ text })} />
            <Select label={translate("form.match")} className="flex-1 basis-40" value={each.targetId} onChange={(targetId) => set({ targetId })} options={menuOf(targets).slice(targets.some(({ id }) => id === each.targetId) ? 1 : 0)} />
          </>
        )}
      </Rows>
    </>
  );
}

export function BlanksForm({ content, change }: Form) {
  const { blanks = [] } = content;
  /** The marks in the prompt follow the list. */
  function setBlanks(next: Blank[]) {
    const numberOf = (mark: string, old: string) => (blanks[Number(old) - 1] ? next.findIndex(({ id }) => id === blanks[Number(old) - 1]!.id) + 1 : mark.slice(2, -2));
    const prompt = content.prompt.replace(/\[\[(\d{1,2})\]\]/g, (mark, old) => (numberOf(mark, old) ? `[[${numberOf(mark, old)}]]` : ""));
    const mark = `[[${next.length}]]`;
    change({ blanks: next, prompt: next.length > blanks.length && !prompt.includes(mark) ? `${prompt.trimEnd()} ${mark}` : prompt });
  }
  return (
    <Rows<Blank> title={translate("form.blanks")} hint={translate("form.blanksHint")} adds={translate("form.addBlank")} rows={blanks} blank={() => ({ id: newId(), options: [option(1)] })} onChange={setBlanks}>
      {(blank, set, at) => (
        <>
          <div className="min-w-0 basis-full"><Options title={translate("item.blank", { number: at + 1 })} isTyped={!blank.isMenu} options={blank.options} onChange={(options) => set({ options })} /></div>
          <Check label={translate("form.isMenu")} value={blank.isMenu} onChange={(isMenu) => set({ isMenu })} />
          {!blank.isMenu && <Check label={translate("form.keepsCase")} value={blank.isCaseSensitive} onChange={(isCaseSensitive) => set({ isCaseSensitive })} />}
          {!blank.isMenu && <NumberInput label={translate("form.tolerance")} value={blank.tolerance} onChange={(tolerance) => set({ tolerance })} />}
          <NumberInput label={translate("form.weight")} className="w-18" value={blank.weight ?? 1} isRequired onChange={(weight) => set({ weight })} />
        </>
      )}
    </Rows>
  );
}

export function NumericForm({ content, change }: Form) {
  return (
    <>
      <Rows<Range> title={translate("form.answers")} adds={translate("form.addAnswer")} rows={content.ranges!} blank={() => ({ id: newId(), credit: 1 })} onChange={(ranges) => change({ ranges })}>
        {(each, set) => (
          <>
            <NumberInput label={translate("form.value")} className="w-32" isRequired value={each.value} onChange={(value) => set({ value })} />
            <NumberInput label={translate("form.tolerance")} value={each.tolerance} onChange={(tolerance) => set({ tolerance })} />
            <Credit value={each.credit} onChange={(credit) => set({ credit })} />
            <TextBox label={translate("form.feedback")} isQuiet className="basis-full" value={each.feedback} onChange={(feedback) => set({ feedback })} />
          </>
        )}
      </Rows>
      <TextInput label={translate("form.unit")} className="w-40" value={content.unit} onChange={(unit) => change({ unit })} />
    </>
  );
}

export function ShortAnswerForm(form: Form) {
  const { content, change } = form;
  return (
    <>
      <Options title={translate("form.answers")} hint={translate("form.typedHint")} isTyped options={content.options ?? []} onChange={(options) => change({ options })} />
      <Check label={translate("form.keepsCase")} value={content.isCaseSensitive} onChange={(isCaseSensitive) => change({ isCaseSensitive })} />
      <RubricForm {...form} />
    </>
  );
}

export function EssayForm(form: Form) {
  return (
    <>
      <Check label={translate("form.takesFile")} value={form.content.takesFile} onChange={(takesFile) => form.change({ takesFile })} />
      <RubricForm {...form} />
    </>
  );
}
