import { request } from "../browser/graphql";
import operations from "./operations.graphql?raw";

/** In shares of the page, from its top left. */
export type Box = { page: number; left: number; top: number; right: number; bottom: number };
/** Offsets in the edition's text, counted in code points. */
export type Span = { start: number; end: number };

export type Block = { position: number; kind: string; text: string; startOffset: number };
export type PageBlock = Block & { words: (Span & { box: Box | null })[] };
export type TimedBlock = Block & { startSeconds: number; picture: number | null; wordTimes: number[] };

type Page<T> = { edges: { node: T }[]; pageInfo: { hasNextPage: boolean; endCursor: string } };

export const fetchPage = (id: string, page: number) => fetchAll<PageBlock>("PageBlocks", { id, page });
export const fetchTranscript = (id: string) => fetchAll<TimedBlock>("TranscriptBlocks", { id });

async function fetchAll<T>(operationName: string, variables: object): Promise<T[]> {
  const blocks: T[] = [];
  for (let after: string | null = null; ; ) {
    const edition: { blocks: Page<T> } = await request(operations, operationName, { ...variables, after });
    const { edges, pageInfo } = edition.blocks;
    blocks.push(...edges.map((edge) => edge.node));
    if (!pageInfo.hasNextPage) return blocks;
    after = pageInfo.endCursor;
  }
}

/** A block's text before, inside and after a span. */
export function cut(block: Block, span: Span): [string, string, string] {
  const letters = Array.from(block.text);
  const [start = 0, end = 0] = [span.start, span.end].map((offset) => Math.max(0, offset - block.startOffset));
  return [letters.slice(0, start).join(""), letters.slice(start, end).join(""), letters.slice(end).join("")];
}
