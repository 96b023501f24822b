import { type MouseEvent, memo, useEffect, useRef, useState } from "react";

import { formatClock, translate } from "../browser/i18n";
import { LitText } from "./LitText";
import { ModelWritten } from "./PageNotes";
import { type Span, type TimedBlock, cut } from "./blocks";

type Props = Span & {
  editionId: string;
  blocks: TimedBlock[];
  /** The second being played, once there is one. */
  now?: number;
  scrollKey: number;
  onChoose?: (second: number) => void;
  choosesWords: boolean;
};

/** It follows the sound until the reader scrolls away, and offers to follow again. */
export function Transcript({ editionId, blocks, start, end, now, scrollKey, onChoose, choosesWords }: Props) {
  const list = useRef<HTMLDivElement>(null);
  const [isFollowing, setFollowing] = useState(true);
  const current = now === undefined ? undefined : (lastBegun(blocks, now, "SPEECH") ?? lastBegun(blocks, now));
  const word = current ? wordIndex(current, 2, now!) : -1;

  useEffect(() => setFollowing(true), [scrollKey]);

  useEffect(() => {
    const box = list.current!;
    const spoken = box.querySelector("[data-spoken]") ?? box.querySelector("[aria-current=true]");
    if (!isFollowing || !spoken) return;
    const offset = spoken.getBoundingClientRect().top - box.getBoundingClientRect().top;
    if (offset < 0.1 * box.clientHeight || offset > 0.75 * box.clientHeight) {
      box.scrollBy({ top: offset - 0.3 * box.clientHeight, behavior: Math.abs(offset) > 1500 ? "instant" : "smooth" });
    }
  }, [current, word, isFollowing]);

  function onClick(event: MouseEvent) {
    const target = event.target as HTMLElement;
    const block = blocks[Number(target.closest<HTMLElement>("[data-position]")?.dataset.position)];
    const paragraph = choosesWords ? target.closest("p") : null;
    const selection = getSelection();
    if (!block || !onChoose || !(target.closest("button") || (paragraph && selection?.isCollapsed))) return;
    let second = block.startSeconds;
    if (paragraph && selection?.anchorNode && paragraph.contains(selection.anchorNode)) {
      const before = new Range();
      before.setStart(paragraph, 0);
      before.setEnd(selection.anchorNode, selection.anchorOffset);
      second = block.wordTimes[4 * wordIndex(block, 0, Array.from(before.toString()).length) + 2] ?? second;
    }
    setFollowing(true);
    onChoose(second);
  }

  const letGo = () => setFollowing(false);
  return (
    <>
      <div
        ref={list}
        role="region"
        aria-label={translate("viewer.transcript")}
        tabIndex={0}
        onClick={onClick}
        onWheel={letGo}
        onTouchMove={letGo}
        onKeyDown={(event) => /^(Arrow|Page|Home|End)/.test(event.key) && letGo()}
        onPointerDown={(event) => event.target === list.current && letGo()}
        className="h-full overflow-y-auto -outline-offset-2"
      >
        <div className="mx-auto flex max-w-2xl flex-col px-2 py-3 sm:px-4">
          {blocks.map((block, index) => (
            <Entry
              key={block.position}
              editionId={editionId}
              block={block}
              opensPicture={block.picture !== null && blocks[index - 1]?.picture !== block.picture}
              start={start}
              end={end}
              scrollKey={block.startOffset <= start ? scrollKey : 0}
              word={block === current ? word : undefined}
              canPlay={Boolean(onChoose)}
            />
          ))}
        </div>
      </div>
      {!isFollowing && current && (
        <button
          type="button"
          onClick={() => setFollowing(true)}
          className="absolute bottom-4 left-1/2 h-10 -translate-x-1/2 cursor-pointer rounded-full bg-(--accent-9) px-4 text-sm font-medium whitespace-nowrap text-white shadow-lg"
        >
          {translate("viewer.follow")}
        </button>
      )}
    </>
  );
}

type EntryProps = Span & {
  editionId: string;
  block: TimedBlock;
  opensPicture: boolean;
  scrollKey: number;
  /** The word being spoken, if this is the current block. */
  word?: number;
  canPlay: boolean;
};

const Entry = memo(({ editionId, block, opensPicture, start, end, scrollKey, word, canPlay }: EntryProps) => {
  const [before, lit, after] = cut(block, { start, end });
  const isOnScreen = block.picture !== null;
  const clock = formatClock(block.startSeconds);

  /** A piece of the block's text that follows `earlier`, with the spoken word picked out. */
  function piece(text: string, earlier: string) {
    if (word === undefined || word < 0) return text;
    const [from = 0, to = 0] = block.wordTimes.slice(4 * word, 4 * word + 2);
    const [said, spoken, unsaid] = cut({ ...block, text, startOffset: Array.from(earlier).length }, { start: from, end: to });
    return (
      <>
        {said}
        {spoken && <span data-spoken className="text-(--accent-11) underline decoration-2 underline-offset-4">{spoken}</span>}
        {unsaid}
      </>
    );
  }

  return (
    <div
      data-position={block.position}
      aria-current={word !== undefined}
      className={`flex gap-2 rounded-lg pr-2 aria-[current=true]:bg-(--accent-2) ${isOnScreen && !opensPicture ? "" : "mt-2"}`}
    >
      <div className="w-14 shrink-0">
        {(!isOnScreen || opensPicture) && (
          <button
            type="button"
            disabled={!canPlay}
            aria-label={canPlay ? translate("viewer.playFrom", { time: clock }) : undefined}
            className="h-9 w-full rounded-lg text-xs text-(--gray-11) tabular-nums enabled:cursor-pointer enabled:font-medium enabled:text-(--accent-11) enabled:hover:bg-(--accent-3)"
          >
            {clock}
          </button>
        )}
      </div>
      <div className={`min-w-0 flex-1 ${isOnScreen ? "border-l-2 border-(--gray-6) pl-3 text-sm" : "py-1.5 text-[15px]"}`}>
        {opensPicture && (
          <div className="mb-1 flex items-center gap-2 pt-1 text-xs font-medium text-(--gray-11)">
            <img src={`/editions/${editionId}/pictures/${block.picture}`} alt="" loading="lazy" className="h-12 w-20 rounded object-cover ring-1 ring-(--gray-5)" />
            {translate("viewer.onScreen")}
          </div>
        )}
        {block.kind === "PICTURE" && <ModelWritten />}
        <p dir="auto" className="leading-relaxed wrap-anywhere">
          {piece(before, "")}
          <LitText text={lit && piece(lit, before)} scrollKey={scrollKey} />
          {piece(after, before + lit)}
        </p>
      </div>
    </div>
  );
});

function lastBegun(blocks: TimedBlock[], now: number, kind?: string): TimedBlock | undefined {
  return blocks.findLast((block) => block.startSeconds <= now + 0.05 && (!kind || block.kind === kind));
}

/** The last word whose first character (field 0) or first second (field 2) is not past `value`, or -1. */
function wordIndex({ wordTimes }: TimedBlock, field: 0 | 2, value: number): number {
  let index = -1;
  while ((wordTimes[4 * (index + 1) + field] ?? Infinity) <= value + 0.05) index++;
  return index;
}
