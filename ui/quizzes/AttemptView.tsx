import { Button } from "@radix-ui/themes";
import { useEffect, useState } from "react";

import { formatMoment, formatNumber, formatPercent, translate } from "../browser/i18n";
import { call, follow, mutate, useFetched } from "../items/api";
import { Awaited } from "../items/Awaited";
import { ItemCard } from "../items/ItemCard";
import type { Item } from "../items/types";
import type { OpenSource } from "../richtext/types";
import { NumberInput, TextBox } from "../studio/fields";
import { FormDialog } from "../studio/FormDialog";
import { CARD, MUTED } from "../studio/parts";
import { Running } from "./Running";
import { type Attempt, filesOf } from "./types";

type Props = { id: string; isAuthor?: boolean; onCite?: OpenSource; onChanged?: () => void };

/** An attempt: to carry on with, or to look back on. */
export function AttemptView({ id, isAuthor, onCite, onChanged }: Props) {
  const fetched = useFetched(() => call<Attempt>("WholeAttempt", { id }), [id]);
  const reload = () => fetched.reload().then(onChanged);
  return (
    <Awaited fetched={fetched}>
      {(attempt) => (attempt.finishedAt || isAuthor ? <Finished {...{ attempt, isAuthor, onCite, reload }} /> : <Running attempt={attempt} onOver={reload} />)}
    </Awaited>
  );
}

function Finished({ attempt, isAuthor, onCite, reload }: Omit<Props, "id"> & { attempt: Attempt; reload: () => void }) {
  const [asked, setAsked] = useState<Item>();
  const { waitingCount } = attempt;
  useEffect(() => (waitingCount ? follow<Attempt>("AttemptUpdated", attempt.id, (now) => now.waitingCount !== waitingCount && reload()) : undefined), [waitingCount]);
  const Form = isAuthor ? GradeForm : RegradeForm;
  return (
    <div className="flex flex-col gap-3">
      <div role="status" tabIndex={-1} ref={revealIfFresh} data-fresh={Date.now() - Date.parse(attempt.finishedAt ?? "") < 20_000 && !isAuthor} className={`${CARD} flex scroll-mt-4 flex-wrap items-center gap-x-4 gap-y-1 bg-(--gray-2)! p-4 outline-none!`}>
        <span className="text-3xl font-semibold tracking-tight tabular-nums">{formatPercent(attempt.percent)}</span>
        <div className="min-w-0 flex-1 basis-40">
          <p className="font-medium">{isAuthor && `${attempt.student.name} · `}{translate("quiz.attempt", { number: attempt.number })}</p>
          <p className={MUTED}>
            {attempt.finishedAt
              ? `${translate("quiz.earned", { points: formatNumber(attempt.points ?? 0), total: formatNumber(attempt.maxPoints ?? 0) })} · ${formatMoment(attempt.finishedAt)}`
              : translate("quiz.underWay")}
          </p>
        </div>
        {waitingCount > 0 && <p className="basis-full text-sm text-(--amber-11)">{translate("quiz.waiting", { count: waitingCount })}</p>}
        {attempt.items.some((each) => !each.solution) && <p className={`${MUTED} basis-full`}>{translate("quiz.hidden")}</p>}
      </div>
      {attempt.items.map((item, at) => (
        <ItemCard key={item.questionId} item={item} title={translate("quiz.question", { number: at + 1 })} fileUrl={filesOf(attempt.id)} onCite={onCite}>
          {attempt.finishedAt && (isAuthor || ((attempt.lockdown || item.solution?.suggestion) && !item.dispute && item.solution?.points !== null && item.solution?.points !== item.maxPoints)) && (
            <div><Button size="1" variant="soft" color="gray" onClick={() => setAsked(item)}>{isAuthor ? translate("quiz.changeGrade") : translate("quiz.askRegrade")}</Button></div>
          )}
        </ItemCard>
      ))}
      {isAuthor && <Log attempt={attempt} />}
      {asked && <Form item={asked} ids={{ attemptId: attempt.id, questionId: asked.questionId }} onClose={() => (setAsked(undefined), reload())} />}
    </div>
  );
}

/** Whoever has just submitted is at the foot of the page, and their score is at its head. */
function revealIfFresh(node: HTMLElement | null) {
  if (node?.dataset.fresh === "true") node.focus();
}

type FormProps = { item: Item; ids: object; onClose: () => void };

function RegradeForm({ ids, onClose }: FormProps) {
  const [reason, setReason] = useState<string>();
  return (
    <FormDialog title={translate("quiz.askRegrade")} width={480} action={translate("feedback.send")} isChanged={!!reason} onSave={() => mutate("RequestRegrade", { ...ids, reason: reason ?? "" })} onClose={onClose}>
      <TextBox label={translate("quiz.regradeWhy")} limit={4000} box="min-h-24" value={reason} onChange={setReason} />
    </FormDialog>
  );
}

function GradeForm({ item, ids, onClose }: FormProps) {
  const [points, setPoints] = useState(item.solution?.points ?? undefined);
  const [comment, setComment] = useState(item.comment ?? undefined);
  return (
    <FormDialog title={translate("quiz.changeGrade")} width={480} onSave={() => mutate("GradeAnswer", { ...ids, points, comment })} onClose={onClose}>
      <NumberInput label={translate("marking.points", { total: formatNumber(item.maxPoints) })} hint={translate("marking.pointsHint")} className="" value={points} onChange={setPoints} />
      <TextBox label={translate("marking.comment")} limit={4000} box="min-h-20" value={comment} onChange={setComment} />
    </FormDialog>
  );
}

type LogEntry = { event: string; at: string; questionId: string | null; points: number | null; comment: string | null; author: string | null };

function Log({ attempt }: { attempt: Attempt }) {
  const { value: entries = [] } = useFetched(() => call<LogEntry[]>("AttemptLog", { id: attempt.id }), [attempt]);
  const question = (id: string | null) => id && translate("quiz.question", { number: attempt.items.findIndex((each) => each.questionId === id) + 1 });
  return (
    <details className={`${CARD} p-4 text-sm`}>
      <summary className="cursor-pointer font-medium">{translate("grades.history")}</summary>
      <ol className="mt-2 flex flex-col gap-1.5">
        {entries.map((each, at) => (
          <li key={at} className="wrap-anywhere">
            <span className="text-(--gray-11)">{formatMoment(each.at)}</span>{" "}
            {[translate(`quiz.event.${each.event}`), question(each.questionId), each.points === null ? "" : translate("item.worth", { points: formatNumber(each.points) }), each.author, each.comment].filter(Boolean).join(" · ")}
          </li>
        ))}
      </ol>
    </details>
  );
}
