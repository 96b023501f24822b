import { useThree } from "@react-three/fiber";
import { useEffect, useMemo } from "react";
import { Object3D, PMREMGenerator } from "three";
import { RoomEnvironment } from "three/addons/environments/RoomEnvironment.js";

import { lacksGraphicsCard } from "../scenes/graphics";
import type { Box } from "../scenes/types";
import { centreOf } from "../scenes/walker";
import { sizeOf } from "./Building";

/** Daylight from nearly overhead. Walls and ceilings cast no shadow, so it lights rooms as their lamps would. */
export function Lighting({ extent }: { extent: Box }) {
  const [gl, scene, invalidate] = [useThree((state) => state.gl), useThree((state) => state.scene), useThree((state) => state.invalidate)];
  const [[x, , z], [width, , depth], aim] = [centreOf(extent), sizeOf(extent), useMemo(() => new Object3D(), [])];
  const half = Math.hypot(width, depth) / 2 + 1;
  useEffect(() => {
    const [maker, room] = [new PMREMGenerator(gl), new RoomEnvironment()];
    const made = maker.fromScene(room, 0.04, 0.1, 100, { size: 64 });
    [scene.environment, scene.environmentIntensity] = [made.texture, 0.45];
    invalidate();
    return () => [made, maker, room].forEach((each) => each.dispose());
  }, [gl]);
  return (
    <>
      <hemisphereLight args={["#ffffff", "#cfc6b8", 0.9]} />
      <directionalLight position={[-9, 1, -7]} color="#eef3ff" intensity={0.55} />
      <primitive object={aim} position={[x, 0, z]} />
      <directionalLight position={[x + 9, 40, z + 13]} target={aim} color="#fff4e4" intensity={1.35} castShadow shadow-mapSize={lacksGraphicsCard() ? [512, 512] : [2048, 2048]} shadow-radius={4} shadow-bias={-0.0004} shadow-normalBias={0.02} shadow-intensity={0.85}>
        <orthographicCamera attach="shadow-camera" args={[-half, half, half, -half, 15, 75]} />
      </directionalLight>
    </>
  );
}
