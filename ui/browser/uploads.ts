// The queue lives outside React, so that it carries on, and is still shown, when the person changes page.
import { translate } from "./i18n";

export type Transfer = { file: File; destination: string; share: number };

let transfers: Transfer[] = [];
let lastInLine: Promise<unknown> = Promise.resolve();
const watchers = new Set<() => void>();

export const currentTransfers = () => transfers;

export function watchTransfers(watcher: () => void): () => void {
  watchers.add(watcher);
  return () => watchers.delete(watcher);
}

/** Resolves to the file's id, or rejects with a sentence. Files are sent one at a time. */
export function enqueue(file: File, destination: string): Promise<string> {
  update([...transfers, { file, destination, share: 0 }]);
  const onProgress = (share: number) => update(transfers.map((each) => (each.file === file ? { ...each, share } : each)));
  const sent = lastInLine
    .then(() => send(file, onProgress))
    .finally(() => update(transfers.filter((each) => each.file !== file)));
  lastInLine = sent.catch(() => undefined);
  return sent;
}

function update(next: Transfer[]): void {
  transfers = next;
  if (transfers.length) window.addEventListener("beforeunload", warnOfLoss);
  else window.removeEventListener("beforeunload", warnOfLoss);
  watchers.forEach((watcher) => watcher());
}

function warnOfLoss(event: BeforeUnloadEvent): void {
  event.preventDefault();
}

/** XMLHttpRequest, because fetch reports no upload progress. */
function send(file: File, onProgress: (share: number) => void): Promise<string> {
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.open("POST", "/files");
    request.responseType = "json";
    request.upload.onprogress = (event) => onProgress(event.loaded / event.total);
    request.onerror = () => reject(new Error(translate("upload.failed")));
    request.onload = () =>
      request.status === 201
        ? resolve(request.response.id)
        : reject(new Error(request.response?.errors?.[0]?.message ?? translate("upload.failed")));
    const form = new FormData();
    form.append("file", file);
    request.send(form);
  });
}
