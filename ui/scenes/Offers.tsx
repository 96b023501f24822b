import { Button } from "@radix-ui/themes";
import { Lightbulb, X } from "lucide-react";

import { translate } from "../browser/i18n";
import { Sources } from "../items/ItemCard";
import type { OpenSource } from "../richtext/types";
import { Tool } from "../studio/parts";
import type { Look, Thing } from "./types";
import type { Play } from "./usePlay";

/** A button for each thing that can be tried with it. */
export function Offers({ play, thing, onChosen }: { play: Play; thing: Thing; onChosen?: () => void }) {
  const own = play.moment.offers.filter(({ thingId }) => thingId === thing.id);
  return (
    <div className="flex flex-wrap gap-1.5 empty:hidden">
      {own.map((offer, at) => (
        <Button key={at} variant="soft" aria-label={`${offer.label}: ${thing.name}`} className="h-auto! min-h-9 max-w-full py-1! wrap-anywhere" onClick={() => (play.choose(offer), onChosen?.())}>
          {offer.label}
        </Button>
      ))}
    </div>
  );
}

export function conditionOf(look: Look = {}) {
  return look.door ? translate(`scene.door.${look.door}`) : look.label;
}

export function HintCard({ play, onCite, className }: { play: Play; onCite: OpenSource; className: string }) {
  const step = play.hint?.step;
  if (!step) return null;
  return (
    <section aria-label={translate("scene.hint")} className={`flex flex-col gap-2 p-3 text-sm ${className}`}>
      <div className="flex gap-2">
        <Lightbulb size={16} className="mt-0.5 shrink-0 text-(--amber-11)" />
        <p role="status" className="min-w-0 flex-1 wrap-anywhere"><b className="block font-semibold">{step.title}</b>{step.text}</p>
        <Tool icon={X} label={translate("common.close")} className="-m-1.5" onClick={play.closeHint} />
      </div>
      <Sources citations={step.citations.slice(0, 1)} onCite={onCite} />
      <div><Button onClick={() => (play.closeHint(), play.showMe())}>{translate("scene.showMe")}</Button></div>
    </section>
  );
}
