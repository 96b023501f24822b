// Turns whatever a file holds into one still mesh, in metres, standing on its origin.
import { Primitive } from "@gltf-transform/core";
import { convertPrimitiveToTriangles, dequantize, joinPrimitives, metalRough, transformPrimitive, uninstance, weldPrimitive, compactPrimitive } from "@gltf-transform/functions";

import { Refusal } from "./opening.js";

const MOST_TRIANGLES = 5_000_000;
const MOST_PIECES = 50_000;
const [SMALLEST, LARGEST] = [0.005, 20]; // metres
const KEPT = /^(POSITION|NORMAL|COLOR_0|TEXCOORD_[01])$/;
const LEFT_OUT = /draco|meshopt|instancing|lights|variants|xmp/;
const { TRIANGLES, TRIANGLE_STRIP, TRIANGLE_FAN } = Primitive.Mode;

export const trianglesOf = (part) => Math.floor((part.getIndices() ?? part.getAttribute("POSITION")).getCount() / 3);
const isSurface = (part) => [TRIANGLES, TRIANGLE_STRIP, TRIANGLE_FAN].includes(part.getMode()) && part.getAttribute("POSITION") && trianglesOf(part) > 0;

function drawnIn(scene) {
  const found = [];
  scene?.traverse((node) => found.push(...(node.getMesh()?.listPrimitives() ?? []).filter(isSurface).map((part) => ({ node, part }))));
  return found;
}

export async function bake(document) {
  const root = document.getRoot();
  const scene = root.getDefaultScene() ?? root.listScenes()[0];
  const copies = (node) => node.getExtension("EXT_mesh_gpu_instancing")?.listAttributes()[0]?.getCount() ?? 1;
  const [triangles, pieces] = drawnIn(scene).reduce(([sum, count], { node, part }) => [sum + copies(node) * trianglesOf(part), count + copies(node)], [0, 0]);
  if (!triangles) throw new Refusal("empty");
  if (triangles > MOST_TRIANGLES || pieces > MOST_PIECES) throw new Refusal("large");
  const used = root.listExtensionsUsed().map((each) => each.extensionName);
  await document.transform(dequantize(), uninstance(), ...(used.includes("KHR_materials_pbrSpecularGlossiness") ? [metalRough()] : []));

  const materials = root.listMaterials();
  const kindOf = (part) => `${materials.indexOf(part.getMaterial())} ${part.listSemantics().sort().map((name) => `${name}${part.getAttribute(name).getElementSize()}${part.getAttribute(name).getComponentType()}`)}`;
  const mesh = document.createMesh();
  for (const alike of Map.groupBy(drawnIn(scene).map((each) => placed(document, each)), kindOf).values()) {
    const joined = joinPrimitives(alike);
    weldPrimitive(joined);
    mesh.addPrimitive(joined);
  }
  const old = [...root.listAnimations(), ...root.listSkins(), ...root.listCameras(), ...root.listNodes(), ...root.listScenes(), ...root.listMeshes().filter((each) => each !== mesh)];
  for (const each of [...root.listAnimations().flatMap((one) => one.listSamplers()), ...old, ...root.listExtensionsUsed().filter(({ extensionName }) => LEFT_OUT.test(extensionName))]) each.dispose();
  return mesh;
}

/** A copy with vertices of its own, where its node or its skeleton puts them. */
function placed(document, { node, part }) {
  const own = document.createPrimitive().setMode(part.getMode()).setMaterial(part.getMaterial()).setIndices(part.getIndices());
  for (const name of part.listSemantics()) own.setAttribute(name, part.getAttribute(name));
  if (own.getMode() !== TRIANGLES) convertPrimitiveToTriangles(own);
  compactPrimitive(own);
  if (node.getSkin() && own.getAttribute("JOINTS_0") && own.getAttribute("WEIGHTS_0")) pose(own, node.getSkin());
  else transformPrimitive(own, node.getWorldMatrix());
  for (const name of own.listSemantics().filter((each) => !KEPT.test(each))) own.setAttribute(name, null);
  return own;
}

const applied = (m, [x, y, z], w) => [0, 1, 2].map((row) => m[row] * x + m[4 + row] * y + m[8 + row] * z + m[12 + row] * w);

function pose(part, skin) {
  const bones = skin.listJoints().map((joint, at) => ({ world: joint.getWorldMatrix(), unbind: skin.getInverseBindMatrices()?.getElement(at, []) }));
  const [joints, weights] = [part.getAttribute("JOINTS_0"), part.getAttribute("WEIGHTS_0")];
  for (const [values, w] of [[part.getAttribute("POSITION"), 1], [part.getAttribute("NORMAL"), 0]]) {
    for (let at = 0; at < (values?.getCount() ?? 0); at++) {
      const [before, shares, after] = [values.getElement(at, []), weights.getElement(at, []), [0, 0, 0]];
      joints.getElement(at, []).forEach((joint, k) => {
        const bone = shares[k] && bones[joint];
        if (bone) applied(bone.world, bone.unbind ? applied(bone.unbind, before, w) : before, w).forEach((each, axis) => (after[axis] += shares[k] * each));
      });
      values.setElement(at, w ? after : after.map((each) => each / (Math.hypot(...after) || 1)));
    }
  }
}

/** glTF is in metres. A size that no room could hold means centimetres or millimetres. */
export function standOnOrigin(mesh) {
  const points = mesh.listPrimitives().map((part) => part.getAttribute("POSITION"));
  const [low, high] = [["getMin", Math.min], ["getMax", Math.max]].map(([end, most]) => [0, 1, 2].map((axis) => most(...points.map((each) => each[end]([])[axis]))));
  const across = Math.max(...high.map((each, axis) => each - low[axis]));
  if (!(across > 0 && across < Infinity)) throw new Refusal("empty");
  const fitted = across > LARGEST ? [0.01, 0.001].find((each) => across * each <= 5) : across < SMALLEST ? undefined : 1;
  const scale = fitted ?? 10 ** -Math.ceil(Math.log10(across));
  const shift = [(low[0] + high[0]) / 2, low[1], (low[2] + high[2]) / 2].map((each) => -each * scale);
  for (const part of mesh.listPrimitives()) transformPrimitive(part, [scale, 0, 0, 0, 0, scale, 0, 0, 0, 0, scale, 0, ...shift, 1]);
  return { size: high.map((each, axis) => Math.max(Number(((each - low[axis]) * scale).toFixed(4)), 0.001)), scaledBy: scale };
}
