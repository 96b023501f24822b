import { useEffect, useEffectEvent } from "react";

import { translate } from "../browser/i18n";
import { clientFor, type Page, useFetched } from "../items/api";
import type { OpenSource } from "../richtext/types";
import operations from "./operations.graphql?raw";

export type Work = { title: string; kind: string; year: number | null; container: string | null; link: string | null; label: string; authors: { name: string; key: string; inverted: string }[] };
export type Listed = Work & { id: string; status: string; hasFullText: boolean };
export type Collection = { id: string; parentId: string | null; title: string; paperCount: number };
export type Shelves = { paperCount: number; hasLanguageModel: boolean; outsideServices: string[]; collections: Collection[]; projects: { id: string; title: string }[] };
export type Filter = { search?: string; collectionId?: string; projectId?: string; tag?: string; author?: string; status?: string; kind?: string; yearFrom?: number; yearTo?: number };
export type Selection = { libraryId: string; paperIds?: string[]; filter?: Filter };
export type Home = { id: string; name: string; viewerRole: string };

/** What Reflex hands each of a library's pages. */
export type Opened = { courseId: string; canEdit: boolean; onCite: OpenSource };

/** For a folder whose operations use these fragments. */
export const clientWith = (own: string) => clientFor(operations + own);

export const { call, mutate, follow } = clientWith("");

export const nodesOf = <T>({ edges }: Pick<Page<T>, "edges">) => edges.map(({ node }) => node);

/** Calls back once the library has changed, and at most twice a second while it goes on changing. */
export function useChanges(libraryId: string, onChange: () => unknown) {
  const hear = useEffectEvent(onChange);
  useEffect(() => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    const stop = follow("LibraryMoved", libraryId, () => (timer ??= setTimeout(() => ((timer = undefined), hear()), 500)));
    return () => (stop(), clearTimeout(timer));
  }, [libraryId]);
}

export const useShelves = (id: string) => useFetched(() => call<Omit<Shelves, "projects"> & { projects: Page<Shelves["projects"][0]> }>("LibraryShelves", { id }).then((own): Shelves => ({ ...own, projects: nodesOf(own.projects) })), [id]);

export const useHomes = () => useFetched(() => call<Page<Home>>("LibraryHomes", {}).then(nodesOf), []).value;

export function pathOf(collections: Collection[], id: string | null): string[] {
  const own = collections.find((each) => each.id === id);
  return own ? [...pathOf(collections, own.parentId), own.title] : [];
}

export const collectionChoices = (collections: Collection[]) => collections.map(({ id }) => [id, pathOf(collections, id).join(" / ")]);

export const statusChoices = () => ["UNREAD", "READING", "READ"].map((each) => [each, translate(`papers.status.${each}`)]);

export const byline = ({ authors, year, container }: Work) => [authors.slice(0, 3).map(({ name }) => name).join(", ") + (authors.length > 3 ? "…" : ""), year, container].filter(Boolean).join(" · ");
