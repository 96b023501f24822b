import { Clock, PencilLine } from "lucide-react";
import { Link } from "react-router";

import { formatMoment, formatPercent, translate } from "../browser/i18n";
import { useFetched } from "../items/api";
import { Awaited } from "../items/Awaited";
import type { Score } from "../quizzes/types";
import { MUTED } from "../studio/parts";
import { call, type Grade } from "./api";

type Found = { attempts: Score[]; overrides: { at: string; percent: number | null; reason: string | null; author: string | null }[] };

const SHOWN_ATTEMPTS = 30;

/** What one grade rests on. */
export function History(asked: { courseId: string; blockId: string; enrolmentId?: string }) {
  const fetched = useFetched(() => call<Found>("GradeHistory", asked), Object.values(asked));
  return (
    <Awaited fetched={fetched}>
      {({ attempts, overrides }) => (
        <ul className="flex flex-col gap-2 text-sm">
          {!attempts.length && <li className={MUTED}>{translate("grades.noAttempts")}</li>}
          {attempts.slice(-SHOWN_ATTEMPTS).map(({ id, kind, number, percent, finishedAt }) => (
            <li key={id} className="flex flex-wrap items-baseline gap-x-3">
              <span className="font-medium">{translate("quiz.attempt", { number })}: {formatPercent(percent)}</span>
              <span className="flex-1 text-(--gray-11)">{finishedAt ? formatMoment(finishedAt) : translate("quiz.underWay")}</span>
              {(kind === "QUIZ" || kind === "SCENE") && <Link to={`/courses/${asked.courseId}/${kind.toLowerCase()}?attempt=${id}`} className="text-(--accent-11) underline">{translate("grades.openAttempt")}</Link>}
            </li>
          ))}
          {overrides.map(({ at, percent, reason, author }) => (
            <li key={at} className="rounded-lg bg-(--gray-a2) p-2 wrap-anywhere">
              <span className="font-medium">{percent === null ? translate("grades.overrideLifted") : translate("grades.setTo", { percent: formatPercent(percent) })}</span>
              <span className="text-(--gray-11)"> · {[author, formatMoment(at)].filter(Boolean).join(" · ")}</span>
              {reason && <p className="whitespace-pre-wrap">{reason}</p>}
            </li>
          ))}
        </ul>
      )}
    </Awaited>
  );
}

export function GradeMark({ grade }: { grade: Grade }) {
  const colour = grade.isMissed || grade.isPassed === false ? "text-(--red-11)" : grade.isPassed ? "text-(--green-11)" : "";
  return (
    <span className={`inline-flex items-center gap-1 whitespace-nowrap tabular-nums ${colour}`}>
      {grade.isWaiting && <Clock size={13} role="img" aria-label={translate("item.waiting")} className="text-(--amber-11)" />}
      {grade.isOverridden && <PencilLine size={13} role="img" aria-label={translate("grades.overridden")} />}
      {grade.isMissed ? translate("grades.missed") : formatPercent(grade.percent)}
      {grade.isPassed !== null && <span role="img" aria-label={grade.isPassed ? translate("quiz.passed") : translate("grades.notPassed")}>{grade.isPassed ? "✓" : "✗"}</span>}
    </span>
  );
}
