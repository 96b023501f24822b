import { Button } from "@radix-ui/themes";
import { AppWindow, Maximize, Play } from "lucide-react";
import { useEffect, useRef, useState } from "react";

import { formatPercent, translate } from "../browser/i18n";
import { ActivityCard } from "../quizzes/QuizHead";
import { MUTED, Tool } from "../studio/parts";
import type { Embed } from "./api";

const EVENTS = ["started", "progress", "score", "completed"];
const SEND_EVERY_MS = 1000;
const MAX_WAITING = 20;

export type Report = { report: string; value?: number };

/** Another site isn't contacted until the student asks for it. See docs/widgets.md for the messages. */
export function EmbedFrame({ embed, send }: { embed: Embed; send?: (report: Report) => Promise<unknown> }) {
  const frame = useRef<HTMLIFrameElement>(null);
  const [isOpen, setOpen] = useState(!embed.url);
  const [said, setSaid] = useState<Record<string, number | undefined>>({});
  const host = embed.url && new URL(embed.url).host;

  useEffect(() => {
    const waiting: Report[] = [];
    let isSending = false;
    async function flush() {
      if (isSending || !send) return;
      isSending = true;
      for (let report; (report = waiting.shift()); ) {
        if (await send(report).then(() => false, (error) => error.code === "OFFLINE")) {
          waiting.unshift(report); // order matters: STARTED after COMPLETED begins another attempt
          break;
        }
      }
      isSending = false;
    }
    function hear({ source, data }: MessageEvent) {
      const report = source === frame.current?.contentWindow && reportIn(data);
      if (!report) return;
      setSaid((old) => ({ ...(report.report === "STARTED" ? {} : old), [report.report]: report.value }));
      // A page may report with every frame that it draws, so only the latest of a run is sent.
      if (waiting.at(-1)?.report === report.report) waiting.pop();
      if (waiting.push(report) > MAX_WAITING) waiting.shift();
    }
    const sending = setInterval(flush, SEND_EVERY_MS);
    addEventListener("message", hear);
    return () => (clearInterval(sending), removeEventListener("message", hear), void flush());
  }, []);

  const score = said.COMPLETED ?? said.SCORE;
  const status = [
    "COMPLETED" in said ? translate("embed.completed") : said.PROGRESS !== undefined && translate("embed.progress", { percent: formatPercent(100 * said.PROGRESS) }),
    score !== undefined && translate("widget.score", { percent: formatPercent(100 * score) }),
  ].filter(Boolean);
  return (
    <ActivityCard icon={AppWindow} title={embed.title} isGraded={embed.isGraded} facts={[host]}>
      {isOpen ? (
        <>
          <iframe ref={frame} title={embed.title} sandbox={embed.sandbox} allow="fullscreen" referrerPolicy="no-referrer" key={embed.html} src={embed.url || "/embed-frame"} onLoad={({ currentTarget }) => fill(currentTarget, embed.html)} style={{ height: embed.height }} className="w-full rounded-lg border border-(--gray-5) bg-white" />
          <div className="-my-1 flex items-center gap-2">
            <p role="status" className={`${MUTED} flex-1`}>{status.length > 0 && [...status, translate("grades.selfReported")].join(" · ")}</p>
            {embed.url && <a href={embed.url} target="_blank" rel="noreferrer" className="text-sm text-(--accent-11) hover:underline">{translate("embed.newTab")}</a>}
            <Tool icon={Maximize} label={translate("embed.fullScreen")} onClick={() => frame.current?.requestFullscreen?.()} />
          </div>
        </>
      ) : (
        <div className="flex flex-col items-center gap-2 rounded-lg bg-(--gray-a2) px-4 py-10 text-center">
          <Button type="button" onClick={() => setOpen(true)}><Play size={14} /> {translate("embed.load")}</Button>
          <p className={`${MUTED} wrap-anywhere`}>{translate("embed.from", { host })}</p>
        </div>
      )}
    </ActivityCard>
  );
}

const filled = new WeakSet<HTMLIFrameElement>();

/** Once, since writing the page makes the frame load again. */
function fill(frame: HTMLIFrameElement, html?: string) {
  if (html && !filled.has(frame)) frame.contentWindow?.postMessage(html, "*");
  filled.add(frame);
}

function reportIn(data: { coursewright?: unknown; event?: unknown; value?: unknown } | null): Report | undefined {
  if (data?.coursewright !== 1 || !EVENTS.includes(data.event as string)) return undefined;
  const value = typeof data.value === "number" && data.value >= 0 && data.value <= 1 ? data.value : undefined;
  const needsValue = data.event === "progress" || data.event === "score" || data.value !== undefined;
  return needsValue && value === undefined ? undefined : { report: (data.event as string).toUpperCase(), value };
}
