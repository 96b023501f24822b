import { Badge, Button, Kbd } from "@radix-ui/themes";
import { CheckCheck } from "lucide-react";
import { type KeyboardEvent, useState } from "react";

import { Suggested } from "../bank/RubricForm";
import { formatNumber, translate } from "../browser/i18n";
import { type Page, usePages } from "../items/api";
import { Awaited } from "../items/Awaited";
import { ItemCard } from "../items/ItemCard";
import type { Item } from "../items/types";
import { Written } from "../items/typing";
import { filesOf } from "../quizzes/types";
import type { OpenSource } from "../richtext/types";
import { complain, offerUndo } from "../studio/api";
import { INPUT, numberIn, TextBox } from "../studio/fields";
import { CARD, Empty, MUTED } from "../studio/parts";
import { call, mutate } from "./api";

type Review = { id: string; reason: string; attempt: { id: string; title: string; student: { name: string } }; item: Item };
type Props = { courseId: string; count: number; onGraded: () => void; onCite: OpenSource };

const REFILL_AT = 5;

/** One answer at a time, with the hands on the keyboard: type the points, or keep the suggestion, and press Enter. */
export function Queue({ courseId, count, onGraded, onCite }: Props) {
  const fetched = usePages((after) => call<Page<Review>>("ReviewQueue", { courseId, after }), [courseId]);
  const [doneIds, setDoneIds] = useState<string[]>([]);
  const [at, setAt] = useState(0);
  const [drafts] = useState(() => new Map<string, string>());
  return (
    <Awaited fetched={fetched}>
      {({ rows, hasMore }) => {
        const waiting = rows.filter(({ id }) => !doneIds.includes(id));
        const place = Math.min(at, waiting.length - 1);
        const review = waiting[place];
        if (!review) return <Empty icon={CheckCheck} title={translate("marking.emptyTitle")} hint={translate("marking.emptyHint")} />;
        const ids = { attemptId: review.attempt.id, questionId: review.item.questionId };

        /** The next answer is shown at once. If the server refuses, this one comes back. */
        async function grade(points: number, comment?: string) {
          const { id, attempt, reason } = review!;
          setDoneIds((old) => [...old, id]);
          try {
            await mutate("GradeAnswer", { ...ids, points, comment });
            const undo = () => mutate("GradeAnswer", ids).then(fetched.reload).then(onGraded); // it comes back under a new id
            if (reason !== "DISPUTED") offerUndo(`${attempt.student.name}: ${formatNumber(points)}`, undo, "graded");
            if (hasMore && waiting.length - place <= REFILL_AT) await fetched.reload();
          } catch (error) {
            complain(error as Error);
            setDoneIds((old) => old.filter((each) => each !== id));
          }
          onGraded();
        }
        function step(by: number) {
          if (place + by >= waiting.length - 1 && hasMore) fetched.more();
          setAt(Math.max(0, Math.min(place + by, waiting.length - 1)));
        }
        return (
          <div className="grid grid-cols-1 items-start gap-3 lg:grid-cols-[minmax(0,1fr)_17rem]">
            <ItemCard item={review.item} title={`${review.attempt.student.name} · ${review.attempt.title}`} fileUrl={filesOf(review.attempt.id)} onCite={onCite}>
              {review.item.fileText && <details><summary className="mb-2 cursor-pointer text-sm font-medium">{translate("marking.fileText")}</summary><Written text={review.item.fileText} /></details>}
            </ItemCard>
            <Marker key={review.id} review={review} drafts={drafts} position={`${place + 1} / ${Math.max(count, waiting.length)}`} onGrade={grade} onStep={step} />
          </div>
        );
      }}
    </Awaited>
  );
}

type MarkerProps = { review: Review; drafts: Map<string, string>; position: string; onGrade: (points: number, comment?: string) => void; onStep: (by: number) => void };

function Marker({ review, drafts, position, onGrade, onStep }: MarkerProps) {
  const { solution, maxPoints } = review.item;
  const [typed, setTyped] = useState(String(solution?.points ?? solution?.suggestion?.points ?? ""));
  const [comment, setComment] = useState(drafts.get(review.id) ?? review.item.comment ?? undefined);
  const points = numberIn(typed);
  const isSound = points !== undefined && points >= 0 && points <= maxPoints;
  function press(event: KeyboardEvent<HTMLFormElement>) {
    const by = { PageDown: 1, PageUp: -1 }[event.key];
    if (by) onStep(by);
    else if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) event.currentTarget.requestSubmit();
    else if (event.key !== "Enter" || !event.repeat) return; // a held key would grade answers unread
    event.preventDefault();
  }
  return (
    <form onKeyDown={press} onSubmit={(event) => (event.preventDefault(), isSound && onGrade(points, comment))} className={`${CARD} flex flex-col gap-3 p-4 lg:sticky lg:top-4`}>
      <p className="flex items-center justify-between gap-2">
        <Badge color={review.reason === "DISPUTED" ? "red" : "amber"}>{translate(`marking.reason.${review.reason}`)}</Badge>
        <span className={`${MUTED} tabular-nums`}>{position}</span>
      </p>
      {solution?.suggestion && <Suggested grading={solution.suggestion} maxPoints={maxPoints} />}
      <label className="flex flex-col gap-1 text-xs font-medium text-(--gray-11)">
        {translate("marking.points", { total: formatNumber(maxPoints) })}
        <input ref={takeFocus} inputMode="decimal" autoComplete="off" aria-invalid={!!typed && !isSound} value={typed} onChange={({ target }) => setTyped(target.value)} className={`${INPUT} text-lg! text-(--gray-12) aria-invalid:border-(--red-8) aria-invalid:outline-(--red-8)`} />
        {!!typed && !isSound && <span role="alert" className="text-(--red-11)">{translate("marking.pointsRange", { total: formatNumber(maxPoints) })}</span>}
      </label>
      <TextBox label={translate("marking.comment")} limit={4000} box="min-h-16" value={comment} onChange={(text = "") => (setComment(text), drafts.set(review.id, text))} />
      <div className="flex gap-2">
        <Button type="submit" disabled={!isSound} className="flex-1!">{translate("marking.save")}</Button>
        <Button type="button" variant="soft" color="gray" onClick={() => onStep(1)}>{translate("marking.skip")}</Button>
      </div>
      <p className="text-xs leading-6 text-(--gray-11) pointer-coarse:hidden">
        <Kbd>Enter</Kbd> {translate("marking.keySave")} · <Kbd>Ctrl Enter</Kbd> {translate("marking.keyComment")} · <Kbd>PgUp</Kbd> <Kbd>PgDn</Kbd> {translate("marking.keyMove")}
      </p>
    </form>
  );
}

function takeFocus(input: HTMLInputElement | null) {
  input?.focus({ preventScroll: true });
  input?.select();
}
