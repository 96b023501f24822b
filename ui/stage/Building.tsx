import type { ThreeEvent } from "@react-three/fiber";
import { useMemo } from "react";
import { type BufferGeometry, Color } from "three";

import type { Box, Layout, Point, Room, Wall } from "../scenes/types";
import { centreOf } from "../scenes/walker";
import { Cutaway } from "./Cutaway";
import { floorTexture, PATTERNS, shadeTexture } from "./floors";
import { useDisposal } from "./frames";
import { MATERIALS, merged, type Part, piecesOf, type Triple } from "./parts";

type Props = { layout: Layout; isOverview: boolean; hasLand: boolean; onFloor?: (point: Point) => void; onHover: (point?: Point) => void };

const FLAT: Triple = [-Math.PI / 2, 0, 0];
const TRIM = "#8d949c";

export const sizeOf = ([low, high]: Box) => low.map((each, axis) => high[axis]! - each) as Triple;
const slab = (box: Box, colour?: string): Part => ({ shape: "box", size: sizeOf(box), at: centreOf(box), colour });
const halt = (event: ThreeEvent<MouseEvent>) => event.stopPropagation();

export function Building({ layout, isOverview, hasLand, onFloor, onHover }: Props) {
  const [trim, roof, grass] = useMemo(() => [merged(piecesOf(trimOf(layout), TRIM)), merged(piecesOf(layout.rooms.flatMap(ceilingOf), "#ffffff")), floorTexture("grass", 400, 400)] as const, [layout]);
  useDisposal(useMemo(() => [grass, ...[...trim, ...roof].map((each) => each.geometry)], [grass]));
  const pointOf = ({ point }: ThreeEvent<MouseEvent>): Point => [point.x, point.z];
  return (
    <>
      <group onClick={(event) => (halt(event), onFloor?.(pointOf(event)))} onPointerMove={(event) => (halt(event), onHover(pointOf(event)))} onPointerOut={() => onHover()}>
        {layout.rooms.map((room) => <Flooring key={room.id} layout={layout} room={room} />)}
      </group>
      {layout.walls.map((wall) => wall.pieces.length > 0 && <Cutaway key={wall.id} wall={wall} isOverview={isOverview}><Side wall={wall} /></Cutaway>)}
      {[...trim, ...(isOverview ? [] : roof)].map(({ finish, geometry }) => <mesh key={geometry.uuid} geometry={geometry} material={MATERIALS[finish]} />)}
      {hasLand && (
        <mesh rotation={FLAT} position-y={-0.03}>
          <planeGeometry args={[400, 400]} />
          <meshLambertMaterial map={grass} emissive="#38472b" />
        </mesh>
      )}
    </>
  );
}

function Flooring({ layout, room }: { layout: Layout; room: Room }) {
  const [[width, , depth], [x, , z], kind] = [sizeOf(room.box), centreOf(room.box), room.floor ?? (room.isOutdoors ? "paving" : "vinyl")];
  const maps = useMemo(() => [floorTexture(kind, width, depth), shadeTexture(layout, room)], [layout, room]);
  useDisposal(maps);
  return (
    <mesh rotation={FLAT} position={[x, 0, z]} receiveShadow>
      <planeGeometry args={[width, depth]} />
      <meshStandardMaterial map={maps[0]} aoMap={maps[1]} roughness={PATTERNS[kind].roughness} />
    </mesh>
  );
}

function Side({ wall }: { wall: Wall }) {
  const shapes = useMemo(() => [shaded(merged(piecesOf(wall.pieces.map((each) => slab(each)), wall.colour ?? "#e6e3dc"))[0]!.geometry)], [wall]);
  useDisposal(shapes);
  return <mesh geometry={shapes[0]} material={MATERIALS.matte} receiveShadow onClick={halt} onPointerMove={halt} />;
}

/** Walls darken a little towards the floor. */
function shaded(geometry: BufferGeometry) {
  const [points, colours, colour] = [geometry.getAttribute("position"), geometry.getAttribute("color"), new Color()];
  for (let at = 0; at < points.count; at++) {
    colour.fromBufferAttribute(colours, at).multiplyScalar(0.78 + 0.22 * Math.min(points.getY(at) / 2.1, 1));
    colours.setXYZ(at, colour.r, colour.g, colour.b);
  }
  return geometry;
}

/** Skirting, and a frame round each doorway. */
function trimOf({ walls, doorways }: Layout): Part[] {
  const grown = ([low, high]: Box, by: number, top: number): Box => [[low[0] - by, low[1], low[2] - by], [high[0] + by, top, high[2] + by]];
  const skirting = walls.flatMap((each) => each.pieces).filter(([low]) => !low[1]).map((each) => slab(grown(each, 0.006, 0.09)));
  const frames = doorways.flatMap(({ box: [low, high] }) => {
    const along = high[0] - low[0] > high[2] - low[2] ? 0 : 2;
    const posts = [low, high].map((end): Box => [low.with(along, end[along]) as Triple, high.with(along, end[along]) as Triple]);
    return [...posts, [low.with(1, high[1] - 0.02), high] as Box].map((each) => slab(grown(each, 0.025, high[1] + 0.04), "#f4f4f2"));
  });
  return [...skirting, ...frames];
}

function ceilingOf({ box: [low, high], isOutdoors }: Room): Part[] {
  if (isOutdoors) return [];
  const [[width, , depth], top] = [sizeOf([low, high]), high[1]];
  const [columns, rows] = [width, depth].map((each) => Math.max(Math.round(each / 3), 1)) as Point;
  const lamp = (row: number): Part => ({ shape: "box", size: [0.6, 0.02, 0.6], at: [low[0] + width / columns / 2, top - 0.01, low[2] + ((row + 0.5) * depth) / rows], repeat: [columns, width / columns, 0, 0], finish: "glow" });
  return [{ ...slab([[low[0], top, low[2]], [high[0], top + 0.12, high[2]]], "#dfe0df"), finish: "glow" }, ...Array.from({ length: rows }, (_, row) => lamp(row))];
}
