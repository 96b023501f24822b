// pdf.mjs must load before pdf_viewer.mjs, which finds it in a global.
import { AnnotationMode, GlobalWorkerOptions, getDocument } from "pdfjs-dist/legacy/build/pdf.mjs";
import workerUrl from "pdfjs-dist/legacy/build/pdf.worker.min.mjs?url";
import { EventBus, PDFViewer } from "pdfjs-dist/legacy/web/pdf_viewer.mjs";
import "pdfjs-dist/legacy/web/pdf_viewer.css";
import { useEffect, useRef, useState } from "react";

import { translate } from "../browser/i18n";
import { type Box, light, reveal } from "./lighting";
import "./pdf.css";

GlobalWorkerOptions.workerSrc = workerUrl;

const RESOURCES = {
  cMapUrl: "/vendor/pdfjs/cmaps/",
  iccUrl: "/vendor/pdfjs/iccs/",
  standardFontDataUrl: "/vendor/pdfjs/standard_fonts/",
  wasmUrl: "/vendor/pdfjs/wasm/",
};

type Props = {
  url: string;
  boxes: Box[];
  /** Changes whenever a citation is clicked, so that clicking the same one again scrolls back to it. */
  scrollKey: number;
};

export function PdfViewer({ url, boxes, scrollKey }: Props) {
  const container = useRef<HTMLDivElement>(null);
  const [viewer, setViewer] = useState<PDFViewer>();
  const [page, setPage] = useState(1);
  const [hasFailed, setFailed] = useState(false);

  useEffect(() => {
    const eventBus = new EventBus();
    const closing = new AbortController();
    const options = { eventBus, removePageBorders: true, annotationMode: AnnotationMode.ENABLE, abortSignal: closing.signal };
    const opened = new PDFViewer({ container: container.current!, ...options });
    eventBus.on("pagesinit", () => setViewer(opened));
    eventBus.on("pagechanging", ({ pageNumber }: { pageNumber: number }) => setPage(pageNumber));
    const loading = getDocument({ url, ...RESOURCES, disableAutoFetch: true, disableStream: true });
    loading.promise.then(
      (pdf) => closing.signal.aborted || opened.setDocument(pdf),
      () => closing.signal.aborted || setFailed(true),
    );
    return () => {
      closing.abort();
      setViewer(undefined);
      setPage(1);
      setFailed(false);
      opened.setDocument(null as never);
      void loading.destroy();
    };
  }, [url]);

  useEffect(() => {
    if (!viewer?.pdfDocument) return;
    const relight = () => light(viewer, boxes);
    viewer.eventBus.on("pagerendered", relight);
    // It reports once at the start, and then each new width is fitted again.
    let fittedWidth = 0;
    const resizes = new ResizeObserver(() => {
      const width = viewer.container.offsetWidth;
      if (width && width !== fittedWidth) void reveal(viewer, boxes).then(relight);
      fittedWidth = width;
    });
    resizes.observe(viewer.container);
    return () => {
      resizes.disconnect();
      viewer.eventBus.off("pagerendered", relight);
    };
  }, [viewer, scrollKey]);

  const button = "size-9 cursor-pointer rounded-full text-lg hover:bg-(--gray-4)";
  return (
    <div className="relative h-full bg-(--gray-3)">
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
        <p role="status" className="absolute inset-0 grid place-items-center p-8 text-center text-sm text-(--gray-11)">
          {translate(hasFailed ? "viewer.failed" : "viewer.loading")}
        </p>
      )}
    </div>
  );
}
