import { newId } from "../studio/fields";
import type { Content } from "./api";

export const part = () => ({ id: newId(), text: "" });
export const option = (credit = 0) => ({ ...part(), credit });

/** An empty question of a kind, with whatever an earlier one had that every kind has. */
export function starter(kind: string, from?: Content): Content {
  const { prompt = "", name, pictures, points = 1, explanation, tags, difficulty, citations } = from ?? {};
  const targets = [part(), part()];
  const isChoice = from?.kind === "SINGLE_CHOICE" || from?.kind === "MULTIPLE_CHOICE";
  const options = (isChoice && from.options) || [option(1), option(), option()];
  const own: Record<string, Partial<Content>> = {
    SINGLE_CHOICE: { options },
    MULTIPLE_CHOICE: { options },
    TRUE_FALSE: { isTrue: true },
    ORDERING: { steps: [part(), part(), part()] },
    MATCHING: { targets, slots: targets.map(({ id }) => ({ ...part(), targetId: id })) },
    FILL_BLANK: { blanks: [] },
    NUMERIC: { ranges: [{ id: newId(), tolerance: 0, credit: 1 }] },
    SHORT_ANSWER: { options: [option(1)] },
    HOTSPOT: { spots: [] },
    DRAG_LABEL: { targets, slots: [] },
  };
  return { kind, prompt, name, pictures, points, explanation, tags, difficulty, citations, ...own[kind] };
}
