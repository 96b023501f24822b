import { type KeyboardEvent, useEffect, useRef } from "react";

import { translate } from "../browser/i18n";
import { PageNotes, notesAmong } from "./PageNotes";
import { Status } from "./Status";
import { fetchPage } from "./blocks";
import { useLoaded } from "./useLoaded";
import { type PdfProps, usePdf } from "./usePdf";

const STEPS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1 };

/** One slide at a time, over a strip of them all and its speaker notes. */
export function SlideViewer(props: PdfProps) {
  const { editionId } = props;
  const { container, viewer, page, hasFailed } = usePdf(props, true);
  const blocks = useLoaded(`${editionId} ${page}`, () => fetchPage(editionId, page));
  const notes = notesAmong(blocks ?? [], props);
  const count = viewer?.pagesCount ?? 0;
  const strip = useRef<HTMLDivElement>(null);

  useEffect(() => {
    const shown = strip.current?.children[page - 1] as HTMLElement | undefined;
    if (shown) strip.current!.scrollLeft = shown.offsetLeft - (strip.current!.clientWidth - shown.clientWidth) / 2;
  }, [page, count]);

  function show(number: number) {
    if (viewer && number >= 1 && number <= count) viewer.currentPageNumber = number;
  }

  function onKeyDown(event: KeyboardEvent) {
    const step = STEPS[event.key];
    if (!step || event.altKey || event.shiftKey) return;
    event.preventDefault();
    show(page + step);
  }

  const step = "size-10 cursor-pointer rounded-lg text-xl hover:bg-(--gray-a3) aria-disabled:opacity-30";
  return (
    <div className="flex h-full flex-col" onKeyDown={onKeyDown}>
      <div className="one-at-a-time relative aspect-[4/3] max-h-[52%] w-full shrink-0 bg-(--gray-3)">
        <div ref={container} tabIndex={0} role="document" className="absolute inset-2 overflow-hidden">
          <div className="pdfViewer" />
        </div>
        {!viewer && <Status hasFailed={hasFailed} />}
      </div>
      <div ref={strip} className="relative flex h-16 shrink-0 gap-2 overflow-x-auto bg-(--gray-3) px-2 py-1.5 [scrollbar-width:thin]">
        {Array.from({ length: count }, (_, index) => (
          <button
            key={index}
            type="button"
            tabIndex={index + 1 === page ? 0 : -1}
            aria-label={translate("viewer.slide", { page: index + 1, pages: count })}
            aria-current={index + 1 === page}
            onClick={() => show(index + 1)}
            className="w-18 shrink-0 cursor-pointer overflow-hidden rounded bg-white ring-1 ring-(--gray-6) aria-[current=true]:ring-2 aria-[current=true]:ring-(--accent-9)"
          >
            <img src={`/editions/${editionId}/pictures/${index + 1}`} alt="" loading="lazy" className="size-full object-contain" />
          </button>
        ))}
      </div>
      <div className="flex shrink-0 items-center border-y border-(--gray-4) pr-1 pl-4 text-sm">
        <h3 className="min-w-0 flex-1 truncate font-medium">{translate("viewer.notes")}</h3>
        <button type="button" className={step} aria-disabled={page <= 1} aria-label={translate("viewer.previous")} onClick={() => show(page - 1)}>
          ‹
        </button>
        <span role="status" className="text-(--gray-11) tabular-nums">
          {count > 0 && translate("viewer.slide", { page, pages: count })}
        </span>
        <button type="button" className={step} aria-disabled={page >= count} aria-label={translate("viewer.next")} onClick={() => show(page + 1)}>
          ›
        </button>
      </div>
      <div key={page} tabIndex={0} className="relative min-h-0 flex-1 overflow-y-auto -outline-offset-2">
        <div className="mx-auto flex max-w-3xl flex-col gap-3 p-4">
          <PageNotes notes={notes} cited={props} scrollKey={props.scrollKey} />
          {blocks && !notes.length && <p className="text-sm text-(--gray-11)">{translate("viewer.noNotes")}</p>}
        </div>
        {blocks === null && <Status hasFailed />}
      </div>
    </div>
  );
}
