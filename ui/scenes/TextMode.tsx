import { Button } from "@radix-ui/themes";
import { useEffect, useRef } from "react";

import { translate } from "../browser/i18n";
import type { OpenSource } from "../richtext/types";
import { CARD, MUTED, PAGE } from "../studio/parts";
import { progressOf, Said, Steps } from "./Hud";
import { conditionOf, HintCard, Offers } from "./Offers";
import type { Thing } from "./types";
import { type Play, wordsOf } from "./usePlay";

const HEADING = "mb-2 text-sm font-semibold";

/** The same attempt, as lists and buttons. Choosing something walks to it first. */
export function TextMode({ play, onCite }: { play: Play; onCite: OpenSource }) {
  const { layout, moment: { view } } = play;
  const [heading, log] = [useRef<HTMLHeadingElement>(null), useRef<HTMLDivElement>(null)];
  const byId = (id?: string | null) => layout.things.find((each) => each.id === id);
  const nameOfRoom = (id: string) => layout.rooms.find((each) => each.id === id)!.name;
  const isHere = (thing: Thing) => (byId(view.things[thing.id]?.socketId) ?? thing).roomIds.includes(view.roomId);
  const seen = layout.things.filter((each) => isHere(each) && each.id !== view.holding && !view.things[each.id]?.isHidden);
  const notable = seen.filter((each) => each.isInteractive || each.isPlace || each.label || view.things[each.id]?.effect || view.things[each.id]?.label);
  const scenery = [...new Set(seen.filter((each) => !notable.includes(each) && (each.parts.length || each.model)).map((each) => each.name))];
  const held = byId(view.holding);

  useEffect(() => {
    if (document.activeElement === document.body) heading.current?.focus({ preventScroll: true }); // its button has gone
    log.current?.scrollTo(0, log.current.scrollHeight);
  }, [view, play.told]);

  const row = (thing: Thing) => {
    const look = view.things[thing.id] ?? {};
    const socket = byId(look.socketId);
    const notes = [thing.label, conditionOf(look), look.effect && translate(`scene.effect.${look.effect}`), socket && translate("scene.placedAt", { name: socket.name })];
    return (
      <li key={thing.id} className="flex flex-wrap items-center justify-between gap-x-4 gap-y-1.5 py-2">
        <span className="min-w-0 text-sm wrap-anywhere"><b className="font-medium">{thing.name}</b> <span className="text-(--gray-11)">{notes.filter(Boolean).join(", ")}</span></span>
        <Offers play={play} thing={thing} />
        {thing.isPlace && <Button variant="soft" color="gray" onClick={() => play.visit(thing.id)}>{translate("scene.goTo", { name: thing.name })}</Button>}
      </li>
    );
  };

  return (
    <div className="min-h-0 flex-1 overflow-y-auto">
      <div className={`${PAGE} max-w-5xl md:grid md:grid-cols-[minmax(0,1fr)_20rem] md:items-start`}>
        <div className="flex flex-col gap-4">
          <HintCard play={play} onCite={onCite} className={CARD} />
          {held && (
            <section className={`${CARD} p-4 pb-2`}>
              <h2 className="text-sm font-semibold">{translate("scene.inHand")}</h2>
              <ul>{row(held)}</ul>
            </section>
          )}
          <section className={`${CARD} flex flex-col gap-2 p-4`}>
            <h2 ref={heading} tabIndex={-1} aria-live="polite" className="font-semibold tracking-tight outline-none">{translate("scene.whereYouAre", { name: nameOfRoom(view.roomId) })}</h2>
            {scenery.length > 0 && <p className={MUTED}>{translate("scene.alsoHere", { names: scenery.join(", ") })}</p>}
            <ul className="divide-y divide-(--gray-4)">{notable.map(row)}</ul>
            <div className="flex flex-wrap gap-1.5">
              {layout.rooms.filter(({ id }) => id !== view.roomId).map(({ id, name }) => (
                <Button key={id} variant="soft" color="gray" onClick={() => play.visit(id)}>{translate("scene.goTo", { name })}</Button>
              ))}
            </div>
          </section>
        </div>
        <div className="contents md:sticky md:top-6 md:flex md:flex-col md:gap-4">
          <section className={`${CARD} p-4 max-md:sticky max-md:bottom-2 max-md:order-last max-md:p-3 max-md:shadow-lg`}>
            <h2 className={`${HEADING} max-md:sr-only`}>{translate("scene.log")}</h2>
            <div ref={log} role="log" tabIndex={0} aria-label={translate("scene.log")} className="flex max-h-20 flex-col gap-1.5 overflow-y-auto md:max-h-56">
              {!play.told.length && <p className={MUTED}>{translate("scene.logEmpty")}</p>}
              {play.told.filter(wordsOf).map((each) => <Said key={each.key} news={each} />)}
            </div>
          </section>
          <section className={`${CARD} p-4`}>
            <h2 className={HEADING}>{progressOf(view)}</h2>
            <Steps view={view} />
          </section>
        </div>
      </div>
    </div>
  );
}
