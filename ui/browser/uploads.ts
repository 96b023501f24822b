// The queue lives outside React, so that it carries on, and is still shown, when the person changes page.
import { type DetailedError, Upload } from "tus-js-client";

import { translate } from "./i18n";

const AT_ONCE = 3;
const REQUEST_BYTES = 16 * 2 ** 20; // proxies limit a request's size
const RETRY_DELAYS_MS = [0, 1000, 3000, 10_000, 20_000];

export type Transfer = {
  key: number;
  file: File;
  destination: string;
  share: number;
  status: "waiting" | "sending" | "paused" | "broken";
  upload: Upload;
  giveUp: () => void;
};

let transfers: Transfer[] = [];
let lastKey = 0;
const watchers = new Set<() => void>();

export const currentTransfers = () => transfers;

export function watchTransfers(watcher: () => void): () => void {
  watchers.add(watcher);
  return () => watchers.delete(watcher);
}

/** Resolves to the file's id, or to "" if it is cancelled. Rejects with a sentence if the server refuses it. */
export function enqueue(file: File, destination: string): Promise<string> {
  const key = ++lastKey;
  return new Promise<string>((resolve, reject) => {
    const upload = new Upload(file, {
      endpoint: "/files/tus",
      metadata: { filename: file.name },
      chunkSize: REQUEST_BYTES,
      retryDelays: RETRY_DELAYS_MS,
      removeFingerprintOnSuccess: true,
      onProgress: (sent, total) => change(key, { share: sent / total }),
      onSuccess: () => resolve(upload.url!.split("/").pop()!),
      onError: (error) => {
        const sentence = refusalIn(error as DetailedError);
        if (sentence) reject(new Error(sentence));
        else change(key, { status: "broken" });
      },
    });
    // The same file, added again after the tab was closed, carries on where it stopped.
    const isNew = !transfers.some(({ file: other }) => other.name === file.name && other.size === file.size);
    const transfer: Transfer = { key, file, destination, share: 0, status: "paused", upload, giveUp: () => resolve("") };
    update([...transfers, transfer]);
    void upload
      .findPreviousUploads()
      .then(([previous]) => isNew && previous && upload.resumeFromPreviousUpload(previous))
      .finally(() => resume(transfer));
  }).finally(() => update(transfers.filter((each) => each.key !== key)));
}

export function pause({ key, upload }: Transfer): void {
  void upload.abort();
  change(key, { status: "paused" });
}

export function resume({ key }: Transfer): void {
  change(key, { status: "waiting" });
}

export function cancel({ upload, giveUp }: Transfer): void {
  upload.abort(true).catch(() => undefined); // what the server still has expires by itself
  giveUp();
}

function change(key: number, changes: Partial<Transfer>): void {
  update(transfers.map((each) => (each.key === key ? { ...each, ...changes } : each)));
}

function update(next: Transfer[]): void {
  let places = AT_ONCE - next.filter((each) => each.status === "sending").length;
  transfers = next.map((each) => {
    if (each.status !== "waiting" || places-- <= 0) return each;
    each.upload.start();
    return { ...each, status: "sending" };
  });
  if (transfers.length) window.addEventListener("beforeunload", warnOfLoss);
  else window.removeEventListener("beforeunload", warnOfLoss);
  watchers.forEach((watcher) => watcher());
}

function warnOfLoss(event: BeforeUnloadEvent): void {
  event.preventDefault();
}

/** The server's sentence, where trying again at once would not help. */
function refusalIn({ originalResponse: response }: DetailedError): string | undefined {
  if (!response || ![400, 401, 403, 413, 429].includes(response.getStatus())) return undefined;
  try {
    return JSON.parse(response.getBody()).errors[0].message;
  } catch {
    return translate("upload.failed");
  }
}

if (typeof window !== "undefined") {
  window.addEventListener("online", () => transfers.filter((each) => each.status === "broken").forEach(resume));
}
