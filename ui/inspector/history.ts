import { useState } from "react";

const MOST_UNDONE = 200;
const ONE_BURST_MS = 900;

type Past = { states: (string | undefined)[]; at: number; typedAt: number };

/** A document's text, with undo. A burst of typing is one change. */
export function useHistory(first?: string) {
  const [{ states, at }, set] = useState<Past>({ states: [first], at: 0, typedAt: 0 });
  function change(text: string, isTyped = false) {
    const now = Date.now();
    set((old) => {
      if (text === old.states[old.at]) return old;
      const joins = old.states[old.at] === undefined || (isTyped && now - old.typedAt < ONE_BURST_MS);
      const kept = [...old.states.slice(0, old.at + (joins ? 0 : 1)), text].slice(-MOST_UNDONE);
      return { states: kept, at: kept.length - 1, typedAt: isTyped ? now : 0 };
    });
  }
  const go = (by: number) => (states[at + by] === undefined ? undefined : () => set({ states, at: at + by, typedAt: 0 }));
  return { text: states[at], change, undo: go(-1), redo: go(1) };
}
