// A whole figure that faces +z. Its mouth follows the voice.
import { useThree } from "@react-three/fiber";
import { lazy, Suspense, useEffect, useMemo, useRef, useState } from "react";
import type { Group, Mesh } from "three";

import { isCalm } from "../scenes/walker";
import { easing, useAnimation, useDisposal } from "../stage/frames";
import { merged, type Part, piecesOf } from "../stage/parts";
import { Pieces } from "../stage/Shape";
import type { Profile } from "../study/profile";
import { mouthNow, type Shape, useVoice } from "./voice";

const Uploaded = lazy(() => import("./Uploaded"));

export const FACE_HEIGHT = 1.55;
const BLINKS_EVERY_MS = 4200;
const BLINK_MS = 150;

/** How far each shape is made, from 0 to 1. */
export type Expression = { weights: Record<Shape, number>; blink: number; nod: number };

/** Someone who prefers less motion gets a still face. The captions carry the words. */
export function useExpression(show: (expression: Expression, seconds: number) => void) {
  const [{ key }, invalidate, canvas] = [useVoice(), useThree((state) => state.invalidate), useThree((state) => state.gl.domElement)];
  const [face, blinkedAt] = [useMemo<Expression>(() => ({ weights: { REST: 1, SHUT: 0, AA: 0, EE: 0, IH: 0, OH: 0, OU: 0 }, blink: 0, nod: 0 }), []), useRef(-Infinity)];
  useEffect(() => {
    const timer = setInterval(() => isCalm() || document.hidden || ((blinkedAt.current = performance.now()), invalidate()), BLINKS_EVERY_MS);
    return () => clearInterval(timer);
  }, []);
  useAnimation((seconds) => {
    const [wanted, isTalking, now] = [isCalm() ? "REST" : mouthNow(), !!key && !isCalm(), performance.now()];
    for (const shape of Object.keys(face.weights) as Shape[]) face.weights[shape] += (Number(shape === wanted) - face.weights[shape]) * easing(30, seconds);
    face.blink = Number(now - blinkedAt.current < BLINK_MS);
    face.nod = 0.025 * Math.sin(now / 420) * (1 - face.weights.REST);
    show(face, seconds);
    canvas.dataset.mouth = (Object.keys(face.weights) as Shape[]).reduce((most, each) => (face.weights[each] > face.weights[most] ? each : most));
    return isTalking || !!face.blink || face.weights.REST < 0.99;
  });
}

export function Character({ profile: { avatar, avatarUrl } }: { profile: Profile }) {
  const [brokenUrl, setBrokenUrl] = useState<string>();
  if (avatar !== "UPLOADED" || !avatarUrl || brokenUrl === avatarUrl) return <BuiltIn />;
  return <Suspense><Uploaded key={avatarUrl} address={new URL(avatarUrl).pathname} onBroken={() => setBrokenUrl(avatarUrl)} /></Suspense>;
}

const [SKIN, HAIR, JUMPER, DARK] = ["#d9a27c", "#3a2a24", "#5b5bd6", "#2c3350"];
const BODY: Part[] = [
  { shape: "capsule", size: [0.4, 0.66, 0.24], at: [0, 1.08, 0], colour: JUMPER },
  { shape: "capsule", size: [0.11, 0.6, 0.11], at: [0.235, 1.05, 0], turn: [0, 0, 6], mirror: "x", colour: JUMPER },
  { shape: "sphere", size: [0.085, 0.1, 0.07], at: [0.268, 0.73, 0], mirror: "x" },
  { shape: "capsule", size: [0.16, 0.88, 0.16], at: [0.09, 0.47, 0], mirror: "x", colour: DARK },
  { shape: "box", size: [0.12, 0.07, 0.25], at: [0.09, 0.035, 0.04], round: 0.03, mirror: "x", colour: "#f1f2f6" },
  { shape: "cylinder", size: [0.09, 0.1, 0.09], at: [0, 1.42, 0] },
  { shape: "ring", size: [0.15, 0.028, 0.14], at: [0, 1.395, 0.004], colour: "#f1f2f6" },
];
const HEAD: Part[] = [
  { shape: "sphere", size: [0.24, 0.27, 0.23], at: [0, 0, 0], sides: 40 },
  { shape: "sphere", size: [0.262, 0.25, 0.24], at: [0, 0.038, -0.024], sides: 40, colour: HAIR },
  { shape: "sphere", size: [0.17, 0.075, 0.1], at: [-0.025, 0.105, 0.055], turn: [25, 0, 14], colour: HAIR },
  { shape: "sphere", size: [0.03, 0.052, 0.026], at: [0.12, -0.008, 0], sides: 16, mirror: "x" },
  { shape: "sphere", size: [0.03, 0.032, 0.032], at: [0, -0.018, 0.111], sides: 16, colour: "#cf956e" },
  { shape: "box", size: [0.042, 0.007, 0.008], at: [0.047, 0.047, 0.098], turn: [0, 22, -5], round: 0.003, mirror: "x", colour: HAIR },
];
const EYES: Part[] = [
  { shape: "sphere", size: [0.036, 0.028, 0.016], at: [0.045, 0, 0], turn: [0, 20, 0], sides: 16, mirror: "x", colour: "#ffffff" },
  { shape: "sphere", size: [0.018, 0.021, 0.01], at: [0.045, 0, 0.006], sides: 16, mirror: "x", colour: "#2a211d", finish: "gloss" },
];
/** The mouth's width and height in metres. */
const LIPS: Record<Shape, [number, number]> = { REST: [0.056, 0.007], SHUT: [0.048, 0.003], AA: [0.054, 0.036], EE: [0.066, 0.02], IH: [0.056, 0.013], OH: [0.038, 0.032], OU: [0.026, 0.02] };

function BuiltIn() {
  const [head, eyes, mouth] = [useRef<Group>(null), useRef<Group>(null), useRef<Mesh>(null)];
  const [body, face, pair] = useMemo(() => [BODY, HEAD, EYES].map((parts) => merged(piecesOf(parts, SKIN))), []);
  useDisposal(useMemo(() => [body!, face!, pair!].flat().map((each) => each.geometry), []));
  useExpression(({ weights, blink, nod }) => {
    const [width, height] = [0, 1].map((axis) => (Object.keys(LIPS) as Shape[]).reduce((sum, shape) => sum + weights[shape] * LIPS[shape][axis]!, 0));
    mouth.current!.scale.set(width!, height!, 0.02);
    [eyes.current!.scale.y, head.current!.rotation.x] = [1 - 0.9 * blink, nod];
  });
  return (
    <>
      <Pieces pieces={body!} />
      <group ref={head} position-y={FACE_HEIGHT + 0.01}>
        <Pieces pieces={face!} casts={false} />
        <group ref={eyes} position={[0, 0.015, 0.101]}><Pieces pieces={pair!} casts={false} /></group>
        <mesh ref={mouth} position={[0, -0.062, 0.098]} rotation-x={0.5}><sphereGeometry args={[0.5, 20, 12]} /><meshBasicMaterial color="#6e2a2f" /></mesh>
      </group>
    </>
  );
}
