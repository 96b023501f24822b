import { Button } from "@radix-ui/themes";
import { BookOpen, Leaf } from "lucide-react";
import { useEffect, useState } from "react";

import { translate } from "../browser/i18n";
import { Sources } from "../items/ItemCard";
import { Plain } from "../items/Plain";
import type { Citation } from "../richtext/types";
import type { Run } from "../studio/api";
import { TextInput } from "../studio/fields";
import { CARD, Empty, Loading } from "../studio/parts";
import { call, mutate, open, type Place, useAction, useMade, useShown } from "./api";
import { Failure, Made } from "./parts";

type Turn = { id: string; kind: string; topic: string; prompt: string; options: { id: string; text: string }[]; tries: number; isRight: boolean | null; feedback: string | null; answer: string | null; citation: Citation | null };
type Sitting = { id: string; length: number; isFinished: boolean; turns: Turn[]; run: Run | null };

export function Round({ id, ...place }: Place & { id: string }) {
  return <Made made={useMade<Sitting>("OneRound", id)}>{(first) => <Questions first={first} {...place} />}</Made>;
}

function Questions({ first, corpusId, onCite }: Place & { first: Sitting }) {
  const [[round, setRound], { isBusy, error, act }, [, show]] = [useState(first), useAction(), useShown()];
  const [turn, advance] = [round.turns.at(-1), () => act(() => call<Sitting>("AdvanceRound", { id: round.id }).then(setRound))];
  useEffect(() => void (!turn && !round.isFinished && advance()), []);
  if (round.isFinished) {
    return (
      <Empty icon={Leaf} title={translate("study.roundOver")} hint={translate("study.wentOver", { topics: [...new Set(round.turns.map(({ topic }) => topic))].join(", ") })}>
        <Button loading={isBusy} onClick={() => act(() => mutate("StartRound", { corpusId }).then(({ id }) => show({ round: id }, true)))}>{translate("study.another")}</Button>
        <Button variant="soft" color="gray" onClick={() => show({ tab: "map" })}>{translate("study.mapTitle")}</Button>
        <Failure error={error} />
      </Empty>
    );
  }
  const answer = (given: string | null) => act(() => mutate<Sitting>("AnswerTurn", { turnId: turn!.id, answer: given }).then(setRound));
  return (
    <>
      <div role="progressbar" aria-label={translate("study.progress")} aria-valuemax={round.length} aria-valuenow={round.turns.length} className="flex gap-1">
        {Array.from({ length: round.length }, (_, at) => <span key={at} className={`h-1 flex-1 rounded-full ${at < round.turns.length ? "bg-(--accent-7)" : "bg-(--gray-4)"}`} />)}
      </div>
      {turn ? <Question key={turn.id} turn={turn} isBusy={isBusy} onCite={onCite} onAnswer={answer} onNext={advance} /> : !error && <Loading />}
      <Failure error={error} />
    </>
  );
}

function Question({ turn, isBusy, onCite, onAnswer, onNext }: Pick<Place, "onCite"> & { turn: Turn; isBusy?: boolean; onAnswer: (given: string | null) => void; onNext: () => void }) {
  const [[typed, setTyped], [tried, setTried], isOpen] = [useState(""), useState<string[]>([]), turn.isRight === null];
  const truths = [{ id: "true", text: translate("study.true") }, { id: "false", text: translate("study.false") }];
  const options = turn.kind === "TRUE_FALSE" ? truths : turn.options;
  const isKey = ({ id, text }: (typeof options)[number]) => turn.answer === (turn.kind === "TRUE_FALSE" ? id : text);
  const isWrong = ({ id }: (typeof options)[number]) => tried.slice(0, turn.tries).includes(id);
  const lines = turn.prompt.split("\n");
  return (
    <section aria-label={turn.topic} className={`${CARD} flex flex-col gap-4 p-4 sm:p-6`}>
      <div className="flex flex-col gap-1 wrap-anywhere">
        {lines.map((each, at) => <div key={at} className={at < lines.length - 1 ? "text-sm text-(--gray-11)" : "text-lg leading-snug font-medium"}><Plain text={each} /></div>)}
      </div>
      {options.length ? (
        <div role="group" aria-label={translate("study.choices")} className="flex flex-col gap-2">
          {options.map((each) => (
            <button key={each.id} type="button" disabled={!isOpen || isBusy || isWrong(each)} onClick={() => (setTried([...tried.slice(0, turn.tries), each.id]), onAnswer(each.id))} className={`min-h-11 rounded-xl border px-3 py-2 text-left wrap-anywhere enabled:cursor-pointer enabled:hover:border-(--accent-8) ${isKey(each) ? "border-(--green-8) bg-(--green-3) font-medium" : isWrong(each) ? "border-(--amber-7) text-(--gray-11) line-through" : "border-(--gray-6) disabled:text-(--gray-11)"}`}><Plain text={each.text} /></button>
          ))}
        </div>
      ) : (
        <form className="flex items-end gap-2" onSubmit={(event) => (event.preventDefault(), isOpen && typed.trim() && onAnswer(typed))}>
          <TextInput label={translate("study.yourAnswer")} limit={1000} className="flex-1" value={typed} onChange={(each) => isOpen && setTyped(each)} />
          {isOpen && <Button type="submit" loading={isBusy}>{translate("study.check")}</Button>}
        </form>
      )}
      <div role="status" className="flex flex-col gap-2 empty:hidden">
        {turn.feedback && <p key={turn.tries} className={`font-medium ${turn.isRight ? "text-(--green-11)" : ""}`}>{turn.feedback}</p>}
        {turn.answer && !options.length && <div className="rounded-xl bg-(--green-3) px-3 py-2 wrap-anywhere"><Plain text={turn.answer} /></div>}
        {!isOpen && turn.citation && <Sources citations={[turn.citation]} onCite={onCite} />}
      </div>
      <div className="flex flex-wrap justify-end gap-2">
        {isOpen && turn.citation && <Button variant="soft" color="gray" onClick={() => open(onCite, turn.citation!)}><BookOpen size={14} /> {translate("study.lookAtSource")}</Button>}
        {isOpen ? <Button key="show" variant="soft" color="gray" disabled={isBusy} onClick={() => onAnswer(null)}>{translate("scene.showMe")}</Button> : <Button key="next" size="3" autoFocus onClick={onNext}>{translate("common.continue")}</Button>}
      </div>
    </section>
  );
}
