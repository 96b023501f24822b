import { Crosshair } from "lucide-react";
import { type KeyboardEvent, useId, useState } from "react";

import { translate } from "../browser/i18n";
import { MUTED } from "../studio/parts";
import { at, Board, over, PIN, pointOf, within } from "./Board";
import { PairMenu, paired } from "./choosing";
import { bare, Plain } from "./Plain";
import type { Area, Controls } from "./types";
import { Verdict } from "./Verdict";

const STEPS: Record<string, [number, number]> = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const middleOf = (area: Area): [number, number] => [within(area.x + area.width / 2), within(area.y + area.height / 2)];

export function Hotspot({ view, response, onChange, solution, fileUrl, labelledBy }: Controls) {
  const hintId = useId();
  const { point } = response;
  const isFree = !!onChange && !view.spots!.length;
  function nudge(event: KeyboardEvent) {
    const [step, size, [x, y]] = [STEPS[event.key], event.shiftKey ? 0.01 : 0.05, point ?? [0.5, 0.5]];
    if (!step && event.key !== " " && event.key !== "Enter") return;
    event.preventDefault();
    onChange!({ point: [within(x + (step?.[0] ?? 0) * size), within(y + (step?.[1] ?? 0) * size)] });
  }
  const free = { role: "application", tabIndex: 0, "aria-describedby": hintId, onKeyDown: nudge, className: "cursor-crosshair" };
  return (
    <>
      <Board picture={view.picture!} url={fileUrl(view.picture!.attachmentId)} aria-labelledby={labelledBy} role="group" {...(isFree && free)} onClick={(event) => isFree && onChange({ point: pointOf(event) })}>
        {view.spots!.map((spot, number) => (
          <button key={number} type="button" disabled={!onChange} aria-label={spot.text} title={spot.text} aria-pressed={String(point) === String(middleOf(spot))} onClick={() => onChange!({ point: middleOf(spot) })} style={over(spot)} className="absolute border-2 border-dashed border-(--accent-9) enabled:cursor-pointer enabled:hover:bg-(--accent-a4) aria-pressed:border-solid aria-pressed:bg-(--accent-a5)" />
        ))}
        {solution?.spots?.map((spot, number) => <span key={number} style={over(spot)} className="absolute border-3 border-(--green-9) bg-(--green-a4)" />)}
        {point && <span style={at(...point)} className={`${PIN} pointer-events-none`}><Crosshair size={14} /></span>}
      </Board>
      {isFree && (
        <p id={hintId} role="status" className={MUTED}>
          {point
            ? translate("item.pointed", { x: Math.round(point[0] * 100), y: Math.round(point[1] * 100) })
            : translate("item.pointHow")}
        </p>
      )}
    </>
  );
}

/** A label is dragged, or tapped and then its place, or chosen in the menus below. */
export function DragLabel(controls: Controls) {
  const { view, response, onChange, solution, fileUrl, labelledBy } = controls;
  const [held, setHeld] = useState<string>();
  const id = useId();
  const placed = (slotId: string) => view.options!.find((each) => each.id === response.pairs?.[slotId]);
  function drop(slotId: string) {
    if (held) onChange?.(paired(response, slotId, held));
    else document.getElementById(id + slotId)?.focus();
    setHeld(undefined);
  }
  return (
    <div role="group" aria-labelledby={labelledBy} className="flex flex-col gap-3">
      <Board picture={view.picture!} url={fileUrl(view.picture!.attachmentId)}>
        {view.slots!.map((slot, number) => (
          <span key={slot.id} aria-hidden data-place={number + 1} style={at(slot.x, slot.y)} onClick={() => drop(slot.id)} onDragOver={(event) => event.preventDefault()} onDrop={(event) => (event.preventDefault(), drop(slot.id))} className={`${PIN} max-w-[40%] ${onChange ? "cursor-pointer" : ""} ${held ? "ring-4 ring-(--accent-a6)" : ""}`}>
            <span className="max-w-full truncate">{number + 1}{placed(slot.id) && ` · ${bare(placed(slot.id)!.text)}`}</span>
          </span>
        ))}
      </Board>
      {onChange && (
        <div aria-hidden className="flex flex-wrap gap-2">
          {view.options!.map((each) => (
            <span key={each.id} draggable onDragStart={({ dataTransfer }) => (dataTransfer.setData("text/plain", each.text), setHeld(each.id))} onDragEnd={() => setHeld(undefined)} onClick={() => setHeld(held === each.id ? undefined : each.id)} className={`cursor-grab rounded-full border px-3 py-1.5 text-sm ${held === each.id ? "border-(--accent-9) bg-(--accent-4)" : "border-(--gray-7) bg-(--gray-2)"}`}>
              <Plain text={each.text} />
            </span>
          ))}
        </div>
      )}
      <div className="grid gap-2 sm:grid-cols-2">
        {view.slots!.map((slot, number) => (
          <div key={slot.id} className="flex flex-col gap-1">
            <label htmlFor={id + slot.id} className={MUTED}>{translate("item.place", { number: number + 1 })}{slot.text && `: ${slot.text}`}</label>
            <span className="flex items-center gap-2">
              <PairMenu {...controls} id={id + slot.id} slotId={slot.id} options={view.options!} className="w-full min-w-0" />
              <Verdict share={solution?.parts?.[slot.id]} />
            </span>
          </div>
        ))}
      </div>
    </div>
  );
}
