import { clientFor, useFetched } from "../items/api";
import type { Area, Part, Picture } from "../items/types";
import type { Citation } from "../richtext/types";
import operations from "./operations.graphql?raw";

export const { call, mutate } = clientFor(operations);

export type Option = Part & { credit?: number; feedback?: string };
export type Slot = Part & { targetId: string; x?: number; y?: number };
export type Blank = { id: string; options: Option[]; isMenu?: boolean; isCaseSensitive?: boolean; tolerance?: number; weight?: number };
export type Range = { id: string; value?: number; tolerance?: number; credit?: number; feedback?: string };
export type Criterion = Part & { weight?: number };
export type Rubric = { modelAnswer?: string; criteria: Criterion[]; isApproved?: boolean };

/** A question with its key. Each kind has only the fields that it needs. */
export type Content = {
  kind: string;
  prompt: string;
  name?: string;
  pictures?: Picture[];
  points?: number;
  explanation?: string;
  tags?: string[];
  difficulty?: string;
  citations?: { citationId: string }[];
  options?: Option[];
  keepsOrder?: boolean;
  isTrue?: boolean;
  feedbackIfRight?: string;
  feedbackIfWrong?: string;
  steps?: Part[];
  slots?: Slot[];
  targets?: Part[];
  blanks?: Blank[];
  ranges?: Range[];
  unit?: string;
  isCaseSensitive?: boolean;
  rubric?: Rubric;
  takesFile?: boolean;
  picture?: Picture;
  spots?: (Option & Area)[];
  showsSpots?: boolean;
};
export type Form = { courseId: string; content: Content; change: (changes: Partial<Content>) => void };

export type BankQuestion = Required<Pick<Content, "kind" | "prompt" | "name" | "points" | "tags" | "difficulty">> & {
  id: string;
  revision: number;
  content: Content;
  isStale: boolean;
  citations: Citation[];
};
export type Filter = { search?: string; kind?: string; difficulty?: string; tag?: string };
export type Bank = { questionCount: number; tags: { tag: string; count: number }[] };

export const useBank = (courseId: string, news: unknown) => useFetched(() => call<Bank>("BankTags", { courseId }), [courseId, news]).value;
