import { Award, ChevronRight } from "lucide-react";
import { useState } from "react";
import { Link } from "react-router";

import { formatPercent, translate } from "../browser/i18n";
import { useFetched } from "../items/api";
import { Awaited } from "../items/Awaited";
import { CARD, Empty, MUTED } from "../studio/parts";
import { type Activity, call, type Grade } from "./api";
import { GradeMark, History } from "./History";
import { termsOf } from "./Table";

type Found = { total: number | null; grades: (Grade & { activity: Activity })[] };

export function OwnGrades({ courseId }: { courseId: string }) {
  const fetched = useFetched(() => call<Found>("OwnGrades", { courseId }), [courseId]);
  return (
    <Awaited fetched={fetched}>
      {({ total, grades }) =>
        !grades.length ? (
          <Empty icon={Award} title={translate("grades.ownEmptyTitle")} hint={translate("grades.ownEmptyHint")} />
        ) : (
          <>
            {grades.some((each) => each.activity.isGraded) && (
              <div className={`${CARD} flex items-center gap-4 p-4`}>
                <span className="text-3xl font-semibold tracking-tight tabular-nums">{formatPercent(total)}</span>
                <p className={MUTED}>{translate("grades.ownTotal")}</p>
              </div>
            )}
            {[true, false].map((isGraded) => {
              const own = grades.filter((each) => each.activity.isGraded === isGraded);
              return own.length > 0 && (
                <section key={String(isGraded)}>
                  <h3 className="mb-2 text-sm font-semibold">{translate(isGraded ? "quiz.graded" : "quiz.practice")}</h3>
                  <div className={`${CARD} divide-y divide-(--gray-4)`}>{own.map((each) => <Line key={each.blockId} courseId={courseId} grade={each} />)}</div>
                </section>
              );
            })}
          </>
        )
      }
    </Awaited>
  );
}

function Line({ courseId, grade }: { courseId: string; grade: Found["grades"][number] }) {
  const [isOpen, setOpen] = useState(false);
  const { activity } = grade;
  return (
    <details onToggle={({ currentTarget }) => setOpen(currentTarget.open)} className="group">
      <summary className="flex cursor-pointer list-none items-center gap-2 p-3 text-sm">
        <ChevronRight size={16} className="shrink-0 text-(--gray-11) group-open:rotate-90" />
        <span className="min-w-0 flex-1">
          <span className="block font-medium wrap-anywhere">{activity.title}</span>
          {(activity.isGraded || activity.isSelfReported) && <span className="text-xs text-(--gray-11)">{termsOf(activity)}</span>}
        </span>
        <span className="font-semibold"><GradeMark grade={grade} /></span>
      </summary>
      <div className="flex flex-col gap-2 px-3 pb-3 pl-9">
        {isOpen && <History courseId={courseId} blockId={activity.blockId} />}
        <Link to={`/courses/${courseId}/lesson?lesson=${activity.lessonId}`} className="self-start text-sm text-(--accent-11) underline">{translate("grades.toLesson")}</Link>
      </div>
    </details>
  );
}
