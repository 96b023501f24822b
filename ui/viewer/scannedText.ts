import type { PDFViewer } from "pdfjs-dist/legacy/web/pdf_viewer.mjs";

import { fetchPage } from "./blocks";

const LAYER = "scanned-text";

/** Lays the words that OCR read, unseen, over a scanned page, so that they can be selected and copied. */
export async function layScannedText(viewer: PDFViewer, editionId: string, number: number): Promise<void> {
  const page: HTMLElement | undefined = viewer.getPageView(number - 1)?.div;
  if (!page || page.querySelector(`.${LAYER}`)) return;
  const blocks = await fetchPage(editionId, number).catch(() => []);
  if (page.querySelector(`.${LAYER}`)) return;
  const layer = Object.assign(document.createElement("div"), { className: LAYER });
  const ruler = document.createElement("canvas").getContext("2d")!;
  ruler.font = "100px sans-serif";
  const shape = page.clientWidth / page.clientHeight;
  for (const block of blocks) {
    const letters = Array.from(block.text);
    block.words.forEach(({ start, box }, index) => {
      if (box?.page !== number) return;
      const next = block.words[index + 1];
      const text = next ? letters.slice(start, next.start).join("") : `${letters.slice(start).join("")} `;
      const word = Object.assign(document.createElement("span"), { textContent: text });
      const height = box.bottom - box.top;
      const naturalWidth = (ruler.measureText(text.trimEnd()).width / 100) * height;
      word.style.cssText = `left: ${box.left * 100}%; top: ${box.top * 100}%; font-size: ${height * 100}cqh;
        transform: scaleX(${((box.right - box.left) * shape) / naturalWidth})`;
      layer.append(word);
    });
  }
  page.append(layer);
}
