import { useMemo } from "react";
import { Box3, Color, MeshBasicMaterial, Vector3 } from "three";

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
