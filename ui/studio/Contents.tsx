import { Badge, Button } from "@radix-ui/themes";
import { Plus } from "lucide-react";
import { Fragment, useState } from "react";

import { translate } from "../browser/i18n";
import { call, complain, type Module, mutate, offerUndo } from "./api";
import { Ask, Menu, type Question } from "./parts";
import { SortableItem, SortableList, stepChoices } from "./Sortable";
import { flatIds, moved, steps } from "./tree";

type Props = {
  courseId: string;
  modules: Module[];
  lessonId?: string;
  onOpen: (lessonId: string) => void;
  onArranged: (modules: Module[]) => void;
};

const ROW = "group flex items-center rounded-lg";
const ON_HOVER = "flex group-focus-within:opacity-100 group-hover:opacity-100 lg:pointer-fine:opacity-0";

export function Contents({ courseId, modules, lessonId, onOpen, onArranged }: Props) {
  const [question, setQuestion] = useState<Question>();

  function move(from: number, to: number) {
    const { modules: arranged, id, moduleId, position } = moved(modules, from, to);
    onArranged(arranged);
    const saving = moduleId ? mutate("MoveLesson", { lessonId: id, moduleId, position }) : mutate("MoveModule", { moduleId: id, position });
    saving.catch((error) => (complain(error), onArranged(modules)));
  }

  function askTitle(title: string, take: (title: string) => Promise<unknown>, value = "") {
    const check = (answer: string) => (answer ? void take(answer).catch(complain) : translate("studio.titleNeeded"));
    setQuestion({ title, label: translate("studio.title"), value, take: check });
  }

  function remove(kind: "Module" | "Lesson", { id, title }: { id: string; title: string }) {
    const undo = () => call(`Restore${kind}`, { id });
    call(`Delete${kind}`, { id }).then(() => offerUndo(translate("studio.deleted", { name: title }), undo), complain);
  }

  const addLesson = (moduleId: string) =>
    askTitle(translate("studio.addLesson"), async (title) => onOpen((await mutate("AddLesson", { moduleId, title })).id));
  const rename = ({ id, revision, title }: Module) =>
    askTitle(translate("common.rename"), (title) => mutate("RenameModule", { moduleId: id, revision, title }), title);
  const menu = (kind: "Module" | "Lesson", part: { id: string; title: string }, ...own: { label: string; run: () => void }[]) => (
    <span className={ON_HOVER}>
      <Menu
        label={translate("materials.actions", { title: part.title })}
        choices={[
          ...own,
          ...stepChoices(...steps(modules, part.id, move)),
          { label: translate("common.delete"), isDanger: true, run: () => remove(kind, part) },
        ]}
      />
    </span>
  );

  return (
    <nav aria-label={translate("learn.contents")} className="flex flex-col gap-0.5 p-2">
      <SortableList ids={flatIds(modules)} onMove={move}>
        {modules.map((module, at) => (
          <Fragment key={module.id}>
            <SortableItem id={module.id} name={module.title} className={`${ROW} ${at ? "mt-3" : ""}`}>
              {(handle) => (
                <>
                  <span className={ON_HOVER}>{handle}</span>
                  <h3 className="min-w-0 flex-1 py-1 text-xs font-semibold wrap-anywhere">{module.title}</h3>
                  {menu(
                    "Module",
                    module,
                    { label: translate("studio.addLesson"), run: () => addLesson(module.id) },
                    { label: translate("common.rename"), run: () => rename(module) },
                  )}
                </>
              )}
            </SortableItem>
            {module.lessons.map((lesson) => (
              <SortableItem key={lesson.id} id={lesson.id} name={lesson.title} className={`${ROW} ${lesson.id === lessonId ? "bg-(--accent-a3)" : "hover:bg-(--gray-a3)"}`}>
                {(handle) => (
                  <>
                    <span className={ON_HOVER}>{handle}</span>
                    <button
                      type="button"
                      aria-current={lesson.id === lessonId ? "page" : undefined}
                      onClick={() => onOpen(lesson.id)}
                      className="min-w-0 flex-1 cursor-pointer py-1.5 text-left text-sm text-(--gray-11) wrap-anywhere aria-[current]:text-(--gray-12)"
                    >
                      {lesson.title} {lesson.staleCount > 0 && <Badge color="amber">{translate("stale.badge")}</Badge>}
                    </button>
                    {menu("Lesson", lesson)}
                  </>
                )}
              </SortableItem>
            ))}
          </Fragment>
        ))}
      </SortableList>
      <div className="mt-3 flex flex-wrap gap-2 pl-6">
        {modules.length > 0 && (
          <Button size="1" variant="soft" onClick={() => addLesson((modules.find((each) => flatIds([each]).includes(lessonId ?? "")) ?? modules.at(-1)!).id)}>
            <Plus size={14} /> {translate("studio.addLesson")}
          </Button>
        )}
        <Button size="1" variant="soft" color="gray" onClick={() => askTitle(translate("studio.addModule"), (title) => mutate("AddModule", { courseId, title }))}>
          <Plus size={14} /> {translate("studio.addModule")}
        </Button>
      </div>
      <Ask question={question} onChange={setQuestion} />
    </nav>
  );
}
