// A step that says "pick up the mug" needs a mug that can be picked up. This keeps things in step with the forms.
import type { SceneDocument } from "../scenes/types";
import { type Clause, clausesOf, type Entity, type Handler, handlersIn, isSeen, thingsIn, type Verb } from "./document";

type Need = { kind: "portable" | "press" | "use" | "socket" | "trigger" | "look" | "select" | "handled"; id: string; detail?: string; words?: string };

const LONGEST_LABEL = 80;
const AROUND = 1.5; // metres
const KINDS: Record<string, Need["kind"]> = { pick: "portable", drop: "portable", holding: "portable", enter: "trigger", leave: "trigger", inside: "trigger", look: "look", select: "select" };

function needsOf({ type, target: id = "", thing = "", verb }: Clause, { title }: Handler): Need[] {
  const words = title?.slice(0, LONGEST_LABEL);
  if (type === "press") return [{ kind: "press", id, detail: verb, words }];
  if (type === "use") return [{ kind: "portable", id: thing }, { kind: "use", id: thing, detail: verb, words }, { kind: "handled", id }];
  if (type === "place" || type === "placed") return [{ kind: "portable", id: thing }, { kind: "socket", id, detail: thing }];
  return KINDS[type] ? [{ kind: KINDS[type], id }] : [];
}

const needsIn = (scene: SceneDocument) => handlersIn(scene).flatMap((handler) => clausesOf(handler).flatMap((each) => needsOf(each, handler)));
const alike = (one: Need) => (other: Need) => one.kind === other.kind && one.id === other.id && one.detail === other.detail;

/** What only `before` needed is taken away, and what `after` needs is given. A button that repeats its step's title follows it. */
export function rewired(before: SceneDocument, after: SceneDocument): SceneDocument {
  const [scene, old, wanted] = [structuredClone(after), needsIn(before), needsIn(after)];
  const things = new Map(thingsIn(scene).map((each) => [each.id, each]));
  const gone = old.filter((each) => !wanted.some(alike(each)) && things.has(each.id));
  for (const need of gone.toSorted((one, other) => Number(one.kind === "portable") - Number(other.kind === "portable"))) take(things.get(need.id)!, need, scene, wanted);
  for (const need of wanted.filter(({ id }) => things.has(id))) give(things.get(need.id)!, need, scene, old.find(alike(need)));
  for (const thing of things.values()) for (const part of ["interaction", "body"]) if (thing[part] && !Object.keys(thing[part]).length) delete thing[part];
  return scene;
}

function give(thing: Entity, { kind, detail, words }: Need, scene: SceneDocument, was?: Need) {
  const isDoor = !scene.entities.includes(thing);
  if (kind === "portable") thing.body = { ...thing.body, isPortable: true };
  else if (kind === "trigger") thing.trigger ??= { radius: AROUND };
  else if (kind === "socket") thing.socket = { ...thing.socket, accepts: [...new Set([...(thing.socket?.accepts ?? []), detail])] };
  else if (kind === "look" || kind === "select") thing.interaction = { [kind]: thing.name, ...thing.interaction };
  else if (kind === "handled") thing.interaction = Object.keys(thing.interaction ?? {}).length || isDoor || thing.socket || thing.body?.isPortable ? thing.interaction : { look: thing.name };
  else {
    const verbs: Verb[] = ((thing.interaction ??= {})[kind] ??= []);
    const own = verbs.find(({ id }) => id === (detail ?? id));
    if (!own) verbs.push({ id: detail ?? kind, label: words ?? thing.name });
    else if (was?.words === own.label && words !== undefined) own.label = words;
  }
}

function take(thing: Entity, { kind, id, detail }: Need, scene: SceneDocument, wanted: Need[]) {
  const { interaction = {} } = thing;
  if (kind === "portable" && !interaction.use && !scene.entities.some((each: Entity) => each.socket?.accepts.includes(id))) delete thing.body?.isPortable;
  if (kind === "trigger" && isSeen(thing)) delete thing.trigger;
  if (kind === "socket" && thing.socket && !(thing.socket.accepts = thing.socket.accepts.filter((each: string) => each !== detail)).length) delete thing.socket;
  if (kind === "select" || ((kind === "look" || kind === "handled") && interaction.look === thing.name)) delete interaction[kind === "select" ? kind : "look"];
  if ((kind === "press" || kind === "use") && !wanted.some(alike({ kind, id }))) {
    interaction[kind] = interaction[kind]?.filter((each: Verb) => each.id !== detail);
    if (!interaction[kind]?.length) delete interaction[kind];
  }
}
