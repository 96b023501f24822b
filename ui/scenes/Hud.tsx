// What a student is told during a play, in 3D and in text alike.
import { Check, Circle, CircleAlert, CircleCheck, MessageCircle, Timer, TriangleAlert } from "lucide-react";
import { useEffect, useState } from "react";

import { formatClock, translate } from "../browser/i18n";
import type { News, View } from "./types";
import { type Play, wordsOf } from "./usePlay";

export const GLASS = "pointer-events-auto rounded-xl border border-(--gray-a5) bg-(--color-panel-solid)/95 shadow-lg";

export function useNow(everyMs: number) {
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), everyMs);
    return () => clearInterval(timer);
  }, []);
  return Math.max(now, Date.now());
}

/** In real seconds. */
export function timersOf({ moment, heardAt }: Play, now: number) {
  const passed = moment.finishedAt ? 0 : (now - heardAt) / 1000;
  return moment.view.timers.map(({ name, secondsLeft }) => ({ name, left: Math.max(Math.ceil(secondsLeft * moment.slowness - passed), 0) }));
}

export function Timers({ play }: { play: Play }) {
  return timersOf(play, useNow(500)).map(({ name, left }, at) => (
    <span key={at} role="timer" title={name} className={`flex items-center gap-1.5 rounded-lg px-2 py-1 text-sm whitespace-nowrap ${left <= 20 ? "bg-(--amber-4) text-(--amber-12)" : "bg-(--gray-a3)"}`}>
      <Timer size={14} /> <span className="max-w-48 truncate max-md:sr-only">{name}</span> <b className="font-semibold tabular-nums">{formatClock(left)}</b>
    </span>
  ));
}

export const progressOf = ({ stepsLeft }: View) => translate("scene.stepsLeft", { count: stepsLeft });
export const nextStepOf = ({ steps }: View) => steps.find(({ isDone, isReady, isOptional }) => !isDone && isReady && !isOptional);

export function Steps({ view }: { view: View }) {
  const next = nextStepOf(view);
  return (
    <ol className="flex flex-col gap-1.5 text-sm">
      {view.steps.map((step) => (
        <li key={step.id} aria-current={step === next ? "step" : undefined} className={`flex gap-2 ${step === next ? "font-semibold" : step.isReady && !step.isDone ? "" : "text-(--gray-11)"}`}>
          {step.isDone ? <CircleCheck size={16} role="img" aria-label={translate("scene.done")} className="mt-0.5 shrink-0 text-(--green-11)" /> : <Circle size={16} className={`mt-0.5 shrink-0 ${step === next ? "text-(--accent-11)" : "text-(--gray-8)"}`} />}
          <span className="min-w-0 wrap-anywhere">
            {step.title} {step.isOptional && <span className="text-xs whitespace-nowrap text-(--gray-11)">({translate("scene.optional")})</span>}
          </span>
        </li>
      ))}
    </ol>
  );
}

const LOOKS = {
  step: [CircleCheck, "text-(--green-11)"],
  mistake: [TriangleAlert, "text-(--red-11)"],
  early: [TriangleAlert, "text-(--amber-11)"],
  refusal: [CircleAlert, "text-(--amber-11)"],
  echo: [Check, "text-(--gray-11)"],
  say: [MessageCircle, "text-(--accent-11)"],
} as const;

export function Said({ news, className = "" }: { news: News; className?: string }) {
  const [Icon, colour] = LOOKS[news.type as keyof typeof LOOKS] ?? LOOKS.say;
  const kind = { step: translate("scene.done"), mistake: translate("scene.mistake") }[news.type];
  return (
    <div className={`flex gap-2 text-sm ${className}`}>
      <Icon size={16} role={kind && "img"} aria-label={kind} aria-hidden={!kind} className={`mt-0.5 shrink-0 ${colour}`} />
      <p className="min-w-0 wrap-anywhere">
        <span className={kind && "font-medium"}>{wordsOf(news)}</span>
        {news.explanation && <span className="block text-(--gray-11)">{news.explanation}</span>}
      </p>
    </div>
  );
}
