import { useEffect, useRef, useState } from "react";

import { at, Board, PIN } from "../items/Board";
import { Plain } from "../items/Plain";
import type { Happening, Widget } from "./api";

const Mark = ({ citationId }: { citationId?: string }) => citationId && <button type="button" data-citation={citationId} />;

/** It counts as read once its end has been on the screen. */
export function Timeline({ events, onUsed }: { events: Happening[]; onUsed?: () => void }) {
  const list = useRef<HTMLOListElement>(null);
  useEffect(() => {
    const watcher = new IntersectionObserver(([last]) => last?.isIntersecting && onUsed?.());
    watcher.observe(list.current!.lastElementChild!);
    return () => watcher.disconnect();
  }, []);
  return (
    <ol ref={list} className="ml-2 flex flex-col gap-4 border-l-2 border-(--accent-6) py-1">
      {events.map((each) => (
        <li key={each.id} className="relative pl-5 before:absolute before:top-1.5 before:-left-[7px] before:size-3 before:rounded-full before:bg-(--accent-9)">
          {each.when && <p className="text-sm font-semibold text-(--accent-11)">{each.when}</p>}
          <Plain text={each.text} />
          <Mark {...each} />
        </li>
      ))}
    </ol>
  );
}

export function Diagram({ widget, url, onUsed }: { widget: Widget; url: string; onUsed: () => void }) {
  const [chosen, setChosen] = useState<string>();
  const { pins = [] } = widget;
  const choose = (id: string) => (setChosen(id), onUsed());
  return (
    <>
      <Board picture={widget.picture!} url={url}>
        {pins.map((pin, number) => (
          <button key={pin.id} type="button" aria-label={pin.label} aria-pressed={pin.id === chosen} onClick={() => choose(pin.id)} style={at(pin.x, pin.y)} className={`${PIN} cursor-pointer whitespace-nowrap aria-pressed:z-10`}>
            {number + 1}{pin.id === chosen && ` · ${pin.label}`}
          </button>
        ))}
      </Board>
      <ol className="grid gap-1 text-sm sm:grid-cols-2">
        {pins.map((pin, number) => (
          <li key={pin.id} onClick={() => choose(pin.id)} className={`rounded-lg p-2 ${pin.id === chosen ? "bg-(--accent-a3)" : ""}`}>
            <b className="font-semibold">{number + 1}. {pin.label}</b> <Plain text={pin.text ?? ""} />
            <Mark {...pin} />
          </li>
        ))}
      </ol>
    </>
  );
}
