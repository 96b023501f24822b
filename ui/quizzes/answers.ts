// An attempt's answers on their way to the server. Until it has one, the browser's storage does, so a reload loses none.
import type { ApiError } from "../browser/graphql";
import { mutate } from "../items/api";
import type { Item, Response } from "../items/types";
import { newId } from "../studio/fields";

const TYPING_PAUSE_MS = 600;
const LONGEST_WAIT_MS = 3000;
const RETRY_MS = 2000;
const REFUSALS = ["INVALID", "CONFLICT", "NOT_FOUND", "FORBIDDEN"];

type Unsent = { response: Response; replaces: number; sender: string };
export type Held = Pick<Item, "questionId" | "response" | "answerNumber" | "fileName">;

export class Answers {
  readonly refused = new Map<string, ApiError>();
  readonly held = new Map<string, Held>();
  isOffline = false;
  private unsent = new Map<string, Unsent>();
  private sender = newId();
  private sending: Promise<void> | undefined;
  private timer: ReturnType<typeof setTimeout> | undefined;
  private waitingSince = 0;

  constructor(
    private attemptId: string,
    items: Held[],
    private announce: () => void,
  ) {
    for (const item of items) {
      this.held.set(item.questionId, item);
      const kept = attempt(() => localStorage.getItem(this.key(item.questionId)));
      if (kept) this.unsent.set(item.questionId, JSON.parse(kept));
    }
  }

  get status() {
    return !this.unsent.size ? "saved" : this.isOffline || this.refused.size ? "unsaved" : "saving";
  }

  of(questionId: string): Response {
    return (this.unsent.get(questionId) ?? this.held.get(questionId)!).response;
  }

  change(questionId: string, response: Response, isTyped = false) {
    if (!this.unsent.size) this.waitingSince = Date.now();
    const earlier = this.unsent.get(questionId) ?? { replaces: this.held.get(questionId)!.answerNumber, sender: this.sender };
    this.keep(questionId, { ...earlier, response });
    if (this.refused.get(questionId)?.field !== "replaces") this.refused.delete(questionId);
    this.sendIn(isTyped ? Math.min(TYPING_PAUSE_MS, this.waitingSince + LONGEST_WAIT_MS - Date.now()) : 0);
    this.announce();
  }

  /** What the server has, which another tab may have sent. */
  hear(items: Held[]) {
    for (const item of items) {
      const known = this.held.get(item.questionId)!;
      // Our own words stay as they were typed, though the server has tidied them.
      if (item.answerNumber >= known.answerNumber) this.held.set(item.questionId, item.answerNumber > known.answerNumber ? item : { ...known, fileName: item.fileName });
    }
    this.announce();
  }

  /** Ends a refusal: by sending this tab's answer over the other's, or by giving it up. */
  settle(questionId: string, keepsOwn: boolean) {
    const own = this.unsent.get(questionId);
    this.keep(questionId, own && keepsOwn ? { ...own, replaces: this.held.get(questionId)!.answerNumber } : undefined);
    this.refused.delete(questionId);
    this.sendIn(0);
    this.announce();
  }

  flush(): Promise<void> {
    clearTimeout(this.timer);
    return (this.sending ??= this.sendAll().finally(() => (this.sending = undefined)));
  }

  /** Returns what the server has. An attempt that was already over took nothing more. */
  async submit(): Promise<Held[]> {
    await this.flush();
    if (this.isOffline && this.unsent.size) await this.flush();
    const answers = this.sendable().map(([questionId, own]) => ({ questionId, ...own }));
    return (await mutate<{ items: Held[] }>("SubmitAttempt", { attemptId: this.attemptId, answers })).items;
  }

  /** Returns the answers that never reached the finished attempt. */
  forget(final: Held[]): [string, Response][] {
    const lost: [string, Response][] = [];
    for (const { questionId, answerNumber, response } of final) {
      const own = this.unsent.get(questionId);
      const isMissing = own && (this.refused.has(questionId) || answerNumber <= own.replaces);
      if (isMissing && JSON.stringify(own.response) !== JSON.stringify(response)) lost.push([questionId, own.response]);
      this.keep(questionId, undefined);
    }
    clearTimeout(this.timer);
    return lost;
  }

  private sendable() {
    return [...this.unsent].filter(([questionId]) => !this.refused.has(questionId));
  }

  private async sendAll() {
    for (let next; (next = this.sendable()[0]); this.announce()) {
      const [questionId, own] = next;
      try {
        const { number } = await mutate<{ number: number }>("SaveAnswer", { attemptId: this.attemptId, questionId, ...own });
        const newer = this.unsent.get(questionId);
        const known = this.held.get(questionId)!;
        if (number >= known.answerNumber) this.held.set(questionId, { ...known, response: own.response, answerNumber: number });
        this.keep(questionId, newer && newer !== own ? { ...newer, replaces: number } : undefined);
        [this.isOffline, this.waitingSince] = [false, Date.now()];
      } catch (error) {
        if (REFUSALS.includes((error as ApiError).code)) this.refused.set(questionId, error as ApiError);
        else return (this.isOffline = true), this.sendIn(RETRY_MS), this.announce();
      }
    }
  }

  private sendIn(milliseconds: number) {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => void this.flush(), milliseconds);
  }

  private keep(questionId: string, own: Unsent | undefined) {
    if (own) this.unsent.set(questionId, own);
    else this.unsent.delete(questionId);
    attempt(() => (own ? localStorage.setItem(this.key(questionId), JSON.stringify(own)) : localStorage.removeItem(this.key(questionId))));
  }

  private key(questionId: string) {
    return `coursewright-answer ${this.attemptId} ${questionId}`;
  }
}

/** Storage may be full or forbidden, and answers are then only kept in the page. */
function attempt<T>(use: () => T): T | undefined {
  try {
    return use();
  } catch {
    return undefined;
  }
}
