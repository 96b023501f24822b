import { Button } from "@radix-ui/themes";
import { Layers, Play, Plus, RotateCcw, Sparkles } from "lucide-react";
import { useState } from "react";

import { formatDate, translate } from "../browser/i18n";
import { type Page, usePages } from "../items/api";
import { Awaited } from "../items/Awaited";
import { Plain } from "../items/Plain";
import { complain, type Run } from "../studio/api";
import { NumberInput, ROW, TextBox } from "../studio/fields";
import { FormDialog } from "../studio/FormDialog";
import { Ask, CARD, Empty, Menu, MUTED, type Question } from "../studio/parts";
import { call, type Card, mutate, open, type Place, useAction, useMade, useShown } from "./api";
import { Entry, Failure, FromWhich, Made, More, TITLE } from "./parts";
import type { Profile } from "./profile";

type Listed = { id: string; title: string; cardCount: number; isForMistakes: boolean; run?: Run | null };

export function Decks({ corpusId, materials, profile }: Place & { profile: Profile }) {
  const [pages, [, show], { isBusy, error, act }] = [usePages((after) => call<Page<Listed>>("MyDecks", { corpusId, after }), [corpusId]), useShown(), useAction()];
  const [[materialId, setMaterialId], [count, setCount]] = [useState<string>(), useState<number | undefined>(profile.defaults.cardCount)];
  const make = (operation: string, more: object) => act(() => mutate(operation, { corpusId, ...more }).then(({ id }) => show({ deck: id })));
  return (
    <>
      <form className={`${CARD} ${ROW} p-4`} onSubmit={(event) => (event.preventDefault(), make("GenerateCards", { materialId, count: count && Math.round(count) }))}>
        <FromWhich materials={materials} value={materialId} onChange={setMaterialId} />
        <NumberInput label={translate("cards.howMany")} className="w-20" value={count} onChange={setCount} />
        <Button type="submit" loading={isBusy}><Sparkles size={14} /> {translate("cards.make")}</Button>
        <Button type="button" variant="soft" color="gray" disabled={isBusy} onClick={() => make("CreateDeck", { title: translate("cards.mine") })}>{translate("cards.blank")}</Button>
      </form>
      <Failure error={error} />
      <Awaited fetched={pages}>
        {({ rows }) =>
          rows.length ? (
            <>
              <div><Button size="3" onClick={() => show({ review: "1" })}><Play size={16} /> {translate("cards.reviewDue")}</Button></div>
              {rows.map((each) => <Entry key={each.id} icon={each.isForMistakes ? RotateCcw : Layers} title={each.title} about={translate("cards.count", { count: each.cardCount })} onClick={() => show({ deck: each.id })} />)}
              <More pages={pages} />
            </>
          ) : (
            <Empty icon={Layers} title={translate("cards.emptyTitle")} hint={translate("cards.emptyHint")} />
          )
        }
      </Awaited>
    </>
  );
}

export function Deck({ id, onCite }: Place & { id: string }) {
  const [made, [, show]] = [useMade<Listed>("OneDeck", id), useShown()];
  const remove = () => call("DeleteDeck", { id }).then(() => show({ tab: "cards" }, true), complain);
  return <Made made={made} failed={<Button variant="soft" color="gray" onClick={remove}>{translate("common.delete")}</Button>}>{(deck) => <Cards deck={deck} onCite={onCite} onChanged={made[0].reload} onRemove={remove} />}</Made>;
}

function Cards({ deck: { id, title, cardCount }, onCite, onChanged, onRemove }: Pick<Place, "onCite"> & { deck: Listed; onChanged: () => void; onRemove: () => void }) {
  const [pages, [, show]] = [usePages(async (after) => (await call<{ cards: Page<Card> }>("DeckCards", { id, after })).cards, [id]), useShown()];
  const [[edited, setEdited], [question, setQuestion]] = [useState<Partial<Card>>(), useState<Question>()];
  const reload = () => (onChanged(), pages.reload());
  const save = ({ id: flashcardId, front = "", back = "" }: Partial<Card>) => (flashcardId ? mutate("UpdateCard", { flashcardId, front, back }) : mutate("AddCard", { deckId: id, front, back })).then(reload);
  const choices = [
    { label: translate("common.rename"), run: () => setQuestion({ title: translate("common.rename"), label: translate("studio.title"), value: title, take: (typed) => void mutate("RenameDeck", { deckId: id, title: typed }).then(onChanged, complain) }) },
    { label: translate("cards.anki"), run: () => location.assign(`/decks/${id}.apkg`), isDisabled: !cardCount },
    { label: translate("common.delete"), isDanger: true, run: () => confirm(translate("common.deleteNamed", { name: title })) && onRemove() },
  ];
  const choicesOn = (card: Card) => [
    { label: translate("common.edit"), run: () => setEdited(card) },
    ...card.citations.slice(-1).map((each) => ({ label: translate("lesson.source", { title: each.material.title }), run: () => open(onCite, each) })),
    { label: translate("common.delete"), isDanger: true, run: () => call("DeleteCard", { id: card.id }).then(reload, complain) },
  ];
  return (
    <>
      <header className="flex flex-wrap items-center gap-2">
        <div className="min-w-0 flex-1 basis-48"><h2 className={TITLE}>{title}</h2><p className={MUTED}>{translate("cards.count", { count: cardCount })}</p></div>
        <Button disabled={!cardCount} onClick={() => show({ deck: id, review: "1" })}><Play size={14} /> {translate("cards.review")}</Button>
        <Button variant="soft" color="gray" onClick={() => setEdited({})}><Plus size={14} /> {translate("cards.add")}</Button>
        <Menu label={translate("common.more")} choices={choices} />
      </header>
      <Awaited fetched={pages}>
        {({ rows }) => (
          <ul className={`${CARD} divide-y divide-(--gray-4) empty:hidden`}>
            {rows.map((card, at) => (
              <li key={card.id} className="flex items-start gap-1 p-3 text-sm">
                <div className="grid min-w-0 flex-1 gap-x-4 gap-y-1 wrap-anywhere whitespace-pre-line sm:grid-cols-[3fr_2fr]">
                  <div><Plain text={card.front} /></div>
                  <div className="font-medium"><Plain text={card.back} />{card.dueAt && <p className="text-xs font-normal text-(--gray-11)">{translate("cards.dueOn", { day: formatDate(card.dueAt) })}</p>}</div>
                </div>
                <Menu label={translate("cards.numbered", { number: at + 1 })} choices={choicesOn(card)} />
              </li>
            ))}
          </ul>
        )}
      </Awaited>
      <More pages={pages} />
      {edited && (
        <FormDialog title={edited.id ? translate("common.edit") : translate("cards.add")} width={520} onSave={() => save(edited)} onClose={() => setEdited(undefined)}>
          <TextBox label={translate("cards.front")} box="min-h-20" value={edited.front} onChange={(front) => setEdited({ ...edited, front })} />
          <TextBox label={translate("cards.back")} box="min-h-20" value={edited.back} onChange={(back) => setEdited({ ...edited, back })} />
        </FormDialog>
      )}
      <Ask question={question} onChange={setQuestion} />
    </>
  );
}
