import { Link, Navigate, useSearchParams } from "react-router";

import { translate } from "../browser/i18n";
import type { OpenSource } from "../richtext/types";
import { PAGE } from "../studio/parts";
import { AttemptView } from "./AttemptView";
import { QuizSitting } from "./QuizSitting";

type Props = { courseId: string; isAuthor: boolean; onCite: OpenSource };

/** A quiz to sit, or one attempt to look back on. */
export function QuizPage({ courseId, isAuthor, onCite }: Props) {
  const [address] = useSearchParams();
  const [attemptId, blockId] = [address.get("attempt"), address.get("block") ?? ""];
  if (isAuthor && !attemptId) return <Navigate to={`/courses/${courseId}/edit`} replace />; // where authors try a quiz
  return (
    <div className="min-h-0 flex-1 overflow-y-auto">
      <div className={`${PAGE} max-w-3xl`}>
        {attemptId && <Link to={`/courses/${courseId}/grades`} className="self-start text-sm text-(--accent-11) hover:underline">← {translate("course.grades")}</Link>}
        {attemptId ? <AttemptView key={attemptId} id={attemptId} isAuthor={isAuthor} onCite={onCite} /> : <QuizSitting key={blockId} courseId={courseId} blockId={blockId} isOnItsPage onCite={onCite} />}
      </div>
    </div>
  );
}
