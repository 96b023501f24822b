import { Button } from "@radix-ui/themes";
import { Check, CloudOff, LoaderCircle, Timer } from "lucide-react";
import { useEffect, useReducer, useState } from "react";
import { toast } from "sonner";

import { formatClock, translate } from "../browser/i18n";
import { call, follow } from "../items/api";
import { inWords, ItemCard } from "../items/ItemCard";
import { isAnswered } from "../items/types";
import { filesOnTheirWay } from "../items/typing";
import { complain } from "../studio/api";
import { FormDialog } from "../studio/FormDialog";
import { CARD, Notice } from "../studio/parts";
import { Answers, type Held } from "./answers";
import { type Attempt, filesOf } from "./types";

const TYPED = ["FILL_BLANK", "NUMERIC", "SHORT_ANSWER", "ESSAY", "HOTSPOT"];
const WARNINGS = [60, 300]; // seconds

/** An attempt that is under way. */
export function Running({ attempt, onOver }: { attempt: Attempt; onOver: () => void }) {
  const [, redraw] = useReducer((count: number) => count + 1, 0);
  const [answers] = useState(() => new Answers(attempt.id, attempt.items, redraw));
  const endOf = ({ secondsLeft }: Attempt) => (secondsLeft === null ? null : Date.now() + 1000 * secondsLeft);
  const [end, setEnd] = useState(() => endOf(attempt));
  const [isConfirming, setConfirming] = useState(false);

  useEffect(() => {
    void answers.flush();
    const flush = () => void answers.flush();
    const stop = follow<Attempt>("AttemptUpdated", attempt.id, (now) => {
      setEnd(endOf(now));
      answers.hear(now.items);
      if (now.finishedAt) finish(now.items);
    });
    addEventListener("online", flush);
    document.addEventListener("visibilitychange", flush);
    return () => (stop(), flush(), removeEventListener("online", flush), document.removeEventListener("visibilitychange", flush));
  }, []);

  function finish(final: Held[]) {
    const late = answers.forget(final).map(([id, response]) => inWords(attempt.items.find((each) => each.questionId === id)!.view, response));
    if (late.length) toast.warning(translate("quiz.late"), { description: late.join(" · "), duration: Infinity, closeButton: true });
    onOver();
  }
  const submit = () => Promise.all(filesOnTheirWay).then(() => answers.submit()).then(finish);
  /** This computer's clock may have been changed, so the server has the last word. */
  async function submitIfDue() {
    const now = await call<Attempt>("WholeAttempt", { id: attempt.id });
    if (!now.finishedAt && (now.secondsLeft ?? Infinity) > 1) setEnd(endOf(now));
    else finish(await answers.submit());
  }
  const answered = attempt.items.filter(({ questionId }) => isAnswered(answers.of(questionId))).length;
  const left = attempt.items.length - answered;
  const [Icon, status] = {
    saved: [Check, translate("studio.saved")] as const,
    saving: [LoaderCircle, translate("studio.saving")] as const,
    unsaved: [CloudOff, translate("quiz.unsent")] as const,
  }[answers.status];

  return (
    <div className="flex flex-col gap-3 **:scroll-mt-24">
      <div className={`${CARD} sticky top-2 z-20 flex flex-wrap items-center gap-x-4 gap-y-1 px-4 py-2 text-sm shadow-sm`}>
        {end !== null && <Countdown end={end} onZero={submitIfDue} />}
        <span className="flex-1 whitespace-nowrap tabular-nums">{translate("quiz.answered", { done: answered, total: attempt.items.length })}</span>
        <span role="status" className={`flex items-center gap-1 text-xs ${answers.status === "unsaved" ? "font-medium text-(--red-11)" : "text-(--gray-11)"}`}><Icon size={14} /> {status}</span>
      </div>
      {answers.isOffline && <Notice colour="amber">{translate("quiz.offline")}</Notice>}
      {attempt.items.map((item, at) => {
        const { questionId } = item;
        const refusal = answers.refused.get(questionId);
        return (
          <ItemCard
            key={questionId}
            item={{ ...item, fileName: answers.held.get(questionId)!.fileName }}
            title={translate("quiz.question", { number: at + 1 })}
            response={answers.of(questionId)}
            onChange={(response) => answers.change(questionId, response, TYPED.includes(item.view.kind))}
            fileUrl={filesOf(attempt.id)}
          >
            {refusal && (
              <Notice colour="red">
                {refusal.message}
                <div className="flex flex-wrap gap-2">
                  {refusal.field === "replaces" && <Button onClick={() => answers.settle(questionId, true)}>{translate("quiz.keepThis")}</Button>}
                  <Button variant="soft" color="gray" onClick={() => answers.settle(questionId, false)}>{translate("quiz.useSaved")}</Button>
                </div>
              </Notice>
            )}
          </ItemCard>
        );
      })}
      <div className="flex justify-end">
        <Button size="3" disabled={answers.refused.size > 0} onClick={() => (left || attempt.lockdown ? setConfirming(true) : submit().catch(complain))}>{translate("quiz.submit")}</Button>
      </div>
      {isConfirming && (
        <FormDialog title={translate("quiz.submitTitle")} width={440} action={translate("quiz.submitNow")} onSave={submit} onClose={() => setConfirming(false)}>
          <p className="text-sm">
            {left > 0 && `${translate("quiz.unanswered", { count: left })} `}
            {translate("quiz.final")}
          </p>
        </FormDialog>
      )}
    </div>
  );
}

/** It only shows the server's clock, which submits the attempt even if this page has gone. */
function Countdown({ end, onZero }: { end: number; onZero: () => Promise<unknown> }) {
  const [now, setNow] = useState(Date.now);
  const seconds = Math.max(0, Math.ceil((end - now) / 1000));
  useEffect(() => {
    const ticking = setInterval(() => setNow(Date.now()), 250);
    return () => clearInterval(ticking);
  }, []);
  useEffect(() => {
    if (seconds) return;
    const hand = () => void onZero().catch(() => undefined);
    const again = setInterval(hand, 2000);
    hand();
    return () => clearInterval(again);
  }, [!seconds]);
  const warning = WARNINGS.find((each) => seconds <= each);
  return (
    <span className={`flex items-center gap-1.5 font-semibold tabular-nums ${seconds <= 60 ? "text-(--red-11)" : ""}`}>
      <Timer size={16} />
      <span role="timer" aria-label={translate("quiz.timeLeft")}>{formatClock(seconds)}</span>
      <span role="alert" className="sr-only">{warning && translate("quiz.hurry", { minutes: warning / 60 })}</span>
    </span>
  );
}
