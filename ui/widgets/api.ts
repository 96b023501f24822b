import { clientFor } from "../items/api";
import type { Part, Picture, Response, View } from "../items/types";
import type { Citation } from "../richtext/types";
import type { Tree } from "./formulas";
import operations from "./operations.graphql?raw";

export const { call, mutate } = clientFor(operations);

export const TYPES = ["SLIDERS", "SORTING", "TIMELINE", "DIAGRAM", "SCENARIO"];

type Citing = { id: string; citationId?: string };
export type Slider = { id: string; name: string; label?: string; unit?: string; least?: number; most?: number; step?: number; start?: number };
export type Output = Citing & { name: string; label?: string; unit?: string; formula: string; isPlotted?: boolean; tree?: Tree };
export type Card = Citing & { text: string; groupId: string };
export type Happening = Citing & { when?: string; text: string };
export type Pin = Citing & { label: string; text?: string; x?: number; y?: number };
export type Choice = Part & { to: string; feedback?: string };
export type Scene = Citing & { text: string; choices: Choice[]; score?: number };

/** A widget's document, or what students get of it. Each type has only the fields that it needs. */
export type Widget = {
  type: string;
  title: string;
  instructions?: string;
  isGraded?: boolean;
  sliders?: Slider[];
  outputs?: Output[];
  across?: string;
  groups?: Part[];
  cards?: Card[];
  events?: Happening[];
  picture?: Picture;
  pins?: Pin[];
  isExercise?: boolean;
  scenes?: Scene[];
  exercise?: View;
  scene?: { text: string; choices: Part[] };
};

export type Outcome = {
  share: number | null;
  shown: { parts?: Record<string, number>; events?: Happening[]; scene?: Widget["scene"]; feedback?: string };
  citations: Citation[];
};
/** Absent in a preview, where nothing can be checked. */
export type Play = ((response: Response) => Promise<Outcome>) | undefined;

export type Embed = { title: string; url?: string; html?: string; height?: number; isGraded?: boolean; sandbox?: string };
