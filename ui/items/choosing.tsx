import { arrayMove } from "@dnd-kit/sortable";
import { Button } from "@radix-ui/themes";
import { ArrowDown, ArrowUp } from "lucide-react";
import { useId, useState } from "react";

import { translate } from "../browser/i18n";
import { INPUT } from "../studio/fields";
import { MUTED, Tool } from "../studio/parts";
import { SortableItem, SortableList } from "../studio/Sortable";
import { bare, Plain } from "./Plain";
import type { Controls, Part } from "./types";
import { Verdict } from "./Verdict";

const ROW = "flex min-h-11 items-center gap-3 rounded-lg border border-(--gray-6) px-3 py-2";

export function Choices({ view, response, onChange, solution, labelledBy }: Controls) {
  const name = useId();
  const isSeveral = view.kind === "MULTIPLE_CHOICE";
  const options = view.options ?? [{ id: "true", text: translate("item.true") }, { id: "false", text: translate("item.false") }];
  const picked = ({ optionIds, isTrue }: Controls["response"]) => (view.options ? (optionIds ?? []) : [String(isTrue)]);
  const [chosen, right] = [picked(response), solution?.key && picked(solution.key)];
  function choose(id: string) {
    if (!view.options) return onChange?.({ isTrue: id === "true" });
    onChange?.({ optionIds: !isSeveral ? [id] : chosen.includes(id) ? chosen.filter((each) => each !== id) : [...chosen, id] });
  }
  const shareOf = (id: string) => (right?.includes(id) ? 1 : isSeveral || !solution?.points ? 0 : 0.5);
  return (
    <div role={isSeveral ? "group" : "radiogroup"} aria-labelledby={labelledBy} className="flex flex-col gap-2">
      {isSeveral && !view.prompt.includes(translate("item.several")) && <p className={MUTED}>{translate("item.several")}</p>}
      {options.map(({ id, text }) => (
        <label key={id} className={`${ROW} has-checked:border-(--accent-8) has-checked:bg-(--accent-a2) has-focus-visible:outline-2 has-focus-visible:outline-(--accent-9) ${onChange ? "cursor-pointer hover:bg-(--gray-a2)" : ""}`}>
          <input type={isSeveral ? "checkbox" : "radio"} name={name} checked={chosen.includes(id)} disabled={!onChange} onChange={() => choose(id)} className="size-4 shrink-0 accent-(--accent-9) outline-none" />
          <span className="min-w-0 flex-1"><Plain text={text} /></span>
          {right && chosen.includes(id) && <Verdict share={shareOf(id)} />}
        </label>
      ))}
    </div>
  );
}

export function Ordering({ view, response, onChange, solution, labelledBy }: Controls) {
  const [news, setNews] = useState("");
  const ids = response.optionIds?.length ? response.optionIds : view.options!.map(({ id }) => id);
  const textOf = (id: string) => view.options!.find((each) => each.id === id)?.text ?? "";
  function move(from: number, to: number, button?: HTMLElement) {
    if (to < 0 || to >= ids.length) return;
    onChange?.({ optionIds: arrayMove(ids, from, to) });
    setNews(translate("sort.place", { place: to + 1, total: ids.length }));
    requestAnimationFrame(() => button?.focus()); // a node that is moved in the page loses the focus
  }
  return (
    <div role="group" aria-labelledby={labelledBy} className="flex flex-col gap-2">
      <SortableList ids={ids} onMove={move}>
        {ids.map((id, at) => (
          <SortableItem key={id} id={id} name={bare(textOf(id))} className={`${ROW} gap-1.5! py-1!`}>
            {(handle) => (
              <>
                {onChange && handle}
                <span className="w-5 shrink-0 text-sm text-(--gray-11) tabular-nums">{at + 1}.</span>
                <span className="min-w-0 flex-1"><Plain text={textOf(id)} /></span>
                <Verdict share={solution?.parts?.[id]} />
                {onChange && <Tool icon={ArrowUp} label={`${translate("sort.up")}: ${bare(textOf(id))}`} aria-disabled={!at} className="aria-disabled:opacity-30" onClick={(event) => move(at, at - 1, event.currentTarget)} />}
                {onChange && <Tool icon={ArrowDown} label={`${translate("sort.down")}: ${bare(textOf(id))}`} aria-disabled={at === ids.length - 1} className="aria-disabled:opacity-30" onClick={(event) => move(at, at + 1, event.currentTarget)} />}
              </>
            )}
          </SortableItem>
        ))}
      </SortableList>
      <span role="status" className="sr-only">{news}</span>
      {onChange && !response.optionIds?.length && (
        <div><Button type="button" variant="soft" color="gray" onClick={() => onChange({ optionIds: ids })}>{translate("item.keepOrder")}</Button></div>
      )}
    </div>
  );
}

export function Matching(controls: Controls) {
  const { view, solution, labelledBy } = controls;
  const id = useId();
  return (
    <div role="group" aria-labelledby={labelledBy} className="flex flex-col gap-2">
      {view.slots!.map((slot) => (
        <div key={slot.id} className={`${ROW} flex-wrap gap-y-1.5`}>
          <label htmlFor={id + slot.id} className="min-w-0 flex-1 basis-48"><Plain text={slot.text} /></label>
          <span className="flex min-w-0 flex-1 basis-48 items-center gap-2">
            <PairMenu {...controls} id={id + slot.id} slotId={slot.id} options={view.options!} className="w-full min-w-0" />
            <Verdict share={solution?.parts?.[slot.id]} />
          </span>
        </div>
      ))}
    </div>
  );
}

type MenuProps = Controls & { slotId: string; options: Part[]; id?: string; label?: string; className?: string };

export function PairMenu({ response, onChange, slotId, options, id, label, className }: MenuProps) {
  return (
    <select id={id} aria-label={label} disabled={!onChange} value={response.pairs?.[slotId] ?? ""} onChange={({ target }) => onChange?.(paired(response, slotId, target.value))} className={`${INPUT} ${className}`}>
      <option value="">{onChange ? translate("item.choose") : "—"}</option>
      {options.map((each) => <option key={each.id} value={each.id}>{bare(each.text)}</option>)}
    </select>
  );
}

export function paired({ pairs }: Controls["response"], slotId: string, value: string) {
  return { pairs: Object.fromEntries(Object.entries({ ...pairs, [slotId]: value }).filter(([, each]) => each)) };
}
