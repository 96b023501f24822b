// Where the student stands and looks. It changes every frame, so it is kept out of React, and it needs no WebGL.
import type { Triple } from "../stage/parts";
import type { Box, Layout, Point, Thing, View } from "./types";

export const EYES = 1.6;
const GLIDING = 3; // metres a second
const NOD = 0.65; // of the way to a thing, which keeps the room in sight as well
const CLEAR_OF_DOORS = 0.3;

export const centreOf = ([low, high]: Box) => low.map((each, axis) => (each + high[axis]!) / 2) as Triple;
export const isCalm = () => matchMedia("(prefers-reduced-motion: reduce)").matches;
const turnBetween = (from: number, to: number) => Math.atan2(Math.sin(to - from), Math.cos(to - from));

export class Walker {
  at: Point;
  yaw: number;
  pitch = -0.2;
  /** Whether it has moved by itself since the server was last told. */
  hasStrayed = false;
  isDragging = false;
  /** Whether something draws it, and calls `advance`. Otherwise walks take no time. */
  glides = false;
  wake = () => {};
  private path: Point[] = [];
  private gaze?: Triple;
  private arrive?: () => void;
  private readonly bits: string;

  constructor(private readonly layout: Layout, start: Point) {
    [this.at, this.yaw, this.bits] = [start, (layout.facing * Math.PI) / 180, atob(layout.floor.bits)];
  }

  follow(path: Point[], gaze?: Triple): Promise<void> {
    this.settle();
    [this.path, this.gaze, this.hasStrayed] = [[...path], gaze, false];
    const arrived = new Promise<void>((resolve) => (this.arrive = resolve));
    if (!this.glides || !path.length || isCalm() || document.hidden) this.advance(Infinity);
    this.wake();
    return arrived;
  }

  /** Ends a walk at once. */
  settle() {
    if (this.path.length) this.advance(Infinity);
  }

  turn(yaw: number, pitch = 0) {
    [this.yaw, this.pitch, this.gaze] = [this.yaw + yaw, Math.max(-1.35, Math.min(1.2, this.pitch + pitch)), undefined];
    this.wake();
  }

  lookAhead() {
    void this.follow([this.at], [this.at[0] - 3 * Math.sin(this.yaw), EYES - 0.6, this.at[1] - 3 * Math.cos(this.yaw)]);
  }

  /** Sliding along whatever is in the way. */
  step(east: number, south: number, view: View) {
    const pieces = this.path.length ? 0 : Math.ceil(Math.hypot(east, south) / 0.08);
    for (let count = 0; count < pieces; count++) {
      const [x, z] = this.at;
      const tries: Point[] = [[x + east / pieces, z + south / pieces], [x + east / pieces, z], [x, z + south / pieces]];
      this.at = tries.find((each) => this.isFloor(each) && !this.meetsDoor(each, view)) ?? this.at;
      this.hasStrayed = true;
    }
  }

  /** The nearest place to stand, for a point that may lie under furniture. */
  nearest([x, z]: Point): Point | undefined {
    const around = (radius: number) => Array.from({ length: 12 }, (_, at): Point => [x + radius * Math.cos((at * Math.PI) / 6), z + radius * Math.sin((at * Math.PI) / 6)]);
    const fromHere = (point: Point) => Math.hypot(point[0] - this.at[0], point[1] - this.at[1]);
    return [0, 0.25, 0.5, 0.8].flatMap((radius) => around(radius).sort((one, other) => fromHere(one) - fromHere(other))).find((each) => this.isFloor(each));
  }

  /** Whether it is still on the move. */
  advance(seconds: number): boolean {
    for (let left = GLIDING * seconds; left > 0 && this.path.length; ) {
      const [[x, z], next] = [this.at, this.path[0]!];
      const gap = Math.hypot(next[0] - x, next[1] - z);
      this.at = gap <= left ? this.path.shift()! : [x + ((next[0] - x) * left) / gap, z + ((next[1] - z) * left) / gap];
      left -= gap;
    }
    if (!this.path.length) this.arrive?.();
    const ahead = this.gaze && this.path.length > 4 ? this.path[2]! : undefined;
    const [x, y, z] = ahead ? [ahead[0], EYES - 0.2, ahead[1]] : (this.gaze ?? []);
    if (x === undefined) return this.path.length > 0;
    const [east, south, share] = [x - this.at[0], z! - this.at[1], 1 - Math.exp(-7 * seconds)];
    const [yaw, pitch] = [turnBetween(this.yaw, Math.atan2(-east, -south)), NOD * Math.atan2(y! - EYES, Math.hypot(east, south)) - 0.06 - this.pitch];
    [this.yaw, this.pitch] = [this.yaw + yaw * share, this.pitch + pitch * share];
    if (!this.path.length && (share === 1 || Math.hypot(yaw, pitch) < 0.01)) this.gaze = undefined;
    return true;
  }

  private isFloor([x, z]: Point) {
    const { origin, cell, columns, rows } = this.layout.floor;
    const [column, row] = [Math.floor((x - origin[0]) / cell), Math.floor((z - origin[1]) / cell)];
    const at = row * columns + column;
    return column >= 0 && column < columns && row >= 0 && row < rows && !!(this.bits.charCodeAt(at >> 3) & (128 >> (at & 7)));
  }

  /** Stepping away from one is always allowed. */
  private meetsDoor(point: Point, view: View) {
    const gap = ([x, z]: Point, [low, high]: Box) => Math.hypot(Math.max(low[0] - x, 0, x - high[0]), Math.max(low[2] - z, 0, z - high[2]));
    return this.layout.things.some(({ id, isDoor, box }) => isDoor && view.things[id]?.door !== "open" && gap(point, box) < Math.min(CLEAR_OF_DOORS, gap(this.at, box)));
  }
}

/** Where a thing stands: at home, or beside any others in its socket. */
export function placeOf(layout: Layout, view: View, thing: Thing): { position: Triple; rotation: number; centre: Triple } {
  const socket = layout.things.find(({ id }) => id === view.things[thing.id]?.socketId);
  if (!socket?.seat) return { position: thing.position, rotation: thing.rotation, centre: centreOf(thing.box) };
  const sharers = layout.things.filter(({ id }) => view.things[id]?.socketId === socket.id);
  const [[x, y, z], turn] = [socket.seat, (socket.rotation * Math.PI) / 180];
  const aside = (sharers.indexOf(thing) - (sharers.length - 1) / 2) * Math.min(0.25, (socket.box[1][0] - socket.box[0][0]) / sharers.length);
  const position: Triple = [x + aside * Math.cos(turn), y, z - aside * Math.sin(turn)];
  return { position, rotation: socket.rotation, centre: [position[0], y + (thing.box[1][1] - thing.box[0][1]) / 2, position[2]] };
}

export function gazeAt(layout: Layout, view: View, id?: string | null): Triple | undefined {
  const thing = layout.things.find((each) => each.id === id && each.id !== view.holding && !each.isPlace);
  return thing && placeOf(layout, view, thing).centre;
}
