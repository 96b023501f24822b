// Unsaved work lives outside React, so that it outlasts a change of lesson or page and is saved all the same.
import { useSyncExternalStore } from "react";

import type { ApiError } from "../browser/graphql";

const PAUSE_MS = 700;
const LONGEST_WAIT_MS = 5000;
const RETRY_MS = 3000;
const PASSING = ["OFFLINE", "UNAVAILABLE", "UNAUTHENTICATED", "INTERNAL"];

type Send<T> = (value: T, revision: number) => Promise<{ revision: number }>;

const savers = new Map<string, Saver<any>>();
const watchers = new Set<() => void>();
let changes = 0;
let queue: Promise<unknown> = Promise.resolve();
let queued = 0;

/** Saves one thing, a change at a time, each against the revision that its author saw. */
export class Saver<T> {
  unsaved: T | undefined;
  error: ApiError | undefined;
  private timer: ReturnType<typeof setTimeout> | undefined;
  private waitingSince = 0;
  private sending: Promise<void> | undefined;

  constructor(
    public revision: number,
    public send: Send<T>,
  ) {}

  /** It needs a decision: someone else has changed the thing, or the server won't take it. */
  get isStuck() {
    return !!this.error && !PASSING.includes(this.error.code);
  }

  get isConflict() {
    return this.error?.field === "revision";
  }

  change(value: T) {
    if (this.unsaved === undefined) this.waitingSince = Date.now();
    this.unsaved = value;
    if (this.error?.code === "INVALID") this.error = undefined; // this change may have mended it
    this.sendIn(Math.min(PAUSE_MS, this.waitingSince + LONGEST_WAIT_MS - Date.now()));
    announce();
  }

  /** Resolves to whether everything is saved. */
  async flush(): Promise<boolean> {
    clearTimeout(this.timer);
    do {
      if (this.unsaved === undefined || this.isStuck) break;
      await (this.sending ??= this.sendOnce(this.unsaved).finally(() => (this.sending = undefined)));
    } while (!this.error);
    return this.unsaved === undefined;
  }

  /** The author has seen this revision, and wants theirs saved over it. */
  overwrite(revision: number) {
    [this.revision, this.error] = [revision, undefined];
    announce();
    return this.flush();
  }

  discard() {
    this.unsaved = this.error = undefined;
    announce();
  }

  private sendIn(milliseconds: number) {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => void this.flush(), milliseconds);
  }

  private async sendOnce(value: T) {
    try {
      this.revision = (await this.send(value, this.revision)).revision;
      [this.error, this.waitingSince] = [undefined, Date.now()];
      if (this.unsaved === value) this.unsaved = undefined;
    } catch (error) {
      this.error = error as ApiError;
      if (!this.isStuck) this.sendIn(RETRY_MS);
    }
    announce();
  }
}

export function saverFor<T>(key: string, revision: number, send: Send<T>): Saver<T> {
  if (!savers.has(key)) savers.set(key, new Saver(revision, send));
  return Object.assign(savers.get(key)!, { send });
}

/** Changes to the structure reach the server in the order in which they were made. */
export function inTurn<T>(send: () => Promise<T>): Promise<T> {
  const sent = queue.then(send).finally(() => (queued--, announce()));
  queue = sent.catch(() => undefined);
  queued++;
  announce();
  return sent;
}

export const hasUnsaved = (key: string) => savers.get(key)?.unsaved !== undefined;

export async function saveEverything(): Promise<boolean> {
  await queue;
  return (await Promise.all([...savers.values()].map((saver) => saver.flush()))).every(Boolean);
}

/** Also draws the component again whenever a saver changes. */
export function useSaving(): "saved" | "saving" | "unsaved" {
  useSyncExternalStore(
    (watcher) => (watchers.add(watcher), () => watchers.delete(watcher)),
    () => changes,
  );
  const waiting = [...savers.values()].filter((saver) => saver.unsaved !== undefined);
  return waiting.some((saver) => saver.error) ? "unsaved" : waiting.length || queued ? "saving" : "saved";
}

function announce() {
  changes++;
  watchers.forEach((watcher) => watcher());
}

if (typeof window !== "undefined") {
  addEventListener("beforeunload", (event) => (queued > 0 || [...savers.keys()].some(hasUnsaved)) && event.preventDefault());
  document.addEventListener("visibilitychange", () => void saveEverything());
}
