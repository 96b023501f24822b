import { Badge, Button } from "@radix-ui/themes";
import { useState } from "react";
import { Link } from "react-router";

import { formatPercent, translate } from "../browser/i18n";
import { call, mutate, useFetched } from "../items/api";
import { Awaited } from "../items/Awaited";
import type { OpenSource } from "../richtext/types";
import { complain } from "../studio/api";
import { MUTED } from "../studio/parts";
import { AttemptView } from "./AttemptView";
import { QuizHead } from "./QuizHead";
import { isExam, type Sitting } from "./types";

type Props = { courseId: string; blockId: string; isOnItsPage?: boolean; onCite?: OpenSource };

/** A quiz for its student. Practice runs where it stands in the lesson, and an exam on a page of its own. */
export function QuizSitting({ courseId, blockId, isOnItsPage, onCite }: Props) {
  const fetched = useFetched(() => call<Sitting>("Sitting", { courseId, blockId }), [courseId, blockId]);
  const [openId, setOpenId] = useState<string>();
  const start = () => mutate("StartAttempt", { courseId, blockId }).then(({ id }) => setOpenId(id), complain).then(fetched.reload);
  return (
    <Awaited fetched={fetched}>
      {(sitting) => {
        const { rules, attempts, obstacle } = sitting;
        const running = attempts.find((each) => !each.finishedAt);
        const isElsewhere = isExam(rules) && !isOnItsPage;
        const shownId = isElsewhere ? undefined : (running?.id ?? openId);
        const finished = attempts.filter((each) => each.finishedAt).slice(-10);
        const hasPassed = rules.passMark !== undefined && attempts.some(({ percent }) => percent !== null && percent >= rules.passMark!);
        return (
          <div className="flex flex-col gap-3">
            {isOnItsPage && <Link to={`/courses/${courseId}/lesson?lesson=${sitting.lessonId}`} className="self-start text-sm text-(--accent-11) hover:underline">← {translate("quiz.back")}</Link>}
            <QuizHead quiz={rules} sitting={sitting}>
              {!(running && shownId) && (
                <div className="flex flex-wrap items-center gap-2">
                  {isElsewhere ? (
                    <Button asChild><Link to={`/courses/${courseId}/quiz?block=${blockId}`}>{running ? translate("common.continue") : translate("quiz.open")}</Link></Button>
                  ) : obstacle ? (
                    <p className={`${MUTED} basis-full`}>{obstacle}</p>
                  ) : (
                    <Button onClick={start}>{attempts.length ? translate("quiz.again") : translate("quiz.start")}</Button>
                  )}
                  {(isElsewhere ? finished.slice(-1) : finished).map(({ id, number, percent }) => (
                    <Button key={id} variant={id === shownId ? "surface" : "soft"} color="gray" disabled={isElsewhere} aria-pressed={id === shownId} onClick={() => setOpenId(id === shownId ? undefined : id)}>
                      {translate("quiz.attempt", { number })}: {formatPercent(percent)}
                    </Button>
                  ))}
                  {hasPassed && <Badge color="green" size="2">{translate("quiz.passed")}</Badge>}
                </div>
              )}
            </QuizHead>
            {shownId && <AttemptView key={shownId} id={shownId} onCite={onCite} onChanged={() => (setOpenId(shownId), fetched.reload())} />}
          </div>
        );
      }}
    </Awaited>
  );
}
