// The only use of physics, which is large and so is fetched when something first falls. It changes nothing in the play.
import { CuboidCollider, Physics, RigidBody } from "@react-three/rapier";
import { type ReactNode, useEffect } from "react";
import type { Vector3 } from "three";

import type { Layout } from "../scenes/types";
import { centreOf } from "../scenes/walker";
import { sizeOf } from "./Building";
import { useAnimation } from "./frames";
import type { Triple } from "./parts";

type Props = { layout: Layout; from: Vector3; centre: Vector3; size: Vector3; scale: number; lastsMs: number; onOver: () => void; children: ReactNode };

const halved = (size: number[]) => size.map((each) => Math.max(each / 2, 0.01)) as Triple;

export default function Dropped({ layout, from, centre, size, scale, lastsMs, onOver, children }: Props) {
  const solids = [...layout.walls.flatMap((each) => each.pieces), ...layout.things.filter(({ isFixed, box }) => isFixed && box[1][1] < from.y).map((each) => each.box)];
  return (
    <Physics>
      <Countdown lastsMs={lastsMs} onOver={onOver} />
      <CuboidCollider args={[200, 1, 200]} position={[0, -1, 0]} />
      {solids.map((box, at) => <CuboidCollider key={at} args={halved(sizeOf(box))} position={centreOf(box)} />)}
      <RigidBody position={from} colliders={false} angularVelocity={[1.5, 0.5, 1]} restitution={0.25} ccd>
        <CuboidCollider args={halved(size.toArray().map((each) => each * scale))} position={centre.clone().multiplyScalar(scale)} />
        <group scale={scale}>{children}</group>
      </RigidBody>
    </Physics>
  );
}

function Countdown({ lastsMs, onOver }: Pick<Props, "lastsMs" | "onOver">) {
  useAnimation(() => true);
  useEffect(() => {
    const timer = setTimeout(onOver, lastsMs);
    return () => clearTimeout(timer);
  }, []);
  return null;
}
