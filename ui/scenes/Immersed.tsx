import { ChevronDown, Hand, X } from "lucide-react";
import { useEffect, useState } from "react";
import { useLocation } from "react-router";
import { toast } from "sonner";

import { hush, say, useVoice } from "../avatar/voice";
import { translate } from "../browser/i18n";
import type { OpenSource } from "../richtext/types";
import { MUTED, Tool } from "../studio/parts";
import { useProfile } from "../study/profile";
import { GLASS, nextStepOf, progressOf, Said, Steps, useNow } from "./Hud";
import { conditionOf, HintCard, Offers } from "./Offers";
import { Picture } from "./Picture";
import { type Play, wordsOf } from "./usePlay";

type Props = { play: Play; isOverview: boolean; onCite: OpenSource };

const shownFor = (words = "") => 3000 + 55 * words.length;

/** A play in 3D, with its steps, news and choices over the picture. */
export function Immersed({ play, isOverview, onCite }: Props) {
  const [chosenId, setChosenId] = useState<string>();
  const [isListed, setListed] = useState(() => innerWidth >= 1000);
  const { layout, moment: { view, offers, sequence, finishedAt } } = play;
  const guide = useGuide(play);
  const held = layout.things.find(({ id }) => id === view.holding);
  const chosen = layout.things.find(({ id }) => id === chosenId && id !== view.holding && !view.things[id]?.isHidden);
  const hintedId = play.hint?.actions.find(({ type }) => type !== "walk" && type !== "drop")?.target;
  return (
    <div className="relative min-h-72 flex-1 overflow-hidden" onKeyDown={({ key }) => key === "Escape" && setChosenId(undefined)}>
      <Picture layout={layout} view={view} walker={play.walker} told={play.told} isOverview={isOverview} guide={guide} play={play} chosenId={chosen?.id} hintedId={hintedId} onChoose={setChosenId} />
      <div className={`pointer-events-none absolute inset-0 flex flex-col justify-between gap-2 p-2 sm:p-3 ${layout.things.some(({ model }) => model?.credit) ? "pb-8!" : ""}`}>
        <div className="flex min-h-0 items-start justify-between gap-2 max-sm:flex-col">
          <section className={`${GLASS} flex max-h-full w-full shrink-0 flex-col sm:w-64`}>
            <button type="button" aria-expanded={isListed} onClick={() => setListed(!isListed)} className="flex cursor-pointer items-center justify-between gap-2 px-3 py-2 text-left text-sm font-semibold">
              <span className="min-w-0 wrap-anywhere">{(!isListed && nextStepOf(view)?.title) || progressOf(view)}</span>
              <ChevronDown size={16} className={`shrink-0 ${isListed ? "rotate-180" : ""}`} />
            </button>
            {isListed && view.steps.length > 0 && <div tabIndex={0} className="overflow-y-auto px-3 pb-3"><Steps view={view} /></div>}
          </section>
          <div className="flex w-full min-w-0 flex-col gap-1.5 sm:w-80">
            <HintCard play={play} onCite={onCite} className={GLASS} />
            <Latest play={play} />
          </div>
        </div>
        <div className="flex flex-wrap items-end justify-center gap-2 max-sm:pr-11 sm:px-12">
          {!finishedAt && chosen && (
            <section aria-label={chosen.name} className={`${GLASS} flex max-w-md min-w-44 flex-col gap-2 p-3`}>
              <header className="flex items-start justify-between gap-3">
                <h2 className="text-sm font-semibold wrap-anywhere">{chosen.name} <span className="font-normal text-(--gray-11)">{conditionOf(view.things[chosen.id])}</span></h2>
                <Tool icon={X} label={translate("common.close")} className="-m-1.5" onClick={() => setChosenId(undefined)} />
              </header>
              <Offers play={play} thing={chosen} onChosen={() => setChosenId(undefined)} />
              {!offers.some(({ thingId }) => thingId === chosen.id) && <p className={MUTED}>{held ? translate("scene.handsFull") : translate("scene.nothingToDo")}</p>}
            </section>
          )}
          {!finishedAt && held && (
            <section aria-label={translate("scene.inHand")} className={`${GLASS} flex max-w-md flex-col gap-2 p-3`}>
              <h2 className="flex items-center gap-1.5 text-sm font-semibold wrap-anywhere"><Hand size={15} className="shrink-0" /> {held.name} <span className="font-normal text-(--gray-11)">{conditionOf(view.things[held.id])}</span></h2>
              <Offers play={play} thing={held} />
            </section>
          )}
          {sequence < 2 && !chosen && !held && (
            <p className="rounded-xl bg-black/70 px-3 py-2 text-center text-sm text-white">
              <span className="pointer-coarse:hidden">{translate("scene.howByMouse")}</span>
              <span className="not-pointer-coarse:hidden">{translate("scene.howByTouch")}</span>
            </p>
          )}
        </div>
      </div>
    </div>
  );
}

/** A student who has an avatar has it as a guide while they practise. It says each hint, which the card shows in words. */
function useGuide({ isCoached, hint }: Play) {
  const [profile, courseId, { notice }] = [useProfile().value, useLocation().pathname.split("/")[2]!, useVoice()];
  const guide = isCoached && profile?.avatar !== "NONE" ? profile : undefined;
  const words = hint?.step && [hint.step.title, hint.step.text].filter(Boolean).join("\n");
  useEffect(() => (guide && words ? (say(words, courseId, words), hush) : undefined), [hint, !!guide]);
  useEffect(() => void (notice && toast(notice, { id: "voice" })), [notice]);
  return guide;
}

function Latest({ play }: { play: Play }) {
  const now = useNow(500);
  const fresh = play.told.filter((each) => wordsOf(each) && each.type !== "echo" && now - each.at < shownFor(wordsOf(each) + (each.explanation ?? "")));
  return <div role="log" className="flex flex-col gap-1.5">{fresh.slice(-3).map((each) => <Said key={each.key} news={each} className={`${GLASS} pointer-events-none! px-3 py-2`} />)}</div>;
}
