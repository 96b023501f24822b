import { useEffect, useState } from "react";
import { useSearchParams } from "react-router";

import { clientFor, type Fetched, useFetched } from "../items/api";
import type { Citation, OpenSource } from "../richtext/types";
import { isOver, type Run, useRun } from "../studio/api";
import operations from "./operations.graphql?raw";

export type Card = { id: string; front: string; back: string; dueAt: string | null; citations: Citation[] };
export type Line = { text: string; heading: number; backing: "QUOTED" | "CHECKED" | "UNSOURCED" | "OWN" | null; citation: Citation | null };
export type Material = { id: string; title: string; format: string | null; isAuthorsOnly: boolean; edition: { id: string } | null };
export type Corpus = { id: string; isNotebook: boolean; isLibrary?: boolean };
export type Place = { corpusId: string; materials: Material[]; onCite: OpenSource };

export const { call, mutate } = clientFor(operations);

export const studyAddress = ({ id, isNotebook, isLibrary }: Corpus, query: Record<string, string> = {}) => `/${isLibrary ? "libraries" : isNotebook ? "notebooks" : "courses"}/${id}/study?${new URLSearchParams(query)}`;

export const open = (onCite: OpenSource, { editionId, startOffset, endOffset }: Citation) => onCite(editionId!, startOffset!, endOffset!);

/** What is shown is named in the address, so that Back and reloading work. */
export function useShown() {
  const [address, setAddress] = useSearchParams();
  return [address, (query: Record<string, string>, replace = false) => setAddress(query, { replace })] as const;
}

/** Something that a run fills in. It is fetched again when that has ended. */
export function useMade<T extends { run?: Run | null }>(name: string, id: string): [Fetched<T>, Run | undefined] {
  const [fetched, [progress, finish]] = [useFetched(() => call<T>(name, { id }), [id]), useRun()];
  const run = fetched.value?.run && !isOver(fetched.value.run) ? fetched.value.run : undefined;
  useEffect(() => void (run && finish(run).then(fetched.reload, fetched.reload)), [run?.id]);
  return [fetched, run && (progress ?? { ...run, progress: 0 })];
}

/** Runs one thing at a time, and keeps its error. */
export function useAction() {
  const [{ isBusy, error }, set] = useState<{ isBusy?: boolean; error?: Error }>({});
  const act = (work: () => Promise<unknown>) => isBusy || (set({ isBusy: true }), void work().then(() => set({}), (thrown) => set({ error: thrown })));
  return { isBusy, error, act };
}
