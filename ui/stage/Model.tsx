import { useThree } from "@react-three/fiber";
import { useEffect, useMemo, useState } from "react";
import { Box3, type Group, LoadingManager, LOD, type Mesh, Vector3, type WebGLRenderer } from "three";

import type { Thing } from "../scenes/types";
import { PLAIN } from "./Shape";

const COARSER_FROM = [0, 10, 30]; // the distance to it, in its own lengths

/** Fitted into its stated size. A box stands in for it until it has loaded, and if it can't be. */
export function Model({ model: { attachmentId, size }, scale }: { model: NonNullable<Thing["model"]>; scale: number }) {
  const [[levels, setLevels], gl, invalidate] = [useState<Group[]>(), useThree((state) => state.gl), useThree((state) => state.invalidate)];
  useEffect(() => {
    let isWanted = true;
    load(attachmentId, gl).then((found) => isWanted && (setLevels(found), invalidate()), console.warn);
    return () => ((isWanted = false), setLevels(undefined));
  }, [attachmentId]);
  const length = scale * Math.max(...size);
  const drawn = useMemo(() => levels?.slice(0, COARSER_FROM.length).reduce((all, each, at) => all.addLevel(each.clone(), length * COARSER_FROM[at]!), new LOD()), [levels, length]);
  const box = useMemo(() => levels && new Box3().setFromObject(levels[0]!), [levels]);
  if (!drawn || !box || box.isEmpty()) return <mesh position-y={size[1] / 2} castShadow><boxGeometry args={size} /><meshStandardMaterial color={PLAIN} /></mesh>;
  const [own, centre] = [box.getSize(new Vector3()).toArray(), box.getCenter(new Vector3())];
  return (
    <group scale={Math.min(...size.map((each, axis) => each / own[axis]!))}>
      <group position={[-centre.x, -box.min.y, -centre.z]}><primitive object={drawn} /></group>
    </group>
  );
}

/** A model may name other hosts, or other addresses of ours. */
export const sealedBut = (isAllowed: (url: string) => boolean) => new LoadingManager().setURLModifier((url) => (isAllowed(url) || /^(blob|data):/.test(url) ? url : "data:,"));
const isOurCode = (url: string) => /^\/assets\/[\w.-]+$/.test(url.replace(location.origin, ""));

let decoders: ReturnType<typeof loadDecoders> | undefined;

async function loadDecoders(gl: WebGLRenderer) {
  const [{ GLTFLoader }, { KTX2Loader }, { MeshoptDecoder }] = await Promise.all([import("three/addons/loaders/GLTFLoader.js"), import("three/addons/loaders/KTX2Loader.js"), import("three/addons/libs/meshopt_decoder.module.js")]);
  return { GLTFLoader, MeshoptDecoder, textures: new KTX2Loader(sealedBut(isOurCode)).detectSupport(gl) };
}

/** Its levels of detail, finest first. The library stores them as scenes named lod0, lod1 and lod2. */
async function load(attachmentId: string, gl: WebGLRenderer): Promise<Group[]> {
  const [address, { GLTFLoader, MeshoptDecoder, textures }] = [`/attachments/${attachmentId}`, await (decoders ??= loadDecoders(gl))];
  const { scene, scenes } = await new GLTFLoader(sealedBut((url) => url === address)).setMeshoptDecoder(MeshoptDecoder).setKTX2Loader(textures).loadAsync(address);
  const levels = scene.name === "lod0" ? scenes : [scene];
  for (const level of levels) level.traverse((each) => ((each as Mesh).isMesh ? (each.castShadow = each.receiveShadow = true) : undefined));
  return levels;
}
