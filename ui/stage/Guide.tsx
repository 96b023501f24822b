import { useMemo, useRef } from "react";
import { type Group, MathUtils } from "three";

import { Character } from "../avatar/Character";
import type { Layout, Point } from "../scenes/types";
import type { Walker } from "../scenes/walker";
import type { Profile } from "../study/profile";
import { useAnimation } from "./frames";

/** Metres ahead of the student and to their left, best first. */
const PLACES: Point[] = [[1.7, 0.9], [1.7, -0.9], [1.2, 1.2], [1.2, -1.2], [0, 1.2], [0, -1.2], [-1.2, 0]];
const ELBOW_ROOM = 0.55;

/** The student's avatar stands near where they came in, and turns to them. It is in nobody's way: they can walk through it. */
export function Guide({ layout, walker, profile, onAsk }: { layout: Layout; walker: Walker; profile: Profile; onAsk: () => void }) {
  const group = useRef<Group>(null);
  const place = useMemo(() => {
    const [[x, z], turn] = [walker.at, MathUtils.degToRad(layout.facing)];
    const wanted = PLACES.map(([ahead, left]): Point => [x - ahead * Math.sin(turn) - left * Math.cos(turn), z - ahead * Math.cos(turn) + left * Math.sin(turn)]);
    return wanted.map((each) => walker.nearest(each)).find((each) => each && Math.hypot(each[0] - x, each[1] - z) > 1);
  }, [layout]);
  useAnimation(() => {
    if (!place) return;
    const [east, south] = [walker.at[0] - place[0], walker.at[1] - place[1]];
    [group.current!.rotation.y, group.current!.visible] = [Math.atan2(east, south), Math.hypot(east, south) > ELBOW_ROOM];
  });
  return place && <group ref={group} position={[place[0], 0, place[1]]} onClick={(event) => walker.isDragging || (event.stopPropagation(), onAsk())}><Character profile={profile} /></group>;
}
