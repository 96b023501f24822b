// Floors are painted on the spot, so there are no pictures to fetch.
import { CanvasTexture, RepeatWrapping, SRGBColorSpace } from "three";

import type { Box, Floor, Layout, Room } from "../scenes/types";

type Pattern = { colour: string; metres: number; columns: number; rows: number; joint: number; variety: number; grain: number; roughness: number; isStaggered?: boolean };

export const PATTERNS: Record<Floor, Pattern> = {
  carpet: { colour: "#77879b", metres: 2, columns: 4, rows: 4, joint: 0.06, variety: 0.07, grain: 0.1, roughness: 1 },
  concrete: { colour: "#a3a4a1", metres: 3, columns: 1, rows: 1, joint: 0.2, variety: 0, grain: 0.05, roughness: 0.75 },
  grass: { colour: "#7fa561", metres: 3, columns: 1, rows: 1, joint: 0, variety: 0, grain: 0.12, roughness: 1 },
  paving: { colour: "#bdb7ab", metres: 2.4, columns: 4, rows: 6, joint: 0.25, variety: 0.1, grain: 0.05, roughness: 0.95, isStaggered: true },
  tile: { colour: "#d9dbd8", metres: 1.6, columns: 4, rows: 4, joint: 0.25, variety: 0.04, grain: 0.01, roughness: 0.35 },
  vinyl: { colour: "#a9bcbf", metres: 2, columns: 1, rows: 1, joint: 0.07, variety: 0, grain: 0.06, roughness: 0.5 },
  wood: { colour: "#bf9666", metres: 2.4, columns: 2, rows: 16, joint: 0.22, variety: 0.16, grain: 0.03, roughness: 0.55, isStaggered: true },
};

const SIDE = 512;

function painted(paint: (pen: CanvasRenderingContext2D) => void) {
  const canvas = Object.assign(document.createElement("canvas"), { width: SIDE, height: SIDE });
  paint(canvas.getContext("2d", { willReadFrequently: true })!);
  return Object.assign(new CanvasTexture(canvas), { colorSpace: SRGBColorSpace, anisotropy: 4 });
}

export function floorTexture(floor: Floor, width: number, depth: number) {
  const { colour, metres, columns, rows, joint, variety, grain, isStaggered } = PATTERNS[floor];
  let seed = 7;
  const chance = () => (seed = (seed * 16807) % 2147483647) / 2147483647;
  const texture = painted((pen) => {
    const fill = (style: string, ...box: [number, number, number, number]) => ((pen.fillStyle = style), pen.fillRect(...box));
    const [across, down] = [SIDE / columns, SIDE / rows];
    fill(colour, 0, 0, SIDE, SIDE);
    for (let at = 0; at < columns * rows; at++) {
      const [row, shade] = [Math.floor(at / columns), `rgb(0 0 0 / ${variety * chance()})`];
      const left = ((at % columns) + (isStaggered ? (row % 2) / 2 : 0)) * across;
      for (const x of [left, left - SIDE]) {
        fill(shade, x, row * down, across, down);
        fill(`rgb(0 0 0 / ${joint})`, x, row * down, across, 1.5);
        fill(`rgb(0 0 0 / ${joint})`, x, row * down, 1.5, down);
      }
    }
    for (let at = 0; at < 14000; at++) fill(`rgb(${at % 2 ? "0 0 0" : "255 255 255"} / ${grain * chance()})`, SIDE * chance(), SIDE * chance(), 2, 2);
  });
  texture.wrapS = texture.wrapT = RepeatWrapping;
  texture.repeat.set(width / metres, depth / metres);
  return texture;
}

/** The dimness along walls and under furniture, as an occlusion map. */
export function shadeTexture({ walls, things }: Layout, { box: [[west, , north], [east, , south]] }: Room) {
  const [across, down] = [SIDE / (east - west), SIDE / (south - north)];
  return painted((pen) => {
    pen.fillStyle = "white";
    pen.fillRect(0, 0, SIDE, SIDE);
    // Each box is drawn off the canvas, and only its blurred shadow falls on it.
    Object.assign(pen, { shadowBlur: 0.2 * (across + down), shadowOffsetX: 100 * SIDE });
    const cast = ([low, high]: Box, strength: number, grown: number) => {
      pen.shadowColor = `rgb(0 0 0 / ${strength})`;
      pen.fillRect((low[0] - grown - west) * across - 100 * SIDE, (low[2] - grown - north) * down, (high[0] - low[0] + 2 * grown) * across, (high[2] - low[2] + 2 * grown) * down);
    };
    for (const box of walls.flatMap((each) => each.pieces)) if (!box[0][1]) cast(box, 0.4, 0.1);
    for (const { box, isFixed } of things) if (isFixed && box[0][1] < 0.1 && box[1][1] > 0.2 && box[1][1] < 3) cast(box, 0.33, 0);
  });
}
