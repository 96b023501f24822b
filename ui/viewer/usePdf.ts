// pdf.mjs must load before pdf_viewer.mjs, which finds it in a global.
import { AnnotationMode, GlobalWorkerOptions, getDocument } from "pdfjs-dist/legacy/build/pdf.mjs";
import workerUrl from "pdfjs-dist/legacy/build/pdf.worker.min.mjs?url";
import { EventBus, PDFViewer, ScrollMode } from "pdfjs-dist/legacy/web/pdf_viewer.mjs";
import "pdfjs-dist/legacy/web/pdf_viewer.css";
import { useEffect, useRef, useState } from "react";

import type { Box } from "./blocks";
import { light, reveal } from "./lighting";
import "./pdf.css";
import { layScannedText } from "./scannedText";

GlobalWorkerOptions.workerSrc = workerUrl;

const LOADING = {
  cMapUrl: "/vendor/pdfjs/cmaps/",
  iccUrl: "/vendor/pdfjs/iccs/",
  standardFontDataUrl: "/vendor/pdfjs/standard_fonts/",
  wasmUrl: "/vendor/pdfjs/wasm/",
  disableAutoFetch: true,
  disableStream: true,
  rangeChunkSize: 2 ** 18,
};

export type PdfProps = {
  editionId: string;
  ocrPages: number[];
  /** The cited page, or 0. */
  page: number;
  boxes: Box[];
  start: number;
  end: number;
  /** Changes whenever a citation is clicked, so that clicking the same one again scrolls back to it. */
  scrollKey: number;
};

/** Shows an edition's pages in `container`, with the cited words lit: all in a column, or one at a time. */
export function usePdf({ editionId, ocrPages, page: citedPage, boxes, scrollKey }: PdfProps, isOneAtATime: boolean) {
  const container = useRef<HTMLDivElement>(null);
  const [viewer, setViewer] = useState<PDFViewer>();
  const [page, setPage] = useState(1);
  const [hasFailed, setFailed] = useState(false);

  useEffect(() => {
    const eventBus = new EventBus();
    const closing = new AbortController();
    const options = { eventBus, removePageBorders: true, annotationMode: AnnotationMode.ENABLE, abortSignal: closing.signal };
    const opened = new PDFViewer({ container: container.current!, ...options });
    eventBus.on("pagesinit", () => {
      if (isOneAtATime) opened.scrollMode = ScrollMode.PAGE;
      setViewer(opened);
    });
    eventBus.on("pagechanging", ({ pageNumber }: { pageNumber: number }) => setPage(pageNumber));
    eventBus.on("pagerendered", ({ pageNumber }: { pageNumber: number }) => {
      if (ocrPages.includes(pageNumber)) void layScannedText(opened, editionId, pageNumber);
    });
    const loading = getDocument({ url: `/editions/${editionId}/view`, ...LOADING });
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
  }, [editionId]);

  useEffect(() => {
    if (!viewer?.pdfDocument) return;
    const relight = () => light(viewer, boxes);
    viewer.eventBus.on("pagerendered", relight);
    if (citedPage && citedPage <= viewer.pagesCount) viewer.currentPageNumber = citedPage;
    // It reports once at the start, and then each new width is fitted again.
    let fittedWidth = 0;
    const resizes = new ResizeObserver(() => {
      const width = viewer.container.offsetWidth;
      if (isOneAtATime) viewer.currentScaleValue = "page-fit";
      else if (width && width !== fittedWidth) void reveal(viewer, boxes).then(relight);
      fittedWidth = width;
      relight();
    });
    resizes.observe(viewer.container);
    return () => {
      resizes.disconnect();
      viewer.eventBus.off("pagerendered", relight);
    };
  }, [viewer, scrollKey]);

  return { container, viewer, page, hasFailed };
}
