import { Button } from "@radix-ui/themes";
import { useId, useRef, useState } from "react";

import { formatPercent, translate } from "../browser/i18n";
import { Answering } from "../items/Answering";
import { paired } from "../items/choosing";
import { Sources } from "../items/ItemCard";
import { bare, Plain } from "../items/Plain";
import { type Controls, isAnswered, type Part, type Response, type View } from "../items/types";
import { Verdict } from "../items/Verdict";
import type { OpenSource } from "../richtext/types";
import { complain } from "../studio/api";
import { Menu, MUTED } from "../studio/parts";
import type { Outcome, Play, Widget } from "./api";
import { Timeline } from "./exploring";

type Props = { play: Play; onCite?: OpenSource };

export function Exercise({ view, fileUrl, play, onCite }: Props & { view: View; fileUrl: Controls["fileUrl"] }) {
  const [response, setResponse] = useState<Response>({});
  const [outcome, setOutcome] = useState<Outcome>();
  const id = useId();
  const controls = { view, response, fileUrl, solution: outcome && { parts: outcome.shown.parts }, onChange: (next: Response) => (setResponse(next), setOutcome(undefined)) };
  return (
    <>
      {outcome?.shown.events ? <Timeline events={outcome.shown.events.map(({ citationId: _, ...rest }) => rest)} /> : view.kind === "MATCHING" ? <Sorting {...controls} /> : <Answering id={id} {...controls} />}
      <div className="flex flex-wrap items-center gap-3">
        {outcome?.share === 1 ? (
          <Button type="button" variant="soft" color="gray" onClick={() => controls.onChange({})}>{translate("quiz.again")}</Button>
        ) : (
          <Button type="button" disabled={!play || !isAnswered(response)} onClick={() => play!(response).then(setOutcome, complain)}>{translate("quiz.check")}</Button>
        )}
        <Score outcome={outcome} play={play} />
      </div>
      {outcome && <Sources citations={outcome.citations} onCite={onCite} />}
    </>
  );
}

/** Each card is dragged to a group, or sent there from its menu. */
function Sorting({ view, response, onChange, solution }: Controls) {
  const [held, setHeld] = useState<string>();
  const root = useRef<HTMLDivElement>(null);
  const put = (cardId: string, groupId: string) => onChange!(paired(response, cardId, groupId));
  function send(cardId: string, groupId: string) {
    put(cardId, groupId);
    // The card's own button goes with it, so the focus moves on to the next unsorted one, unless it has been put elsewhere.
    setTimeout(() => document.activeElement === document.body && (root.current?.querySelector<HTMLElement>("[data-group=''] button") ?? root.current?.querySelector<HTMLElement>(`[data-card='${cardId}'] button`))?.focus(), 50);
  }
  const pile = ({ id, text }: Part, look: string) => (
    <div key={id} role="group" aria-label={bare(text)} data-group={id} onDragOver={(event) => event.preventDefault()} onDrop={(event) => (event.preventDefault(), held && put(held, id))} className={`flex min-w-0 flex-col gap-1.5 rounded-xl p-2 ${look}`}>
      <p className="px-1 text-sm font-semibold"><Plain text={text} /></p>
      {view.slots!.filter((card) => (response.pairs?.[card.id] ?? "") === id).map((card) => (
        <div key={card.id} data-card={card.id} draggable onDragStart={({ dataTransfer }) => (dataTransfer.setData("text/plain", card.text), setHeld(card.id))} onDragEnd={() => setHeld(undefined)} className="flex cursor-grab items-center gap-2 rounded-lg border border-(--gray-6) bg-(--color-panel-solid) py-1 pr-1 pl-3 text-sm shadow-xs">
          <span className="min-w-0 flex-1"><Plain text={card.text} /></span>
          {id && <Verdict share={solution?.parts?.[card.id]} />}
          <Menu label={translate("sort.move", { name: bare(card.text) })} choices={view.options!.map((group) => ({ label: bare(group.text), isDisabled: group.id === id, run: () => send(card.id, group.id) }))} />
        </div>
      ))}
    </div>
  );
  const isSorted = view.slots!.every((card) => response.pairs?.[card.id]);
  return (
    <div ref={root} className="grid gap-2 sm:grid-cols-2">
      {!isSorted && pile({ id: "", text: translate("widget.unsorted") }, "sm:col-span-2 [&>p]:font-normal [&>p]:text-(--gray-11)")}
      {view.options!.map((group) => pile(group, "min-h-24 border border-dashed border-(--accent-7) bg-(--accent-a2)"))}
    </div>
  );
}

export function Scenario({ widget, play, onCite }: Props & { widget: Widget }) {
  const [steps, setSteps] = useState<{ choice: Part; outcome: Outcome }[]>([]);
  const [isBusy, setBusy] = useState(false);
  const here = useRef<HTMLDivElement>(null);
  const last = steps.at(-1);
  const scene = last?.outcome.shown.scene ?? widget.scene!;
  async function choose(choice: Part) {
    setBusy(true);
    const outcome = await play!({ optionIds: [...steps.map((each) => each.choice.id), choice.id] }).catch(complain);
    setBusy(false);
    if (outcome) setSteps([...steps, { choice, outcome }]);
    here.current?.focus();
  }
  return (
    <>
      <div ref={here} tabIndex={-1} className="flex flex-col gap-3 outline-none!">
        {last && (
          <p className="rounded-lg bg-(--gray-a2) p-3 text-sm">
            <span className="block text-(--gray-11)">{translate("widget.chose", { choice: bare(last.choice.text) })}</span>
            <Plain text={last.outcome.shown.feedback ?? ""} />
          </p>
        )}
        <p className="leading-relaxed"><Plain text={scene.text} /></p>
      </div>
      {scene.choices.map((each) => (
        <button key={each.id} type="button" disabled={!play || isBusy} onClick={() => choose(each)} className="min-h-11 rounded-lg border border-(--gray-6) px-3 py-2 text-left enabled:cursor-pointer enabled:hover:border-(--accent-8) enabled:hover:bg-(--accent-a2)"><Plain text={each.text} /></button>
      ))}
      <div className="flex flex-wrap items-center gap-3">
        {last && <Button type="button" variant="soft" color="gray" onClick={() => setSteps([])}>{translate("widget.restart")}</Button>}
        <Score outcome={last?.outcome} play={play} />
      </div>
      {last && <Sources citations={last.outcome.citations} onCite={onCite} />}
    </>
  );
}

function Score({ outcome, play }: { outcome?: Outcome; play: Play }) {
  const share = outcome?.share ?? undefined;
  return (
    <p role="status" className={`flex items-center gap-2 ${play ? "font-medium" : MUTED}`}>
      <Verdict share={share} />
      {!play ? translate("widget.joinFirst") : share !== undefined && translate("widget.score", { percent: formatPercent(100 * share) })}
    </p>
  );
}
