import { Badge } from "@radix-ui/themes";
import { ListChecks, type LucideIcon } from "lucide-react";
import type { ReactNode } from "react";

import { formatDue, formatDuration, formatMoment, formatPercent, translate } from "../browser/i18n";
import { Plain } from "../items/Plain";
import { CARD } from "../studio/parts";
import { isExam, type Quiz, type Sitting } from "./types";

type HeadProps = { icon: LucideIcon; title: string; isGraded?: boolean; facts?: unknown[]; instructions?: string; children?: ReactNode };

/** The card of a quiz, widget or embed. */
export function ActivityCard({ icon: Icon, title, isGraded, facts = [], instructions, children }: HeadProps) {
  return (
    <section aria-label={title} className={`${CARD} flex min-w-0 flex-col gap-3 p-4`}>
      <header className="flex gap-3">
        <span className="grid size-10 shrink-0 place-items-center rounded-xl bg-(--accent-3) text-(--accent-11)"><Icon size={18} /></span>
        <div className="min-w-0 flex-1">
          <h2 className="font-semibold tracking-tight wrap-anywhere">{title}</h2>
          <p className="text-sm text-(--gray-11)">
            <Badge color={isGraded ? undefined : "gray"} className="mr-2">{isGraded ? translate("quiz.graded") : translate("quiz.practice")}</Badge>
            {facts.filter(Boolean).join(" · ")}
          </p>
        </div>
      </header>
      {instructions && <p className="text-sm"><Plain text={instructions} /></p>}
      {children}
    </section>
  );
}

/** A quiz's terms: a student's own if there is a sitting, and else as its authors set them. */
export function QuizHead({ quiz, sitting, children }: { quiz: Quiz; sitting?: Sitting; children?: ReactNode }) {
  const count = sitting?.questionCount ?? quiz.questionCount ?? quiz.entries!.length + quiz.draws!.reduce((sum, each) => sum + (each.count ?? 0), 0);
  const seconds = sitting ? sitting.timeLimitSeconds : 60 * (quiz.timeLimitMinutes ?? 0);
  const attempts = sitting ? sitting.maxAttempts : quiz.maxAttempts;
  const when = (name: "opensAt" | "closesAt") => (sitting ? sitting[name] && formatMoment(sitting[name]) : quiz[name] && formatDue(quiz[name].slice(0, 10), quiz[name].slice(11)));
  const facts = [
    translate("quiz.questions", { count }),
    seconds && formatDuration(seconds),
    attempts && translate("quiz.attempts", { count: attempts }),
    quiz.passMark !== undefined && translate("quiz.toPass", { percent: formatPercent(quiz.passMark) }),
    when("opensAt") && translate("quiz.opens", { time: when("opensAt") }),
    when("closesAt") && translate("quiz.closes", { time: when("closesAt") }),
  ];
  const notes = [quiz.gate && quiz.gate !== "NONE" && translate(`quiz.gateNote.${quiz.gate}`), isExam(quiz) && translate(`quiz.lockdownNote.${quiz.lockdown}`)];
  return (
    <ActivityCard icon={ListChecks} title={quiz.title} isGraded={quiz.isGraded} facts={facts} instructions={quiz.instructions}>
      {notes.some(Boolean) && <p className="text-sm text-(--gray-11)">{notes.filter(Boolean).join(" ")}</p>}
      {children}
    </ActivityCard>
  );
}
