import { Button } from "@radix-ui/themes";
import { useEffect, useState } from "react";

import { translate } from "../browser/i18n";
import { type Lesson, mutate } from "./api";
import { BARE_FIELD, Notice } from "./parts";
import { saverFor, useSaving } from "./saving";

type Head = { title: string; objectives: string };

const headOf = ({ title, objectives }: Lesson): Head => ({ title, objectives: objectives.join("\n") });
const words = (head: Head) => JSON.stringify(Object.values(head).map((text) => text.split(/\s+/).filter(Boolean)));

/** A lesson's title and objectives. */
export function LessonHead({ lesson }: { lesson: Lesson }) {
  const saver = saverFor<Head>(lesson.id, lesson.revision, ({ title, objectives }, revision) =>
    mutate<Lesson>("UpdateLesson", { lessonId: lesson.id, revision, title, objectives: objectives.split("\n") }),
  );
  useSaving();
  const [head, setHead] = useState(saver.unsaved ?? headOf(lesson));
  const isIdle = saver.unsaved === undefined;

  useEffect(() => {
    if (!isIdle || lesson.revision < saver.revision) return;
    saver.revision = lesson.revision;
    // The server trims, which must not eat the space or the line that is being typed.
    setHead((typed) => (words(typed) === words(headOf(lesson)) ? typed : headOf(lesson)));
  }, [lesson, isIdle]);

  function change(changes: Partial<Head>) {
    setHead({ ...head, ...changes });
    saver.change({ ...head, ...changes });
  }

  return (
    <header className="flex flex-col gap-2 sm:pl-10">
      {saver.isStuck && (
        <Notice colour="red">
          <p className="font-medium">{saver.error?.message}</p>
          {saver.isConflict && <p className="whitespace-pre-line">{Object.values(headOf(lesson)).join("\n")}</p>}
          <div className="flex flex-wrap gap-2">
            {saver.isConflict && <Button onClick={() => saver.overwrite(lesson.revision)}>{translate("conflict.mine")}</Button>}
            <Button variant="soft" color="gray" onClick={() => saver.discard()}>{translate("conflict.discard")}</Button>
          </div>
        </Notice>
      )}
      <textarea
        rows={1}
        dir="auto"
        maxLength={200}
        aria-label={translate("studio.lessonTitle")}
        value={head.title}
        onChange={({ target }) => change({ title: target.value.replaceAll("\n", "") })}
        className={`${BARE_FIELD} text-2xl font-semibold tracking-tight`}
      />
      <label className="text-xs font-medium text-(--gray-11)">
        <span className="px-1.5">{translate("studio.objectives")}</span>
        <textarea rows={1} dir="auto" placeholder={translate("studio.objectivesExample")} value={head.objectives} onChange={({ target }) => change({ objectives: target.value })} className={`${BARE_FIELD} block text-sm font-normal text-(--gray-12)`} />
      </label>
    </header>
  );
}
