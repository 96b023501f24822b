import { translate } from "../browser/i18n";
import { PageNotes, notesAmong } from "./PageNotes";
import { Status } from "./Status";
import { fetchPage } from "./blocks";
import { useLoaded } from "./useLoaded";
import { type PdfProps, usePdf } from "./usePdf";

export function PdfViewer(props: PdfProps & { isPicture: boolean }) {
  const { container, viewer, page, hasFailed } = usePdf(props, false);
  const wantsNotes = props.isPicture || (props.page > 0 && !props.boxes.length);
  const blocks = useLoaded(`${props.editionId} ${wantsNotes && props.page}`, async () =>
    wantsNotes ? fetchPage(props.editionId, props.page || 1) : [],
  );
  const notes = notesAmong(blocks ?? [], props);

  const button = "size-9 cursor-pointer rounded-full text-lg hover:bg-(--gray-4)";
  return (
    <div className="flex h-full flex-col">
      <div className="relative min-h-0 flex-1 bg-(--gray-3)">
        <div ref={container} tabIndex={0} role="document" className="absolute inset-0 overflow-auto -outline-offset-2">
          <div className="pdfViewer" />
        </div>
        {viewer ? (
          <div className="absolute bottom-4 left-1/2 z-10 flex -translate-x-1/2 items-center gap-1 rounded-full border border-(--gray-6) bg-(--color-panel-solid) p-1 text-sm whitespace-nowrap shadow-lg">
            <button type="button" className={button} aria-label={translate("viewer.zoomOut")} onClick={() => viewer.decreaseScale({ steps: 2 })}>
              −
            </button>
            <span className="px-1 tabular-nums">{translate("viewer.page", { page, pages: viewer.pagesCount })}</span>
            <button type="button" className={button} aria-label={translate("viewer.zoomIn")} onClick={() => viewer.increaseScale({ steps: 2 })}>
              +
            </button>
          </div>
        ) : (
          <Status hasFailed={hasFailed} />
        )}
      </div>
      {notes.length > 0 && (
        <div tabIndex={0} className="flex max-h-[35%] flex-col gap-3 overflow-y-auto border-t border-(--gray-4) p-4">
          <PageNotes notes={notes} cited={props} scrollKey={props.scrollKey} />
        </div>
      )}
    </div>
  );
}
