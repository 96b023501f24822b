import { useEffect, useMemo, useState } from "react";
import { Box3, Color, type Group, LoadingManager, type Mesh, MeshBasicMaterial, Vector3 } from "three";

import type { Thing } from "../scenes/types";
import { useDisposal } from "./frames";
import { MATERIALS, merged, type Piece, piecesOf } from "./parts";

export const PLAIN = "#9aa3ad";
export const UNSEEN = new MeshBasicMaterial({ visible: false });
export const untouchable = () => {};

const glowing = (material: (typeof MATERIALS)[keyof typeof MATERIALS]) => Object.assign(material.clone(), { emissive: new Color("white"), emissiveIntensity: 0.09 });
const LIT = { ...MATERIALS, matte: glowing(MATERIALS.matte), gloss: glowing(MATERIALS.gloss), metal: glowing(MATERIALS.metal), glass: glowing(MATERIALS.glass) };

/** About its own origin, with the box that it fills. */
export function useShape(thing: Thing, colour?: string) {
  const shape = useMemo(() => {
    const [pieces, box] = [merged(piecesOf(thing.parts, colour ?? thing.colour ?? PLAIN)), new Box3()];
    for (const { geometry } of pieces) box.union((geometry.computeBoundingBox(), geometry.boundingBox!));
    if (box.isEmpty()) box.setFromCenterAndSize(new Vector3(0, (thing.model?.size[1] ?? 0) / 2, 0), new Vector3(...(thing.model?.size ?? [0, 0, 0])));
    return { pieces, centre: box.getCenter(new Vector3()), size: box.getSize(new Vector3()), geometries: pieces.map((each) => each.geometry) };
  }, [thing, colour]);
  useDisposal(shape.geometries);
  return shape;
}

/** A pointer passes through glass. */
export function Pieces({ pieces, isLit, casts = true }: { pieces: Piece[]; isLit?: boolean; casts?: boolean }) {
  return pieces.map(({ finish, geometry }) => (
    <mesh key={finish} geometry={geometry} material={(isLit ? LIT : MATERIALS)[finish]} castShadow={casts && finish !== "glass" && finish !== "glow"} receiveShadow={casts} {...(finish === "glass" && { raycast: untouchable })} />
  ));
}

/** Fitted into its stated size. A box stands in for it until it has loaded, and if it can't be. */
export function Model({ model: { attachmentId, size } }: { model: NonNullable<Thing["model"]> }) {
  const [loaded, setLoaded] = useState<Group>();
  useEffect(() => void load(`/attachments/${attachmentId}`).then(setLoaded, console.warn), [attachmentId]);
  const box = useMemo(() => loaded && new Box3().setFromObject(loaded), [loaded]);
  if (!loaded || !box || box.isEmpty()) return <mesh position-y={size[1] / 2} castShadow><boxGeometry args={size} /><meshStandardMaterial color={PLAIN} /></mesh>;
  const [own, centre] = [box.getSize(new Vector3()).toArray(), box.getCenter(new Vector3())];
  return (
    <group scale={Math.min(...size.map((each, axis) => each / own[axis]!))}>
      <group position={[-centre.x, -box.min.y, -centre.z]}><primitive object={loaded} /></group>
    </group>
  );
}

async function load(address: string) {
  const { GLTFLoader } = await import("three/addons/loaders/GLTFLoader.js");
  const sealed = new LoadingManager().setURLModifier((url) => (url === address || /^(blob|data):/.test(url) ? url : "data:,")); // a model may name other hosts
  const { scene } = await new GLTFLoader(sealed).loadAsync(address);
  scene.traverse((each) => ((each as Mesh).isMesh ? (each.castShadow = each.receiveShadow = true) : undefined));
  return scene;
}
