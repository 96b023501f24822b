// The parts of a scene's document that the forms change. docs/scene-format.md explains them.
import type { Check, SceneDocument } from "../scenes/types";

export type Verb = { id: string; label: string };
export type Entity = { id: string; name: string; [component: string]: any };
export type Clause = { type: string; target?: string; thing?: string; verb?: string; [detail: string]: any };
export type Part = "on" | "if" | "then";
export type Handler = { id: string; title?: string; after?: string[]; citations?: { quote?: string }[]; [field: string]: any } & { [part in Part]?: Clause[] };
export type Editing = { scene: SceneDocument; problems: Check["problems"]; onChange: (scene: SceneDocument) => void };

export const PARTS: Part[] = ["on", "if", "then"];

export const thingsIn = (scene: SceneDocument): Entity[] => [...scene.entities, ...doorsIn(scene)];
export const doorsIn = (scene: SceneDocument): Entity[] => (scene.doors ?? []).filter((each: Entity) => !each.isArchway);
export const handlersIn = (scene: SceneDocument): Handler[] => [scene.steps, scene.mistakes, scene.rules, scene.success?.criteria].flatMap((each) => each ?? []);
export const clausesOf = (handler: Handler) => PARTS.flatMap((part) => handler[part] ?? []);
export const isSeen = (entity: Entity) => !!(entity.prop ?? entity.model ?? entity.primitives);
export const someOrNone = <T>(list: T[]) => (list.length ? list : undefined);

export const problemsUnder = (problems: Check["problems"], path: string) => problems.filter((each) => `${each.path}/`.startsWith(`${path}/`)).map(({ message }) => message).join(" ") || undefined;

export function entityAt(scene: SceneDocument, path: string): Entity | undefined {
  const [, group, at] = path.split("/");
  return group === "entities" || group === "doors" ? scene[group]?.[Number(at)] : undefined;
}

export function withThing(scene: SceneDocument, id: string, changes: object): SceneDocument {
  const changed = (list?: Entity[]) => list?.map((each) => (each.id === id ? { ...each, ...changes } : each));
  return { ...scene, entities: changed(scene.entities), doors: changed(scene.doors) };
}

/** Its own id, and those of whatever stands on it. */
export function pileOn(scene: SceneDocument, id: string): Set<string> {
  const pile = new Set([id]);
  for (const below of pile) for (const each of scene.entities as Entity[]) if (each.transform.parent === below) pile.add(each.id);
  return pile;
}

export const usersOf = (scene: SceneDocument, ids: Set<string>) => handlersIn(scene).filter((each) => clausesOf(each).some(({ target, thing }) => ids.has(target!) || ids.has(thing!)));

export function withoutThings(scene: SceneDocument, ids: Set<string>): SceneDocument {
  const entities = (scene.entities as Entity[]).filter(({ id }) => !ids.has(id)).map((each) => {
    const accepts = each.socket?.accepts.filter((id: string) => !ids.has(id));
    return accepts ? { ...each, socket: accepts.length ? { ...each.socket, accepts } : undefined } : each;
  });
  return { ...scene, entities };
}

/** Namesakes are numbered. */
export function optionsOf(named: { id: string; name?: string; title?: string }[]): string[][] {
  const names = named.map(({ id, name, title }) => name ?? title ?? id);
  return named.map(({ id }, at) => {
    const earlier = names.slice(0, at).filter((each) => each === names[at]).length;
    return [id, earlier ? `${names[at]} ${earlier + 1}` : names[at]!];
  });
}
