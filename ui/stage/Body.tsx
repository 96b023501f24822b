import { type RefObject, useEffect, useMemo, useRef } from "react";
import type { Group, Object3D } from "three";

import { EYES, type Walker } from "../scenes/walker";
import { useAnimation, useDisposal } from "./frames";
import { merged, type Part, piecesOf } from "./parts";
import { Pieces } from "./Shape";

const FIGURE: Part[] = [
  { shape: "capsule", size: [0.42, 0.8, 0.28], at: [0, 1.08, 0] },
  { shape: "capsule", size: [0.16, 0.9, 0.16], at: [0.1, 0.45, 0], mirror: "x", colour: "#2c3350" },
  { shape: "capsule", size: [0.11, 0.62, 0.11], at: [0.27, 1.08, 0], mirror: "x" },
  { shape: "sphere", size: [0.25, 0.27, 0.25], at: [0, 1.62, 0], colour: "#f1f2f6" },
  { shape: "box", size: [0.18, 0.07, 0.08], at: [0, 1.64, -0.1], round: 0.03, colour: "#2c3350" },
  { shape: "ring", size: [0.85, 0.03, 0.85], at: [0, 0.02, 0], finish: "glow" },
];

/** Moves the walker. It is a figure when seen from above, and otherwise only a place to hold things. */
export function Body({ walker, hand, isSeen, glides }: { walker: Walker; hand: RefObject<Object3D | null>; isSeen: boolean; glides: boolean }) {
  const [body, head, own] = [useRef<Group>(null), useRef<Group>(null), useRef<Group>(null)];
  const pieces = useMemo(() => merged(piecesOf(FIGURE, "#5b5bd6")), []);
  useDisposal(useMemo(() => pieces.map((each) => each.geometry), [pieces]));
  useEffect(() => {
    walker.glides = glides;
    return () => ((walker.glides = false), walker.settle());
  }, [walker, glides]);
  useAnimation((seconds, { invalidate, size }) => {
    const isMoving = walker.advance(seconds);
    walker.wake = invalidate;
    hand.current ??= own.current;
    body.current!.position.set(walker.at[0], 0, walker.at[1]);
    [body.current!.rotation.y, head.current!.rotation.x] = [walker.yaw, isSeen ? 0 : walker.pitch];
    own.current!.position.set(...((isSeen ? [0.25, -0.55, -0.35] : [Math.min((0.2 * size.width) / size.height, 0.32), -0.15, -0.5]) as [number, number, number]));
    return isMoving;
  }, -2);
  return (
    <group ref={body}>
      {isSeen && <Pieces pieces={pieces} />}
      <group ref={head} position-y={EYES}><group ref={own} rotation={[0.2, -0.4, 0]} /></group>
    </group>
  );
}
