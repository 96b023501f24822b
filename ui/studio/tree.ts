// Modules and their lessons, sorted as one flat list: a lesson belongs to the nearest module above it.
import { arrayMove } from "@dnd-kit/sortable";

type Part = { id: string };
type Holder = Part & { lessons: Part[] };

export type Move<M> = { modules: M[]; id: string; position: number; moduleId?: string };

export const flatIds = (modules: Holder[]) => modules.flatMap((module) => [module.id, ...module.lessons.map(({ id }) => id)]);

/** `moduleId` is set if a lesson moved. A module takes its lessons along. */
export function moved<M extends Holder>(modules: M[], from: number, to: number): Move<M> {
  const ids = flatIds(modules);
  const id = ids[from]!;
  const holderOf = (part?: string) => modules.findIndex((each) => flatIds([each]).includes(part ?? ""));
  if (modules.some((each) => each.id === id)) {
    const position = holderOf(ids[to]);
    return { modules: arrayMove(modules, holderOf(id), position), id, position };
  }
  const lessons = new Map(modules.flatMap((each) => each.lessons).map((lesson) => [lesson.id, lesson]));
  const arranged: M[] = [];
  for (const part of arrayMove(ids, from, Math.max(to, 1))) {
    const module = modules.find((each) => each.id === part);
    if (module) arranged.push({ ...module, lessons: [] });
    else arranged.at(-1)!.lessons.push(lessons.get(part)!);
  }
  const home = arranged.find((each) => flatIds([each]).includes(id))!;
  return { modules: arranged, id, moduleId: home.id, position: home.lessons.findIndex((each) => each.id === id) };
}

/** Up and down, as moves in the flat list. */
export function steps(modules: Holder[], id: string, move: (from: number, to: number) => void) {
  const ids = flatIds(modules);
  const [from, at] = [ids.indexOf(id), modules.findIndex((each) => each.id === id)];
  return at >= 0
    ? ([at, modules.length, (to: number) => move(from, ids.indexOf(modules[to]!.id))] as const)
    : ([from - 1, ids.length - 1, (to: number) => move(from, to + 1)] as const);
}
