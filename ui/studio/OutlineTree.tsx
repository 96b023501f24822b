import { Button } from "@radix-ui/themes";
import { Plus } from "lucide-react";
import { Fragment, type ReactNode } from "react";

import { Link } from "react-router";
import { formatClock, translate } from "../browser/i18n";
import type { OpenSource, Place } from "../richtext/types";
import { BARE_FIELD, CARD, type Choice, Menu } from "./parts";
import { SortableItem, SortableList, stepChoices } from "./Sortable";
import { flatIds, moved, steps } from "./tree";

export type PlannedLesson = { id: string; title: string; objectives: string[]; sectionIds: string[] };
export type PlannedModule = { id: string; title: string; lessons: PlannedLesson[] };
export type Section = Place & {
  id: string;
  title: string;
  opening: string;
  materialTitle: string;
  page: number | null;
  startSeconds: number | null;
  words: number;
  isApparatus: boolean;
  coverage: number;
  gaps: { startOffset: number; endOffset: number }[];
};

const WORDS_A_MINUTE = 180;

/** Random ids need a secure context, which a school's own network often isn't. */
export const newId = () => "10000000-1000-4000-8000-100000000000".replace(/[01]/g, () => Math.floor(Math.random() * 16).toString(16));

export const nameOf = (section: Section) => section.title || section.opening;

export function placeOf({ materialTitle, page, startSeconds }: Section): string {
  const at = startSeconds !== null ? formatClock(startSeconds) : page ? translate("chat.page", { page }) : "";
  return at ? `${materialTitle}, ${at}` : materialTitle;
}

export const lessonFor = (section: Section): PlannedLesson => ({ id: newId(), title: nameOf(section), objectives: [], sectionIds: [section.id] });

type Props = {
  modules: PlannedModule[];
  sections: Map<string, Section>;
  /** The titles, by id, of the lessons that an author has edited, and that writing again therefore leaves alone. */
  edited: Map<string, string>;
  onChange: (modules: PlannedModule[]) => void;
  onCite: OpenSource;
};

export function OutlineTree({ modules, sections, edited, onChange, onCite }: Props) {
  const lessons = modules.flatMap((module) => module.lessons);
  const move = (from: number, to: number) => onChange(moved(modules, from, to).modules);
  const editModule = (id: string, change: (old: PlannedModule) => PlannedModule[]) => onChange(modules.flatMap((each) => (each.id === id ? change(each) : each)));
  const editLessons = (change: (old: PlannedLesson) => PlannedLesson | PlannedLesson[]) => onChange(modules.map((each) => ({ ...each, lessons: each.lessons.flatMap(change) })));
  const editLesson = (id: string, changes: Partial<PlannedLesson>) => editLessons((each) => (each.id === id ? { ...each, ...changes } : each));

  function chip(lesson: PlannedLesson, section: Section) {
    const at = lessons.indexOf(lesson);
    const without = { ...lesson, sectionIds: lesson.sectionIds.filter((id) => id !== section.id) };
    const rest = without.sectionIds.length ? [without] : [];
    const giveTo = (other: PlannedLesson | undefined, label: string, join: (ids: string[]) => string[]): Choice => ({
      label,
      isDisabled: !other,
      run: () => editLessons((each) => (each === lesson ? rest : each === other ? { ...each, sectionIds: join(each.sectionIds) } : each)),
    });
    const choices = [
      { label: translate("outline.read"), run: () => onCite(section.editionId, section.startOffset, section.endOffset) },
      giveTo(lessons[at - 1], translate("outline.toPrevious"), (ids) => [...ids, section.id]),
      giveTo(lessons[at + 1], translate("outline.toNext"), (ids) => [section.id, ...ids]),
      { label: translate("outline.split"), isDisabled: !rest.length, run: () => editLessons((each) => (each === lesson ? [without, lessonFor(section)] : each)) },
      { label: translate("outline.leaveOut"), isDanger: true, run: () => editLessons((each) => (each === lesson ? rest : each)) },
    ];
    return (
      <Menu key={section.id} label={nameOf(section)} choices={choices}>
        <button type="button" title={placeOf(section)} className="h-7 max-w-60 cursor-pointer truncate rounded-full border border-(--gray-6) px-2.5 text-xs text-(--gray-11) hover:bg-(--gray-3)">
          {nameOf(section)}
        </button>
      </Menu>
    );
  }

  function row(part: { id: string; title: string }, handle: ReactNode, remove: () => void, ...body: ReactNode[]) {
    const choices = [...stepChoices(...steps(modules, part.id, move)), { label: translate("outline.leaveOut"), isDanger: true, run: remove }];
    return (
      <>
        {handle}
        <div className="flex min-w-0 flex-1 flex-col gap-1 pt-0.5">{body.map((each, at) => <Fragment key={at}>{each}</Fragment>)}</div>
        <Menu label={translate("materials.actions", { title: part.title })} choices={choices} />
      </>
    );
  }

  const titleField = (label: string, title: string, look: string, retitle: (title: string) => void) => (
    <textarea rows={1} dir="auto" maxLength={200} aria-label={label} value={title} onChange={({ target }) => retitle(target.value.replaceAll("\n", ""))} className={`${BARE_FIELD} ${look}`} />
  );

  return (
    <div className="flex flex-col gap-2">
      <SortableList ids={flatIds(modules)} onMove={move}>
        {modules.map((module, at) => (
          <Fragment key={module.id}>
            <SortableItem id={module.id} name={module.title} className={`flex items-start rounded-xl pr-2 ${at ? "mt-4" : ""}`}>
              {(handle) =>
                row(
                  module,
                  handle,
                  () => editModule(module.id, () => []),
                  titleField(translate("outline.moduleTitle"), module.title, "text-lg font-semibold tracking-tight", (title) => editModule(module.id, (old) => [{ ...old, title }])),
                )
              }
            </SortableItem>
            {module.lessons.map((lesson) => {
              const own = lesson.sectionIds.flatMap((id) => sections.get(id) ?? []);
              const minutes = Math.ceil(own.reduce((total, { words }) => total + words, 0) / WORDS_A_MINUTE);
              return (
                <SortableItem key={lesson.id} id={lesson.id} name={lesson.title} className={`${CARD} flex items-start p-2`}>
                  {(handle) =>
                    row(
                      lesson,
                      handle,
                      () => editLessons((each) => (each === lesson ? [] : each)),
                      titleField(translate("studio.lessonTitle"), lesson.title, "font-medium", (title) => editLesson(lesson.id, { title })),
                      <textarea
                        rows={1}
                        dir="auto"
                        aria-label={translate("studio.objectives")}
                        placeholder={translate("studio.objectives")}
                        value={lesson.objectives.join("\n")}
                        onChange={({ target }) => editLesson(lesson.id, { objectives: target.value.split("\n") })}
                        className={`${BARE_FIELD} text-sm text-(--gray-11)`}
                      />,
                      <div className="flex flex-wrap items-center gap-1.5 px-1.5 pb-1">
                        {own.map((section) => chip(lesson, section))}
                        <span className="text-xs text-(--gray-11)">{translate("outline.minutes", { minutes })}</span>
                        {edited.has(lesson.id) && (
                          <Link to={`../edit?lesson=${lesson.id}`} relative="path" className="text-xs text-(--accent-11) underline">
                            {translate("outline.edited", { title: edited.get(lesson.id) })}
                          </Link>
                        )}
                      </div>,
                    )
                  }
                </SortableItem>
              );
            })}
          </Fragment>
        ))}
      </SortableList>
      <div className="mt-2">
        <Button variant="soft" color="gray" onClick={() => onChange([...modules, { id: newId(), title: translate("outline.newModule"), lessons: [] }])}>
          <Plus size={14} /> {translate("studio.addModule")}
        </Button>
      </div>
    </div>
  );
}
