import { Badge, Button } from "@radix-ui/themes";
import { ArrowLeft, Lightbulb, Maximize } from "lucide-react";
import { useEffect, useRef, useState } from "react";

import { translate } from "../browser/i18n";
import type { OpenSource } from "../richtext/types";
import { Switcher } from "../studio/FormDialog";
import { Tool } from "../studio/parts";
import { hasWebGl } from "./graphics";
import { Timers } from "./Hud";
import { Immersed } from "./Immersed";
import { TextMode } from "./TextMode";
import type { Attempt, Moment } from "./types";
import { usePlay } from "./usePlay";

const REMEMBERED = "coursewright.sceneView";
const LINGER_MS = 1800; // to see what the last action did

export const usualView = () => (hasWebGl() ? (localStorage.getItem(REMEMBERED) ?? "walk") : "text");
export const rememberView = (view: string) => localStorage.setItem(REMEMBERED, view);
export const viewChoices = () => [["walk", translate("scene.view.walk")], ["overview", translate("scene.view.overview")], ["text", translate("scene.view.text")]];

export function Player({ attempt, onLeave, onEnded, onCite }: { attempt: Attempt; onLeave: () => void; onEnded: (last: Moment) => void; onCite: OpenSource }) {
  const [play, frame] = [usePlay(attempt), useRef<HTMLDivElement>(null)];
  const [view, setView] = useState(usualView);
  const { moment } = play;
  useEffect(() => {
    const timer = moment.finishedAt ? setTimeout(() => onEnded(moment), view === "text" ? 0 : LINGER_MS) : undefined;
    return () => clearTimeout(timer);
  }, [moment.finishedAt]);
  const finish = () => confirm(translate("scene.endHow")) && play.finish();
  return (
    <div ref={frame} className="flex min-h-0 flex-1 flex-col bg-(--color-background) max-sm:fixed max-sm:inset-0 max-sm:z-20">
      <header className="flex flex-wrap items-center gap-x-3 gap-y-1.5 border-b border-(--gray-5) px-3 py-2">
        <Tool icon={ArrowLeft} label={translate("scene.back")} className="-mx-1.5" onClick={onLeave} />
        <h2 className="min-w-0 flex-1 basis-16 truncate text-sm font-semibold">
          <Badge color={play.isCoached ? "gray" : undefined} className="mr-2 max-sm:sr-only!">{translate(`scene.mode.${moment.mode}`)}</Badge>
          <span className="max-sm:sr-only">{moment.title}</span>
        </h2>
        <Timers play={play} />
        {hasWebGl() && <div className="max-sm:order-last max-sm:basis-full"><Switcher value={view} onChange={(each) => (setView(each), rememberView(each))} options={viewChoices()} /></div>}
        <div className="flex items-center gap-1.5">
          {play.isCoached && <Button variant="soft" onClick={play.askHint}><Lightbulb size={14} /> <span className="max-sm:sr-only">{translate("scene.hint")}</span></Button>}
          <Button variant="soft" color="gray" onClick={finish}>{translate("scene.end")}</Button>
          {document.fullscreenEnabled && <Tool icon={Maximize} label={translate("embed.fullScreen")} className="max-sm:hidden" onClick={() => (document.fullscreenElement ? document.exitFullscreen() : frame.current!.requestFullscreen())} />}
        </div>
      </header>
      {play.isOffline && <p role="alert" className="bg-(--amber-4) px-3 py-1.5 text-sm">{translate("scene.offline")}</p>}
      {view === "text" ? <TextMode play={play} onCite={onCite} /> : <Immersed play={play} isOverview={view === "overview"} onCite={onCite} />}
    </div>
  );
}
