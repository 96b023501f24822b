import type { JSONContent } from "@tiptap/core";

export type Stretch = { change: "SAME" | "ADDED" | "REMOVED"; text: string };
/** In a preview it has no place, since its material can't be opened. */
export type Citation = { id: string; quote: string; material: { title: string } } & Partial<Place>;
export type Place = { editionId: string; startOffset: number; endOffset: number };
export type MediaDocument = {
  attachmentId: string;
  title: string;
  startSeconds?: number | null;
  endSeconds?: number | null;
  citationId?: string;
};
export type Content = JSONContent | MediaDocument;
export type ShownBlock = { id: string; kind: string; document: Content; studentView?: Content | null; isUnverified: boolean; citations: Citation[] };
export const ACTIVITIES = ["QUIZ", "WIDGET", "EMBED", "SCENE"] as const;
export const isActivity = (kind: string) => ACTIVITIES.some((each) => each === kind);
export type OpenSource = (editionId: string, start: number, end: number) => void;
