// Turns a prop's parts into one geometry for each finish, with its colours in the vertices, so a room takes few draw calls.
import { BoxGeometry, BufferAttribute, type BufferGeometry, CapsuleGeometry, Color, CylinderGeometry, Euler, MathUtils, Matrix4, MeshBasicMaterial, MeshStandardMaterial, SphereGeometry, TorusGeometry } from "three";
import { RoundedBoxGeometry } from "three/addons/geometries/RoundedBoxGeometry.js";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";

export type Triple = [number, number, number];
export type Finish = keyof typeof MATERIALS;
export type Part = {
  shape: "box" | "cylinder" | "sphere" | "dome" | "capsule" | "ring";
  size: Triple;
  at: Triple;
  turn?: Triple;
  colour?: string;
  finish?: Finish;
  taper?: number;
  round?: number;
  arc?: number;
  sides?: number;
  mirror?: "x" | "z" | "xz";
  repeat?: [number, number, number, number];
};
export type Piece = { finish: Finish; geometry: BufferGeometry };

export const MATERIALS = {
  matte: new MeshStandardMaterial({ vertexColors: true, roughness: 0.85 }),
  gloss: new MeshStandardMaterial({ vertexColors: true, roughness: 0.3 }),
  metal: new MeshStandardMaterial({ vertexColors: true, roughness: 0.35, metalness: 0.7 }),
  glass: new MeshStandardMaterial({ vertexColors: true, roughness: 0.1, transparent: true, opacity: 0.4, depthWrite: false }),
  glow: new MeshBasicMaterial({ vertexColors: true, toneMapped: false }),
};

/** A part with no colour of its own takes `colour`. */
export function piecesOf(parts: Part[], colour: string, placed = new Matrix4()): Piece[] {
  return parts.flatMap((part) => {
    const one = painted(shapeOf(part), part.colour ?? colour);
    return copiesOf(part).map((copy) => ({ finish: part.finish ?? "matte", geometry: one.clone().applyMatrix4(copy.premultiply(placed)) }));
  });
}

export function merged(pieces: Piece[]): Piece[] {
  const finishes = [...new Set(pieces.map((each) => each.finish))];
  return finishes.map((finish) => ({ finish, geometry: mergeGeometries(pieces.filter((each) => each.finish === finish).map((each) => each.geometry))! }));
}

/** It fills `size` about the origin. Round shapes stand on the y axis, and a ring lies flat. */
function shapeOf({ shape, size, taper = 1, round, arc = 360, sides }: Part): BufferGeometry {
  const [width, height, depth] = size;
  const around = sides ?? (Math.max(width, depth) < 0.05 ? 8 : 20);
  switch (shape) {
    case "box":
      return tapered(round ? new RoundedBoxGeometry(width, height, depth, 1, round) : new BoxGeometry(...size), height, taper);
    case "cylinder": {
      const widest = 2 * Math.max(taper, 1);
      return new CylinderGeometry(taper / widest, 1 / widest, 1, around).scale(...size);
    }
    case "sphere":
      return new SphereGeometry(0.5, around, Math.ceil(around / 2)).scale(...size);
    case "dome":
      return new SphereGeometry(0.5, around, 6, 0, 2 * Math.PI, 0, Math.PI / 2).translate(0, -0.25, 0).scale(width, 2 * height, depth);
    case "capsule":
      return new CapsuleGeometry(width / 2, Math.max(height - width, 0), 4, Math.min(around, 12)).scale(1, 1, depth / width);
    case "ring":
      return new TorusGeometry((width - height) / 2, height / 2, 6, around, MathUtils.degToRad(arc)).rotateX(Math.PI / 2).scale(1, 1, depth / width);
  }
}

/** `taper` is the top's width over the bottom's. The wider end keeps the size. */
function tapered(box: BufferGeometry, height: number, taper: number) {
  if (taper === 1) return box;
  const points = box.getAttribute("position");
  for (let at = 0; at < points.count; at++) {
    const scale = MathUtils.lerp(1, taper, points.getY(at) / height + 0.5) / Math.max(taper, 1);
    points.setXYZ(at, points.getX(at) * scale, points.getY(at), points.getZ(at) * scale);
  }
  box.computeVertexNormals();
  return box;
}

function painted(shape: BufferGeometry, colour: string) {
  const plain = shape.index ? shape.toNonIndexed() : shape;
  const [{ count }, rgb] = [plain.getAttribute("position"), new Color(colour).toArray()];
  return plain.deleteAttribute("uv").setAttribute("color", new BufferAttribute(Float32Array.from({ length: 3 * count }, (_, at) => rgb[at % 3]!), 3));
}

/** A mirrored copy is moved and turned, not reflected, which would turn its faces inside out. */
function copiesOf({ at, turn = [0, 0, 0], mirror, repeat: [count, ...step] = [1, 0, 0, 0] }: Part): Matrix4[] {
  const signs = (axis: string) => (mirror?.includes(axis) ? [1, -1] : [1]);
  const [pitch, yaw, roll] = turn.map(MathUtils.degToRad) as Triple;
  return Array.from({ length: count }, (_, copy) => at.map((each, axis) => each + copy * step[axis]!) as Triple).flatMap(([x, y, z]) =>
    signs("x").flatMap((sx) => signs("z").map((sz) => new Matrix4().makeRotationFromEuler(new Euler(pitch * sz, yaw * sx * sz, roll * sx)).setPosition(x * sx, y, z * sz))),
  );
}
