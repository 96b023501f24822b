// The "when", "only if" and "then" of a step, a mistake or a rule.
import { Button } from "@radix-ui/themes";
import { Plus, X } from "lucide-react";

import { translate } from "../browser/i18n";
import type { SceneDocument } from "../scenes/types";
import { Check, newId, NumberInput, Select, TextInput } from "../studio/fields";
import { Tool } from "../studio/parts";
import { type Clause, doorsIn, type Entity, isSeen, optionsOf, type Part, someOrNone, thingsIn, type Verb, withThing } from "./document";

const TYPES: Record<Part, string[]> = {
  on: ["press", "pick", "place", "use", "drop", "look", "select", "open", "close", "enter", "leave", "timer", "step", "change", "start"],
  if: ["done", "made", "holding", "placed", "inside", "state", "count"],
  then: ["say", "show", "set", "start", "stop", "add"],
};
const EFFECTS = ["alarm", "fire", "glow", "smoke", "sparks", "spray", "steam", "water"];
const WITH_A_THING = ["use", "place", "placed"];
const WIDE = "min-w-32 flex-1 basis-36";

const isUntargeted = (part: Part, type: string) => type === "say" || (part === "on" && type === "start");

/** Those that already suit it come first. `rewired` gives the others what they lack. */
function targetsFor(scene: SceneDocument, type: string): Entity[] {
  const [entities, doors, { timers = [], variables = [], mistakes = [] }] = [scene.entities as Entity[], doorsIn(scene), scene];
  const [stateful, hosts] = [[...entities.filter((each) => each.state), ...doors], new Set(entities.map((each) => each.transform.parent))];
  const first = (list: Entity[], suits: (each: Entity) => unknown) => [...list.filter(suits), ...list.filter((each) => !suits(each))];
  const sorts: Record<string, Entity[]> = {
    "pick drop holding": first(entities.filter((each) => isSeen(each) && !each.socket && !each.trigger && !hosts.has(each.id)), (each) => each.body?.isPortable),
    "place placed": first(entities.filter((each) => !each.body?.isPortable), (each) => each.socket),
    "enter leave inside": [...scene.rooms, ...entities.filter((each) => !each.body?.isPortable)],
    "open close": doors,
    "timer start stop": timers,
    "step done": scene.steps,
    made: mistakes,
    "count add": variables,
    state: [...stateful, ...timers],
    "change set": [...stateful, ...variables],
  };
  return Object.entries(sorts).find(([types]) => types.split(" ").includes(type))?.[1] ?? first(thingsIn(scene), (each) => each.interaction);
}

function statesOf(scene: SceneDocument, id?: string): string[][] | undefined {
  const has = (list?: Entity[]) => list?.find((each) => each.id === id);
  if (has(scene.doors)) return ["closed", "open", "locked"].map((each) => [each, translate(`scene.door.${each}`)]);
  if (has(scene.timers)) return ["idle", "running", "expired"].map((each) => [each, translate(`inspector.timer.${each}`)]);
  return has(scene.entities)?.state?.values.map((each: Verb) => [each.id, each.label ?? each.id]);
}

/** A whole clause of that type, which keeps the things that it can. Undefined if the scene has nothing for it. */
export function clauseOf(scene: SceneDocument, part: Part, type: string, wished: Partial<Clause> = {}): Clause | undefined {
  if (isUntargeted(part, type)) return type === "say" ? { type, text: translate("inspector.wellDone") } : { type };
  const among = (list: Entity[], id?: string) => (list.find((each) => each.id === id) ?? list[0])?.id;
  const thing = WITH_A_THING.includes(type) ? among(targetsFor(scene, "pick"), wished.thing ?? wished.target) : undefined;
  const target = among(targetsFor(scene, type).filter(({ id }) => id !== thing), wished.target);
  const state = statesOf(scene, target)?.[0]![0];
  const details: Record<string, object> = { press: { verb: newId() }, use: { verb: newId() }, state: { is: state }, set: { to: state ?? 0 }, count: { atLeast: 1 }, add: { amount: 1 }, show: { effect: wished.effect ?? "glow" } };
  return target && (thing || !WITH_A_THING.includes(type)) ? { type, thing, target, ...details[type], not: part === "if" ? wished.not : undefined } : undefined;
}

type Props = { scene: SceneDocument; part: Part; clauses?: Clause[]; onChange: (clauses?: Clause[]) => void; onScene: (scene: SceneDocument) => void };

export function Clauses({ scene, part, clauses = [], onChange, onScene }: Props) {
  const possible = TYPES[part].filter((type) => clauseOf(scene, part, type));
  return (
    <div role="group" aria-label={translate(`inspector.part.${part}`)} className="flex basis-full flex-wrap items-start gap-x-2 gap-y-1">
      <span className="w-20 shrink-0 text-xs font-medium text-(--gray-11) max-sm:basis-full sm:pt-2.5">{translate(`inspector.part.${part}`)}</span>
      <div className="flex min-w-0 flex-1 flex-col gap-1.5">
        {clauses.map((clause, at) => (
          <div key={at} className="flex items-start gap-1">
            <div className="flex min-w-0 flex-1 flex-wrap items-end gap-1.5">
              <Select label={translate("inspector.what")} isQuiet className={WIDE} value={clause.type} options={[...new Set([...possible, clause.type])].map((each) => [each, translate(`inspector.clause.${part}.${each}`)])} onChange={(type) => onChange(clauses.with(at, clauseOf(scene, part, type, clause)!))} />
              <Details scene={scene} part={part} clause={clause} onChange={(changed) => onChange(clauses.with(at, changed))} onScene={onScene} />
            </div>
            <Tool icon={X} label={translate("inspector.removeLine")} onClick={() => onChange(someOrNone(clauses.toSpliced(at, 1)))} />
          </div>
        ))}
        <div className="px-2 py-1.5"><Button type="button" size="1" variant="ghost" color="gray" onClick={() => onChange([...clauses, clauseOf(scene, part, possible[0]!)!])}><Plus size={12} /> {translate(`inspector.add.${part}`)}</Button></div>
      </div>
    </div>
  );
}

function Details({ scene, part, clause, onChange, onScene }: Pick<Props, "scene" | "part" | "onScene"> & { clause: Clause; onChange: (clause: Clause) => void }) {
  const { type, target, thing } = clause;
  const change = (changes: object) => onChange({ ...clause, ...changes });
  const aim = (changes: object) => onChange(clauseOf(scene, part, type, { ...clause, ...changes }) ?? { ...clause, ...changes });
  const choices = (list: Entity[], id?: string) => {
    const names = new Map(optionsOf(thingsIn(scene)) as [string, string][]);
    const listed = optionsOf(list).map(([each, own]) => [each!, list === scene.steps || list === scene.mistakes ? own! : (names.get(each!) ?? own!)]);
    return list.some((each) => each.id === id) ? listed : [...listed, [id ?? "", names.get(id!) ?? "?"]];
  };
  const [owner, states, stateField] = [thingsIn(scene).find(({ id }) => id === (thing ?? target)), statesOf(scene, target), type === "set" ? "to" : "is"];
  const verbs: Verb[] = (type === "press" || type === "use" ? owner?.interaction?.[type] : undefined) ?? [];
  const verb = verbs.find(({ id }) => id === clause.verb);
  const reword = (label: string) => onScene(withThing(scene, owner!.id, { interaction: { ...owner!.interaction, [type]: verbs.map((each) => (each === verb ? { ...each, label } : each)) } }));
  const number = (field: string, label: string, isRequired = false) => <NumberInput label={label} isQuiet={isRequired} isRequired={isRequired} value={clause[field]} onChange={(value) => change({ [field]: value })} />;
  return (
    <>
      {WITH_A_THING.includes(type) && <Select label={translate("inspector.held")} isQuiet className={WIDE} value={thing ?? ""} options={choices(targetsFor(scene, "pick"), thing)} onChange={(thing) => aim({ thing })} />}
      {!isUntargeted(part, type) && <Select label={translate("inspector.target")} isQuiet className={WIDE} value={target ?? ""} options={choices(targetsFor(scene, type), target)} onChange={(target) => aim({ target })} />}
      {verb && <TextInput label={translate("inspector.button")} isQuiet limit={80} className={WIDE} value={verb.label} onChange={reword} />}
      {(type === "state" || type === "set") && states && <Select label={translate("inspector.state")} isQuiet className={WIDE} value={clause[stateField]} options={states} onChange={(value) => change({ [stateField]: value })} />}
      {type === "set" && !states && number("to", translate("inspector.number"), true)}
      {type === "add" && number("amount", translate("inspector.number"), true)}
      {type === "count" && <>{number("atLeast", translate("inspector.atLeast"))}{number("atMost", translate("inspector.atMost"))}</>}
      {type === "say" && <TextInput label={translate("inspector.words")} isQuiet limit={1000} className="min-w-32 flex-3" value={clause.text} onChange={(text) => change({ text })} />}
      {type === "show" && <Select label={translate("inspector.effect")} isQuiet className={WIDE} value={clause.effect} options={EFFECTS.map((each) => [each, translate(`scene.effect.${each}`)])} onChange={(effect) => change({ effect })} />}
      {part === "if" && <Check label={translate("inspector.not")} value={clause.not} onChange={(not) => change({ not: not || undefined })} />}
    </>
  );
}
