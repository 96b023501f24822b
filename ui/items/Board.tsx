import type { ComponentProps, CSSProperties, MouseEvent } from "react";

import type { Area, Picture } from "./types";

export const PIN = "absolute grid min-h-7 min-w-7 -translate-1/2 place-items-center rounded-full border-2 border-white bg-(--accent-9) px-1.5 text-xs font-semibold text-white shadow-md";

export const within = (share: number) => Math.round(Math.min(1, Math.max(0, share)) * 1000) / 1000;
export const at = (x = 0, y = 0): CSSProperties => ({ left: `${x * 100}%`, top: `${y * 100}%` });
export const over = (area: Area): CSSProperties => ({ ...at(area.x, area.y), width: `${area.width * 100}%`, height: `${area.height * 100}%`, borderRadius: area.isRound ? "50%" : 6 });

export function pointOf({ clientX, clientY, currentTarget }: MouseEvent): [number, number] {
  const box = currentTarget.getBoundingClientRect();
  return [within((clientX - box.left) / box.width), within((clientY - box.top) / box.height)];
}

/** A picture, with things placed on it by shares of its size. */
export function Board({ picture, url, children, className = "", ...rest }: { picture: Picture; url: string } & ComponentProps<"div">) {
  return (
    <div {...rest} className={`relative w-full max-w-2xl self-start rounded-lg ring-1 ring-(--gray-5) select-none ${className}`}>
      <img src={url} alt={picture.alt} draggable={false} className="block min-h-16 w-full rounded-lg" />
      {children}
    </div>
  );
}
