// Someone's play seen from outside: as it happens, or again.
import { Badge, Button } from "@radix-ui/themes";
import { Pause, Play } from "lucide-react";
import { useEffect, useMemo, useState } from "react";

import { formatClock, formatPercent, translate } from "../browser/i18n";
import { useFetched } from "../items/api";
import { Awaited } from "../items/Awaited";
import type { Props } from "../stage/Stage";
import { CARD, Tool } from "../studio/parts";
import { call, follow } from "./api";
import { progressOf, Said, Steps } from "./Hud";
import { Picture } from "./Picture";
import type { Attempt, Frame, Layout, Moment, News, View } from "./types";
import { wordsOf } from "./usePlay";
import { gazeAt, Walker } from "./walker";

const NO_NEWS: News[] = [];

type OverlookProps = Pick<Props, "layout" | "view" | "chosenId" | "onChoose" | "editing"> & { news?: News[]; targetId?: string | null };

export function Overlook({ layout, view, news = NO_NEWS, targetId, ...rest }: OverlookProps) {
  const walker = useMemo(() => new Walker(layout, view.position), [layout]);
  const told = useMemo(() => news.map((each) => ({ ...each, key: Math.random(), at: Date.now() })), [news]);
  useEffect(() => void walker.follow(news.find(({ path }) => path)?.path ?? [view.position], gazeAt(layout, view, targetId)), [walker, view]);
  return <div className="relative aspect-[4/3] min-w-0 overflow-hidden rounded-xl sm:aspect-video"><Picture layout={layout} view={view} walker={walker} told={told} isOverview {...rest} /></div>;
}

export function Live({ attempt, onEnded }: { attempt: Attempt; onEnded: (last: Moment) => void }) {
  const [moment, setMoment] = useState<Moment>(attempt);
  useEffect(() => follow<Moment>("PlayUpdated", attempt.id, (now) => (now.finishedAt ? onEnded(now) : setMoment(now))), [attempt.id]);
  return (
    <section className={`${CARD} flex flex-col gap-3 p-4`}>
      <h2 className="font-semibold tracking-tight wrap-anywhere"><Badge color="red" className="mr-2">{translate("scene.live")}</Badge>{attempt.student.name} · {attempt.title}</h2>
      <Overlook layout={attempt.stage} view={moment.view} />
      <p role="status" className="text-sm font-semibold">{progressOf(moment.view)} · {formatPercent(100 * moment.score!)}</p>
      <Steps view={moment.view} />
    </section>
  );
}

export function Replay({ attempt }: { attempt: Attempt }) {
  const [isOpen, setOpen] = useState(false);
  const fetched = useFetched(async () => (isOpen ? call<Frame[] | null>("SceneReplay", { attemptId: attempt.id }) : undefined), [isOpen]);
  if (!isOpen) return <div><Button variant="soft" onClick={() => setOpen(true)}><Play size={14} /> {translate("scene.watchReplay")}</Button></div>;
  return <Awaited fetched={fetched}>{(frames) => frames && <Reel layout={attempt.stage} frames={frames} />}</Awaited>;
}

export function Reel({ layout, frames }: { layout: Layout; frames: Frame[] }) {
  const views = useMemo(() => frames.reduce<View[]>((all, each) => (all.push({ ...all.at(-1), ...each.view } as View), all), []), [frames]);
  const [[at, isRunning], set] = useState([0, true]);
  const [frame, last] = [frames[at]!, frames.length - 1];
  useEffect(() => {
    const walking = 220 * (frame.news.find(({ path }) => path)?.path?.length ?? 0);
    const timer = isRunning ? setTimeout(() => set([Math.min(at + 1, last), at < last]), walking + (frame.words || !at ? 1000 : 300)) : undefined;
    return () => clearTimeout(timer);
  }, [at, isRunning]);
  return (
    <section aria-label={translate("scene.replay")} className={`${CARD} flex flex-col gap-3 p-4`}>
      <Overlook layout={layout} view={views[at]!} news={frame.news} targetId={frame.targetId} />
      <div className="flex items-center gap-3">
        <Tool icon={isRunning ? Pause : Play} label={isRunning ? translate("scene.pause") : translate("scene.play")} onClick={() => set([at === last ? 0 : at, !isRunning])} />
        <input type="range" aria-label={translate("scene.replay")} aria-valuetext={frame.words ?? undefined} max={last} value={at} onChange={({ target }) => set([+target.value, false])} className="min-w-0 flex-1 accent-(--accent-9)" />
        <span className="text-sm tabular-nums">{formatClock(views[at]!.clock)}</span>
      </div>
      <ol className="max-h-64 overflow-y-auto">
        {frames.map(({ words, news }, number) => (words || news.some(wordsOf)) && (
          <li key={number}>
            <button type="button" aria-current={number === at} onClick={() => set([number, false])} className="flex w-full cursor-pointer gap-3 rounded-lg p-1.5 text-left text-sm hover:bg-(--gray-a2) aria-[current=true]:bg-(--accent-a3)">
              <span className="text-(--gray-11) tabular-nums">{formatClock(views[number]!.clock)}</span>
              <span className="flex min-w-0 flex-col gap-1">{words}{news.filter((each) => each.type !== "say" && wordsOf(each)).map((each, key) => <Said key={key} news={each} />)}</span>
            </button>
          </li>
        ))}
      </ol>
    </section>
  );
}
