import { Button } from "@radix-ui/themes";
import { Leaf } from "lucide-react";
import { useLayoutEffect, useRef, useState } from "react";

import { translate } from "../browser/i18n";
import { useFetched } from "../items/api";
import { Awaited } from "../items/Awaited";
import { Sources } from "../items/ItemCard";
import { Plain } from "../items/Plain";
import type { OpenSource } from "../richtext/types";
import { CARD, Empty, MUTED } from "../studio/parts";
import { call, type Card, mutate, useAction } from "./api";
import { Failure } from "./parts";

const RATINGS = [["AGAIN", "red"], ["HARD", "amber"], ["GOOD", "green"], ["EASY", "blue"]] as const;

export function Review({ corpusId, deckId, onCite, onDone }: { corpusId?: string; deckId?: string; onCite: OpenSource; onDone: () => void }) {
  const fetched = useFetched(() => call<Card[]>("DueCards", { corpusId, deckId }), []);
  const [[passed, setPassed], { isBusy, error, act }] = [useState<Card[]>([]), useAction()];
  const [card, ...rest] = fetched.value?.filter((each) => !passed.includes(each)) ?? [];
  async function rate(rating: string, seconds: number) {
    await mutate("ReviewCard", { flashcardId: card!.id, rating, seconds });
    if (!rest.length) await fetched.reload();
    setPassed([...passed, card!]);
  }
  const rested = <Empty icon={Leaf} title={translate("cards.doneTitle")} hint={translate("cards.doneHint")}><Button onClick={onDone}>{translate("common.continue")}</Button></Empty>;
  return (
    <>
      <Awaited fetched={fetched}>{() => (card ? <Flashcard key={`${card.id} ${card.dueAt}`} card={card} isBusy={isBusy} onCite={onCite} onRate={(...given) => act(() => rate(...given))} /> : !fetched.error && rested)}</Awaited>
      <Failure error={error} />
    </>
  );
}

function Flashcard({ card, isBusy, onCite, onRate }: { card: Card; isBusy?: boolean; onCite: OpenSource; onRate: (rating: string, seconds: number) => void }) {
  const [[isTurned, setTurned], shownAt] = [useState(false), useRef(Date.now())];
  const rate = (rating: string) => onRate(rating, (Date.now() - shownAt.current) / 1000);
  // In the same commit as the card, or a quick key would reach the one before it.
  useLayoutEffect(() => {
    function keydown(event: KeyboardEvent) {
      const [rating, isSpace] = [RATINGS[Number(event.key) - 1]?.[0], event.key === " " && !(event.target as Element).closest("button, a")];
      if (event.repeat || event.ctrlKey || event.metaKey || event.altKey || (event.target as Element).closest("input, textarea, [role=dialog]")) return;
      if (isSpace) event.preventDefault();
      if (isTurned && (rating || isSpace)) rate(rating ?? "GOOD");
      else if (isSpace) setTurned(true);
    }
    addEventListener("keydown", keydown);
    return () => removeEventListener("keydown", keydown);
  });
  const lines = card.front.split("\n");
  const isAside = (at: number) => at === 0 && lines.length > 1 && !lines[1]!.startsWith("•");
  return (
    <>
      <section aria-label={translate("study.cards")} onClick={() => setTurned(true)} className={`${CARD} flex min-h-60 flex-col justify-center gap-4 p-5 wrap-anywhere sm:p-8 ${isTurned ? "" : "cursor-pointer"}`}>
        <div className="flex flex-col gap-1">{lines.map((each, at) => <div key={at} className={isAside(at) ? MUTED : "text-lg leading-snug"}><Plain text={each} /></div>)}</div>
        <div role="status" className="flex flex-col gap-3 border-t border-(--gray-5) pt-4 empty:hidden">
          {isTurned && <div className="text-lg leading-snug font-semibold whitespace-pre-line"><Plain text={card.back} /></div>}
          {isTurned && <Sources citations={card.citations} onCite={onCite} />}
        </div>
      </section>
      <div className="sticky bottom-2 grid auto-cols-fr grid-flow-col gap-1.5 rounded-xl bg-(--color-background)">
        {isTurned ? RATINGS.map(([rating, colour]) => <Button key={rating} size="3" variant="soft" color={colour} disabled={isBusy} className="min-h-12 px-0! max-sm:text-sm!" onClick={() => rate(rating)}>{translate(`cards.rating.${rating}`)}</Button>) : <Button size="3" className="min-h-12" onClick={() => setTurned(true)}>{translate("cards.turn")}</Button>}
      </div>
      <p className="text-center text-xs text-(--gray-11) pointer-coarse:hidden">{translate("cards.keys")}</p>
    </>
  );
}
