// Levels of detail. Each is a scene of the file, so a viewer that knows nothing of them shows the first.
import { compactPrimitive } from "@gltf-transform/functions";
import { MeshoptSimplifier } from "meshoptimizer";

import { trianglesOf } from "./baking.js";

const FINEST = 76_000; // with a quarter and a sixteenth of it, the file stays within 100,000
const STEP = 4;
const WORTH_A_LEVEL = 2000;

const countOf = (mesh) => mesh.listPrimitives().reduce((sum, part) => sum + trianglesOf(part), 0);

export async function addLevels(document, mesh) {
  await MeshoptSimplifier.ready;
  const [before, meshes] = [countOf(mesh), [mesh]];
  if (before > FINEST) thin(document, mesh, FINEST / before);
  while (meshes.length < 3 && countOf(meshes.at(-1)) > WORTH_A_LEVEL) {
    const coarser = document.createMesh();
    for (const part of meshes.at(-1).listPrimitives()) coarser.addPrimitive(part.clone());
    thin(document, coarser, 1 / STEP);
    if (!countOf(coarser)) break;
    meshes.push(coarser);
  }
  const scenes = meshes.map((each, level) => document.createScene(`lod${level}`).addChild(document.createNode().setMesh(each)));
  document.getRoot().setDefaultScene(scenes[0]);
  return { before, levels: meshes.map(countOf) };
}

/** Seams are kept if the share can be met that way, and the shape's outline in any case. */
function thin(document, mesh, share) {
  for (const part of mesh.listPrimitives()) {
    const [indices, points] = [Uint32Array.from(part.getIndices().getArray()), Float32Array.from(part.getAttribute("POSITION").getArray())];
    const most = 3 * Math.floor(trianglesOf(part) * share);
    const ways = [
      () => MeshoptSimplifier.simplify(indices, points, 3, most, 0.02),
      () => MeshoptSimplifier.simplify(indices, points, 3, most, 0.1, ["Permissive"]),
      () => MeshoptSimplifier.simplifySloppy(indices, points, 3, null, most, 1),
    ];
    const kept = ways.values().map((way) => way()[0]).find((each) => each.length <= most);
    if (kept?.length) compactPrimitive(part.setIndices(document.createAccessor().setArray(kept).setBuffer(part.getIndices().getBuffer())));
    else part.dispose();
  }
}
