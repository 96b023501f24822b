import { useState } from "react";
import { toast } from "sonner";

import { request, subscribe } from "../browser/graphql";
import { translate } from "../browser/i18n";
import { enqueue } from "../browser/uploads";
import type { Citation, ShownBlock, Stretch } from "../richtext/types";
import operations from "./operations.graphql?raw";
import { inTurn } from "./saving";

export type SourceChange = { before: Citation | null; after: Citation | null; diff: Stretch[] };
export type Block = ShownBlock & {
  revision: number;
  editedBy: string | null;
  update: { diff: Stretch[]; changes: SourceChange[] } | null;
};
export type Lesson = { id: string; title: string; objectives: string[]; revision: number; blocks: Block[] };
export type ListedLesson = { id: string; title: string; staleCount: number };
export type Module = { id: string; title: string; revision: number; lessons: ListedLesson[] };
export type Run = { id: string; kind: string; status: string; progress: number; stage: string | null; error: string | null };

export function call<T = { id: string }>(name: string, variables: object): Promise<T> {
  const send = () => request<T>(operations, name, variables);
  return /^(Add|Move|Delete|Restore|Rename)/.test(name) ? inTurn(send) : send();
}

export const mutate = <T = { id: string }>(name: string, input: object) => call<T>(name, { input });
export const follow = <T>(name: string, id: string, hear: (value: T) => void) => subscribe(operations, name, { id }, hear);

export const isOver = (run: Run) => run.status !== "QUEUED" && run.status !== "RUNNING";

/** The run that is being followed, and a function that follows one to its end and throws if it fails. */
export function useRun() {
  const [run, setRun] = useState<Run>();
  const finish = ({ id }: { id: string }) =>
    new Promise<void>((resolve, reject) => {
      follow<Run>("RunStateUpdated", id, (now) => {
        setRun(isOver(now) ? undefined : now);
        if (now.status === "SUCCEEDED") resolve();
        else if (isOver(now)) reject(new Error(now.error ?? translate("run.cancelled")));
      });
    });
  return [run, finish] as const;
}

export function complain(error: Error): undefined {
  toast.error(error.message);
}

export function offerUndo(message: string, undo: () => Promise<unknown>, id?: string): void {
  toast(message, { id, duration: 12_000, action: { label: translate("studio.undo"), onClick: () => void undo().catch(complain) } });
}

export function chooseFile(accept: string): Promise<File | undefined> {
  return new Promise((resolve) => {
    const input = Object.assign(document.createElement("input"), { type: "file", accept });
    input.onchange = input.oncancel = () => resolve(input.files?.[0]);
    input.click();
  });
}

/** Undefined if it was refused, which the person is told. */
export async function attach(courseId: string, file: File, use: "IMAGE" | "VIDEO" | "FILE") {
  const notice = toast.loading(translate("studio.uploading", { name: file.name }));
  try {
    const fileId = await enqueue(file, "");
    return fileId ? await mutate<{ id: string; name: string }>("AddAttachment", { courseId, fileId, use }) : undefined;
  } catch (error) {
    return complain(error as Error);
  } finally {
    toast.dismiss(notice);
  }
}
