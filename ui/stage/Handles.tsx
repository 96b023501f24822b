// An author's hold on a thing, and the red boxes round those that have a problem.
import { Edges, PivotControls } from "@react-three/drei";
import { type ThreeEvent, useThree } from "@react-three/fiber";
import { useMemo, useRef } from "react";
import { Euler, type Group, MathUtils, Matrix4, Plane, Quaternion, Vector3 } from "three";

import type { Box, Pose, Thing } from "../scenes/types";
import { centreOf } from "../scenes/walker";
import { sizeOf } from "./Building";
import type { Triple } from "./parts";
import { UNSEEN, untouchable } from "./Shape";

const [SMALLEST, LARGEST] = [0.05, 20];
const NUDGE = 0.02; // metres that a click may slip
const UP = new Vector3(0, 1, 0);

const paddedSize = (box: Box) => sizeOf(box).map((each) => Math.max(each + 0.04, 0.2)) as Triple;

export function Outline({ box, colour, opacity = 0 }: { box: Box; colour: string; opacity?: number }) {
  return (
    <mesh key={String(box)} position={centreOf(box)} raycast={untouchable}>
      <boxGeometry args={paddedSize(box)} />
      <meshBasicMaterial color={colour} transparent opacity={opacity} depthWrite={false} />
      <Edges color={colour} lineWidth={2} depthTest={false} renderOrder={1} />
    </mesh>
  );
}

type Props = { thing: Thing; pose: Pose; isHung: boolean; onDrag: (pose: Pose) => void; onDrop: (pose: Pose) => void };

export function Handles({ thing, pose, isHung, onDrag, onDrop }: Props) {
  const get = useThree((state) => state.get);
  const [gizmo, last, grip] = [useRef<Group>(null), useRef<Pose>(undefined), useRef<{ plane: Plane; from: Vector3 }>(undefined)];
  const matrix = useMemo(() => new Matrix4().makeRotationY(MathUtils.degToRad(pose.rotation)).setPosition(...pose.position), [pose]);
  const drag = (changes: Partial<Pose>) => onDrag((last.current = { position: thing.position, rotation: thing.rotation, scale: thing.scale, ...changes }));
  const drop = () => (last.current && onDrop(last.current), (last.current = undefined));
  const orbits = (enabled: boolean) => Object.assign(get().controls ?? {}, { enabled });

  /** A thing keeps its proportions, so whichever dot is pulled scales all of it. */
  function byGizmo(moved: Matrix4) {
    const [at, turn, stretch] = [new Vector3(), new Quaternion(), new Vector3()];
    moved.decompose(at, turn, stretch);
    const rotation = Math.round(MathUtils.radToDeg(new Euler().setFromQuaternion(turn, "YXZ").y));
    drag({ position: at.toArray(), rotation, scale: MathUtils.clamp(thing.scale * Math.abs(stretch.x * stretch.y * stretch.z), SMALLEST, LARGEST) });
  }
  function grab(event: ThreeEvent<PointerEvent>) {
    if (event.button || event.intersections.some(({ object }) => gizmo.current?.getObjectById(object.id))) return;
    event.stopPropagation();
    (event.target as Element).setPointerCapture(event.pointerId);
    grip.current = { plane: new Plane().setFromNormalAndCoplanarPoint(UP, event.point), from: event.point.clone() };
    orbits(false);
  }
  function slide({ ray }: ThreeEvent<PointerEvent>) {
    const shift = grip.current && ray.intersectPlane(grip.current.plane, new Vector3())?.sub(grip.current.from);
    if (shift && (last.current || shift.length() > NUDGE)) drag({ position: shift.add(new Vector3(...thing.position)).toArray() });
  }
  const release = () => grip.current && ((grip.current = undefined), orbits(true), drop());
  return (
    <>
      <mesh position={centreOf(thing.box)} material={UNSEEN} onPointerDown={grab} onPointerMove={slide} onPointerUp={release} onLostPointerCapture={release}>
        <boxGeometry args={paddedSize(thing.box)} />
      </mesh>
      <group ref={gizmo}>
        <PivotControls matrix={matrix} autoTransform={false} fixed scale={64} lineWidth={3} depthTest={false} activeAxes={[true, isHung, true]} disableRotations={isHung} disableSliders onDrag={byGizmo} onDragEnd={drop} />
      </group>
    </>
  );
}
