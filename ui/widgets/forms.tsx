// The part of the widget editor that differs from type to type.
import { menuOf } from "../bank/keyForms";
import { PictureField, PinBoard, Position } from "../bank/pictureForms";
import { part } from "../bank/starters";
import { translate } from "../browser/i18n";
import type { Part } from "../items/types";
import { Check, newId, NumberInput, Rows, Select, TextBox, TextInput } from "../studio/fields";
import type { Card, Choice, Happening, Output, Pin, Scene, Slider, Widget } from "./api";

export type Form = { courseId: string; widget: Widget; change: (changes: Partial<Widget>) => void; faultsIn: (pointer: string) => (at: number) => string | undefined };

const WIDE = "flex-1 basis-48";
const slider = (name = ""): Slider => ({ id: newId(), name, least: 0, most: 10, step: 1, start: 5 });
const output = (name = "", formula = ""): Output => ({ id: newId(), name, formula, isPlotted: true });
const pin = (): Pin => ({ id: newId(), label: "", x: 0.5, y: 0.5 });
const scene = (score?: number): Scene => ({ ...part(), choices: [], score });
const optionsOf = (parts: Part[], chosen: string) => menuOf(parts).slice(parts.some(({ id }) => id === chosen) ? 1 : 0);

export function starter(type: string, { title = "", instructions, isGraded }: Partial<Widget> = {}): Widget {
  const [groups, endings] = [[part(), part()], [scene(100), scene(0)]];
  const own: Record<string, Partial<Widget>> = {
    SLIDERS: { sliders: [slider("x")], outputs: [output("y", "x^2")], across: "x" },
    SORTING: { groups, cards: groups.map(({ id }) => ({ ...part(), groupId: id })) },
    TIMELINE: { events: [part(), part()] },
    DIAGRAM: { pins: [] },
    SCENARIO: { scenes: [{ ...scene(), choices: endings.map(({ id }) => ({ ...part(), to: id })) }, ...endings] },
  };
  return { type, title, instructions, isGraded, ...own[type] };
}

function Naming({ each, set }: { each: Slider | Output; set: (changes: { name?: string; label?: string; unit?: string }) => void }) {
  return (
    <>
      <TextInput label={translate("widget.name")} className="w-24" value={each.name} onChange={(name = "") => set({ name })} />
      <TextInput label={translate("form.label")} className="flex-1 basis-32" value={each.label} onChange={(label) => set({ label })} />
      <TextInput label={translate("form.unit")} className="w-20" value={each.unit} onChange={(unit) => set({ unit })} />
    </>
  );
}

function SlidersForm({ widget, change, faultsIn }: Form) {
  const { sliders = [], outputs = [] } = widget;
  const along = sliders.find(({ name }) => name === widget.across)?.id;
  const setSliders = (next: Slider[]) => change({ sliders: next, across: next.find(({ id }) => id === along)?.name ?? "" });
  return (
    <>
      <Rows<Slider> title={translate("widget.sliders")} adds={translate("widget.addSlider")} rows={sliders} blank={slider} onChange={setSliders} faultAt={faultsIn("/sliders")}>
        {(each, set) => (
          <>
            <Naming each={each} set={set} />
            <div className="flex basis-full flex-wrap gap-2">
              {(["least", "most", "step", "start"] as const).map((name) => <NumberInput key={name} label={translate(`widget.range.${name}`)} className="w-20" isRequired value={each[name]} onChange={(value) => set({ [name]: value })} />)}
            </div>
          </>
        )}
      </Rows>
      <Rows<Output> title={translate("widget.outputs")} hint={translate("widget.formulaHint")} adds={translate("widget.addOutput")} rows={outputs} blank={output} onChange={(outputs) => change({ outputs })} faultAt={faultsIn("/outputs")}>
        {(each, set) => (
          <>
            <Naming each={each} set={set} />
            <TextInput label={translate("widget.formula")} className="flex-1 basis-3/5 [&_input]:font-mono" value={each.formula} onChange={(formula = "") => set({ formula })} />
            <Check label={translate("widget.isPlotted")} value={each.isPlotted} onChange={(isPlotted) => set({ isPlotted })} />
          </>
        )}
      </Rows>
      <Select label={translate("widget.across")} value={widget.across ?? ""} onChange={(across) => change({ across })} options={[["", translate("widget.noPlot")], ...sliders.filter(({ name }) => name).map(({ name, label }) => [name, label || name])]} />
    </>
  );
}

function SortingForm({ widget, change, faultsIn }: Form) {
  const { groups = [], cards = [] } = widget;
  return (
    <>
      <Rows<Part> title={translate("widget.groups")} adds={translate("widget.addGroup")} rows={groups} blank={part} onChange={(groups) => change({ groups })} faultAt={faultsIn("/groups")}>
        {(each, set) => <TextInput label={translate("studio.title")} isQuiet className="flex-1" value={each.text} onChange={(text = "") => set({ text })} />}
      </Rows>
      <Rows<Card> title={translate("widget.cards")} adds={translate("widget.addCard")} rows={cards} blank={() => ({ ...part(), groupId: groups[0]?.id ?? "none" })} onChange={(cards) => change({ cards })} faultAt={faultsIn("/cards")}>
        {(each, set) => (
          <>
            <TextBox label={translate("form.text")} className={WIDE} value={each.text} onChange={(text = "") => set({ text })} />
            <Select label={translate("widget.group")} className="w-40" value={each.groupId} onChange={(groupId) => set({ groupId })} options={optionsOf(groups, each.groupId)} />
          </>
        )}
      </Rows>
    </>
  );
}

function TimelineForm({ widget, change, faultsIn }: Form) {
  return (
    <>
      <Rows<Happening> title={translate("widget.events")} adds={translate("widget.addEvent")} isOrdered rows={widget.events!} blank={part} onChange={(events) => change({ events })} faultAt={faultsIn("/events")}>
        {(each, set) => (
          <>
            <TextInput label={translate("widget.when")} className="w-28" value={each.when} onChange={(when) => set({ when })} />
            <TextBox label={translate("form.text")} className={WIDE} value={each.text} onChange={(text = "") => set({ text })} />
          </>
        )}
      </Rows>
      <Check label={translate("widget.orderExercise")} value={widget.isExercise} onChange={(isExercise) => change({ isExercise })} />
    </>
  );
}

function DiagramForm({ courseId, widget, change, faultsIn }: Form) {
  const { picture, pins = [] } = widget;
  return (
    <>
      <PictureField courseId={courseId} picture={picture} onChange={(picture) => change({ picture })} />
      {picture && <PinBoard picture={picture} pins={pins} blank={pin} onChange={(pins) => change({ pins })} />}
      <Rows<Pin> title={translate("form.places")} adds={translate("form.addPlace")} rows={pins} blank={pin} onChange={(pins) => change({ pins })} faultAt={faultsIn("/pins")}>
        {(each, set) => (
          <>
            <TextInput label={translate("form.label")} className="flex-1 basis-32" value={each.label} onChange={(label = "") => set({ label })} />
            <Position {...each} set={set} />
            <TextBox label={widget.isExercise ? translate("form.placeText") : translate("widget.pinText")} isQuiet className="basis-full" value={each.text} onChange={(text) => set({ text })} />
          </>
        )}
      </Rows>
      <Check label={translate("widget.labelExercise")} value={widget.isExercise} onChange={(isExercise) => change({ isExercise })} />
    </>
  );
}

function ScenarioForm({ widget, change, faultsIn }: Form) {
  const { scenes = [] } = widget;
  const named = scenes.map(({ id, text }, at) => ({ id, text: `${at + 1}. ${text.slice(0, 50)}` }));
  return (
    <Rows<Scene> title={translate("form.steps")} hint={translate("widget.scenesHint")} adds={translate("widget.addScene")} rows={scenes} blank={scene} onChange={(scenes) => change({ scenes })} faultAt={faultsIn("/scenes")}>
      {(each, set, at) => (
        <>
          <TextBox label={translate("widget.scene", { number: at + 1 })} className={WIDE} value={each.text} onChange={(text = "") => set({ text })} />
          {(!each.choices.length || each.score !== undefined) && <NumberInput label={translate("widget.ending")} className="w-20" value={each.score} onChange={(score) => set({ score })} />}
          {(each.score === undefined || each.choices.length > 0) && (
            <div className="min-w-0 basis-full">
              <Rows<Choice> title={translate("form.options")} adds={translate("form.addOption")} rows={each.choices} blank={() => ({ ...part(), to: (scenes[at + 1] ?? each).id })} onChange={(choices) => set({ choices })} faultAt={faultsIn(`/scenes/${at}/choices`)}>
                {(choice, edit) => (
                  <>
                    <TextBox label={translate("form.text")} className="flex-1 basis-36" value={choice.text} onChange={(text = "") => edit({ text })} />
                    <Select label={translate("widget.leadsTo")} className="w-36" value={choice.to} onChange={(to) => edit({ to })} options={optionsOf(named, choice.to)} />
                    <TextBox label={translate("form.feedback")} isQuiet className="basis-full" value={choice.feedback} onChange={(feedback) => edit({ feedback })} />
                  </>
                )}
              </Rows>
            </div>
          )}
        </>
      )}
    </Rows>
  );
}

export const FORMS: Record<string, (form: Form) => React.ReactNode> = { SLIDERS: SlidersForm, SORTING: SortingForm, TIMELINE: TimelineForm, DIAGRAM: DiagramForm, SCENARIO: ScenarioForm };
