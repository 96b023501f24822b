import type { PDFViewer } from "pdfjs-dist/legacy/web/pdf_viewer.mjs";

import type { Box } from "./blocks";

const LIT = "lit-words";
const READABLE_SCALE = 0.9;

/** pdf.js empties a page whenever it draws it again, so this is called after each drawing. */
export function light(viewer: PDFViewer, boxes: Box[]): void {
  viewer.container.querySelectorAll(`.${LIT}`).forEach((old) => old.remove());
  for (const box of boxes) {
    const lit = Object.assign(document.createElement("div"), { className: LIT });
    lit.style.inset = [box.top, 1 - box.right, 1 - box.bottom, box.left].map((share) => `${share * 100}%`).join(" ");
    viewer.getPageView(box.page - 1)?.div.append(lit);
  }
}

/** Fit the page's width, or only the cited column's where the whole page would be too small to read. */
export async function reveal(viewer: PDFViewer, boxes: Box[]): Promise<void> {
  viewer.currentScaleValue = "page-width";
  const first = boxes[0];
  if (!first) return;
  // Until a page is loaded it has the first page's size, which would put the scroll in the wrong place.
  const view = viewer.getPageView(first.page - 1);
  if (!view) return;
  if (!view.pdfPage) view.setPdfPage(await viewer.pdfDocument?.getPage(first.page));

  const column = boxes.filter((box) => box.page === first.page && box.top >= first.top && box.left < first.right);
  const left = Math.min(...column.map((box) => box.left));
  const right = Math.max(...column.map((box) => box.right));
  if (viewer.currentScale < READABLE_SCALE * 0.7) {
    viewer.currentScale = Math.min(READABLE_SCALE, viewer.currentScale / Math.min(1, right - left + 0.05));
  }
  const { container } = viewer;
  const page: HTMLElement = view.div;
  container.scrollTo({
    top: page.offsetTop + first.top * page.clientHeight - container.clientHeight / 3,
    left: page.offsetLeft + ((left + right) / 2) * page.clientWidth - container.clientWidth / 2,
  });
}
