import type { Citation } from "../richtext/types";

export const KINDS = [
  ...["SINGLE_CHOICE", "MULTIPLE_CHOICE", "TRUE_FALSE", "ORDERING", "MATCHING", "FILL_BLANK"],
  ...["NUMERIC", "SHORT_ANSWER", "ESSAY", "HOTSPOT", "DRAG_LABEL"],
];
export const DIFFICULTIES = ["EASY", "MEDIUM", "HARD"];

export type Part = { id: string; text: string };
export type Picture = { attachmentId: string; alt: string };
export type Area = { x: number; y: number; width: number; height: number; isRound?: boolean; text?: string };

/** A question without its key. Each kind has only the fields that it needs. */
export type View = {
  kind: string;
  prompt: string;
  pictures: Picture[];
  options?: Part[];
  slots?: (Part & { x?: number; y?: number })[];
  blanks?: { id: string; options: Part[] }[];
  picture?: Picture;
  spots?: Area[];
  unit?: string;
  takesFile?: boolean;
};

export type Response = {
  optionIds?: string[];
  pairs?: Record<string, string>;
  isTrue?: boolean;
  text?: string;
  fileId?: string;
  point?: [number, number];
};

export type CriterionResult = { text: string; weight: number; share: number | null; evidence: string };
export type Grading = { points: number; confidence: number; feedback: string; flags: string[]; criteria: CriterionResult[] };
export type Solution = {
  points: number | null;
  key: Response;
  parts: Record<string, number>;
  spots: Area[];
  feedback: string[];
  explanation: string;
  citations: Citation[];
  criteria: CriterionResult[];
  suggestion: Grading | null;
};
export type Item = {
  questionId: string;
  view: View;
  maxPoints: number;
  response: Response;
  answerNumber: number;
  fileName: string | null;
  fileText: string | null;
  dispute: string | null;
  comment: string | null;
  isOverridden: boolean;
  solution: Solution | null;
};

/** What every kind's controls are given. Without `onChange` they only show the answer. */
export type Controls = {
  view: View;
  response: Response;
  onChange?: (response: Response) => void;
  solution?: Partial<Solution> | null;
  fileName?: string | null;
  fileUrl: (id: string) => string;
  labelledBy?: string;
};

export function isAnswered({ optionIds, pairs, isTrue, text, fileId, point }: Response): boolean {
  return !!(optionIds?.length || Object.values(pairs ?? {}).some(Boolean) || isTrue !== undefined || text?.trim() || fileId || point);
}
