import type { Stretch } from "./types";

const CONTEXT = 120;
const SHOWN = { before: "ADDED", after: "REMOVED" } as const;

type Props = { stretches: Stretch[]; side?: keyof typeof SHOWN };

/** Both sides in one text, with long unchanged stretches shortened, or one side whole. */
export function Diff({ stretches, side }: Props) {
  const last = stretches.length - 1;
  return (
    <p dir="auto" className="text-sm leading-relaxed whitespace-pre-wrap wrap-anywhere">
      {stretches.map(({ change, text }, at) => {
        if (side && change === SHOWN[side]) return null;
        if (change === "ADDED") return <ins key={at} className="rounded-sm bg-(--green-a4) text-(--green-12) no-underline">{text}</ins>;
        if (change === "REMOVED") return <del key={at} className="me-0.5 rounded-sm bg-(--red-a4) text-(--red-12)">{text}</del>;
        if (side || text.length < 3 * CONTEXT) return text;
        return `${at ? text.slice(0, CONTEXT).replace(/\s\S*$/, "") : ""} … ${at < last ? text.slice(-CONTEXT).replace(/^\S*\s/, "") : ""}`;
      })}
    </p>
  );
}
