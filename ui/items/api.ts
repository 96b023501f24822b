import { useCallback, useEffect, useRef, useState } from "react";

import { type ApiError, request, subscribe } from "../browser/graphql";
import operations from "./operations.graphql?raw";

/** A client for a folder's own operations, which may use these ones' fragments. */
export function clientFor(own: string) {
  const document = operations + own;
  const call = <T = { id: string }>(name: string, variables: object) => request<T>(document, name, variables);
  return {
    call,
    mutate: <T = { id: string }>(name: string, input: object) => call<T>(name, { input }),
    follow: <T>(name: string, id: string, hear: (value: T) => void) => subscribe(document, name, { id }, hear),
  };
}

export const { call, mutate, follow } = clientFor("");

export type Fetched<T> = { value?: T; error?: ApiError; reload: () => Promise<void> };

/** The last value stays while the next is on its way, and a reply that has been overtaken is dropped. */
export function useFetched<T>(fetch: () => Promise<T>, keys: unknown[], pauseMs = 0): Fetched<T> {
  const [state, setState] = useState<{ value?: T; error?: ApiError }>({});
  const latest = useRef(0);
  const reload = useCallback(async () => {
    const number = ++latest.current;
    try {
      const value = await fetch();
      if (number === latest.current) setState({ value });
    } catch (error) {
      if (number === latest.current) setState((old) => ({ ...old, error: error as ApiError }));
    }
  }, keys);
  useEffect(() => {
    const timer = setTimeout(reload, latest.current ? pauseMs : 0);
    return () => clearTimeout(timer);
  }, [reload]);
  return { ...state, reload };
}

export type Page<T> = { edges: { node: T }[]; pageInfo: { hasNextPage: boolean; endCursor: string | null } };

/** A list that grows by a page at each `more`. Reloading keeps its length. */
export function usePages<T>(fetch: (after: string | null) => Promise<Page<T>>, keys: unknown[], pauseMs = 0) {
  const [wanted, setWanted] = useState({ keys: JSON.stringify(keys), pages: 1 });
  const pages = wanted.keys === JSON.stringify(keys) ? wanted.pages : 1;
  const fetched = useFetched(
    async () => {
      const all = [await fetch(null)];
      while (all.length < pages && all.at(-1)!.pageInfo.hasNextPage) all.push(await fetch(all.at(-1)!.pageInfo.endCursor));
      return { rows: all.flatMap((page) => page.edges.map(({ node }) => node)), hasMore: all.at(-1)!.pageInfo.hasNextPage };
    },
    [...keys, pages],
    pauseMs,
  );
  return { ...fetched, more: () => setWanted({ keys: JSON.stringify(keys), pages: pages + 1 }) };
}
