import { type ReactNode, useRef } from "react";
import { type Group, Vector3 } from "three";

import type { Layout, Point, Thing, Wall } from "../scenes/types";
import { centreOf } from "../scenes/walker";
import { useAnimation } from "./frames";

const INWARDS: Record<string, Point> = { north: [0, 1], south: [0, -1], west: [1, 0], east: [-1, 0] };
const TOUCHING = 0.05;
const eye = new Vector3();

export function wallBehind({ walls }: Layout, { box: [low, high] }: Thing): Wall | undefined {
  return walls.find(({ pieces }) => pieces.some(([from, to]) => [0, 1, 2].every((axis) => low[axis]! < to[axis]! + TOUCHING && high[axis]! > from[axis]! - TOUCHING)));
}

/** From above, a wall that stands between the eye and its room is left out, and so is what hangs on it. */
export function Cutaway({ wall, isOverview, children }: { wall?: Wall; isOverview: boolean; children: ReactNode }) {
  const group = useRef<Group>(null);
  const inwards = INWARDS[wall?.id.split(".")[1] ?? ""];
  useAnimation((_, { camera }) => {
    if (!wall || !inwards) return;
    const [x, , z] = centreOf(wall.pieces[0]!);
    camera.getWorldPosition(eye);
    group.current!.visible = !isOverview || (eye.x - x) * inwards[0] + (eye.z - z) * inwards[1] > 0;
    group.current!.scale.y = group.current!.visible ? 1 : 0.01; // or a pointer would still meet it
  });
  return <group ref={group}>{children}</group>;
}
