// Words in the world, for a headset, where there is no page to put them on.
import type { ThreeElements } from "@react-three/fiber";
import { useMemo, useState } from "react";
import { CanvasTexture, SRGBColorSpace } from "three";

import { useDisposal } from "./frames";
import { untouchable } from "./Shape";

const PIXELS = 1100; // in a metre
const [FONT, LINE, MARGIN] = ['500 30px "Inter Variable", sans-serif', 40, 20];
const MOST_LINES = 10;

export type Row = { words: string; colour?: string; onPress?: () => void };

function plateOf({ words, colour, onPress }: Row, width: number) {
  const canvas = document.createElement("canvas");
  const pen = Object.assign(canvas.getContext("2d")!, { font: FONT });
  const lines = words.split(" ").reduce<string[]>((all, word) => {
    const longer = `${all.at(-1)} ${word}`;
    return all.length && pen.measureText(longer).width <= width * PIXELS - 2 * MARGIN ? all.with(-1, longer) : [...all, word];
  }, []).slice(0, MOST_LINES);
  [canvas.width, canvas.height] = [width * PIXELS, lines.length * LINE + 2 * MARGIN];
  pen.fillStyle = colour ?? (onPress ? "#4f4fd0" : "#16181def");
  pen.roundRect(0, 0, canvas.width, canvas.height, 18);
  pen.fill();
  Object.assign(pen, { font: FONT, fillStyle: "white", textAlign: "center", textBaseline: "middle" });
  lines.forEach((line, at) => pen.fillText(line, canvas.width / 2, MARGIN + (at + 0.5) * LINE, canvas.width - 2 * MARGIN));
  return { texture: Object.assign(new CanvasTexture(canvas), { colorSpace: SRGBColorSpace }), height: canvas.height / PIXELS };
}

/** Rows from the top down, drawn over everything else. */
export function Plates({ rows, width, ...place }: { rows: Row[]; width: number } & ThreeElements["group"]) {
  const plates = useMemo(() => rows.map((each) => plateOf(each, width)), [JSON.stringify(rows), width]);
  const [pointedAt, setPointedAt] = useState<number>();
  useDisposal(useMemo(() => plates.map((each) => each.texture), [plates]));
  return (
    <group {...place} pointerEventsOrder={1}>
      {plates.map(({ texture, height }, at) => {
        const [{ words, onPress }, above] = [rows[at]!, plates.slice(0, at).reduce((sum, each) => sum + each.height + 0.008, 0)];
        const touch = onPress ? { onClick: onPress, onPointerOver: () => setPointedAt(at), onPointerOut: () => setPointedAt(undefined) } : { raycast: untouchable };
        return (
          <mesh key={`${at} ${!onPress}`} name={words} position-y={-above - height / 2} scale={onPress && pointedAt === at ? 1.05 : 1} renderOrder={20} {...touch}>
            <planeGeometry args={[width, height]} />
            <meshBasicMaterial map={texture} transparent depthTest={false} toneMapped={false} fog={false} />
          </mesh>
        );
      })}
    </group>
  );
}
