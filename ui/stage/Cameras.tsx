import { OrbitControls } from "@react-three/drei";
import { useThree } from "@react-three/fiber";
import { useEffect, useMemo, useRef } from "react";
import { Euler, MathUtils, type PerspectiveCamera, Quaternion } from "three";

import type { Box, View } from "../scenes/types";
import { centreOf, EYES, type Walker } from "../scenes/walker";
import { sizeOf } from "./Building";
import { useAnimation } from "./frames";

const PACE = 2; // metres a second
const TURNING = 1.9; // radians a second
const A_CLICK = 6; // pixels that a pointer may slip
/** Forwards, rightwards and anticlockwise. Codes name places on the keyboard, so they hold in any layout. */
const KEYS: Record<string, [number, number, number]> = { KeyW: [1, 0, 0], ArrowUp: [1, 0, 0], KeyS: [-1, 0, 0], ArrowDown: [-1, 0, 0], KeyA: [0, -1, 0], KeyD: [0, 1, 0], ArrowLeft: [0, 0, 1], ArrowRight: [0, 0, -1] };

function useEvents(target: EventTarget, listeners: Record<string, (event: any) => unknown>, keys: unknown[]) {
  useEffect(() => {
    const stop = new AbortController();
    for (const [name, listener] of Object.entries(listeners)) target.addEventListener(name, listener, { signal: stop.signal });
    return () => stop.abort();
  }, [target, ...keys]);
}

/** Tells a drag from a click, and turns the head by it if it `turns`. */
export function Dragging({ walker, turns }: { walker: Walker; turns: boolean }) {
  const [canvas, get] = [useThree((state) => state.gl.domElement), useThree((state) => state.get)];
  const last = useRef<{ id: number; x: number; y: number; slip: number }>(undefined);
  const pointerdown = ({ pointerId, clientX, clientY }: PointerEvent) => ([last.current, walker.isDragging] = [{ id: pointerId, x: clientX, y: clientY, slip: 0 }, false]);
  function pointermove({ pointerId, clientX, clientY, buttons }: PointerEvent) {
    if (!buttons || last.current?.id !== pointerId) return;
    const [right, down, { camera, size }] = [clientX - last.current.x, clientY - last.current.y, get()];
    last.current = { id: pointerId, x: clientX, y: clientY, slip: last.current.slip + Math.hypot(right, down) };
    walker.isDragging = last.current.slip > A_CLICK;
    const perPixel = (1.5 * MathUtils.degToRad((camera as PerspectiveCamera).fov)) / size.height;
    if (turns && walker.isDragging) walker.turn(right * perPixel, down * perPixel);
  }
  useEvents(canvas, { pointerdown }, [walker]);
  useEvents(window, { pointermove, pointerup: () => (last.current = undefined) }, [walker, turns]);
  return null;
}

export function Keys({ walker, view }: { walker: Walker; view: View }) {
  const down = useMemo(() => new Set<string>(), []);
  function keydown(event: KeyboardEvent) {
    const isTaken = (event.target as Element).closest("input, textarea, select, [role=radiogroup], [role=menu], [role=dialog]");
    if (!(event.code in KEYS) || isTaken || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    down.add(event.code);
    walker.wake();
  }
  useEvents(window, { keydown, keyup: ({ code }: KeyboardEvent) => down.delete(code), blur: () => down.clear() }, [walker]);
  useAnimation((seconds) => {
    if (!down.size) return false;
    const [ahead, right, left] = [0, 1, 2].map((axis) => Math.sign([...down].reduce((sum, code) => sum + KEYS[code]![axis]!, 0))) as [number, number, number];
    const [stride, sin, cos] = [(PACE * seconds) / (Math.hypot(ahead, right) || 1), Math.sin(walker.yaw), Math.cos(walker.yaw)];
    walker.turn(left * TURNING * seconds);
    walker.step(stride * (right * cos - ahead * sin), stride * (-right * sin - ahead * cos), view);
    return true;
  }, -3);
  return null;
}

/** A phone's own turning is added to the head's. */
export function Gyroscope({ walker }: { walker: Walker }) {
  const heading = useRef<number>(undefined);
  function deviceorientation({ alpha, beta, gamma }: DeviceOrientationEvent) {
    if (alpha === null) return;
    const [spin, tilt, roll] = [alpha, beta!, gamma!].map(MathUtils.degToRad) as [number, number, number];
    const back = new Quaternion().setFromEuler(new Euler(tilt, spin, -roll, "YXZ")).multiply(new Quaternion().setFromEuler(new Euler(-Math.PI / 2, 0, 0)));
    const { x, y } = new Euler().setFromQuaternion(back, "YXZ");
    walker.turn(y - (heading.current ?? y), x - walker.pitch);
    heading.current = y;
  }
  useEvents(window, { deviceorientation }, [walker]);
  return null;
}

function setLens(camera: PerspectiveCamera, fov: number, near: number) {
  if (camera.fov !== fov || camera.near !== near) Object.assign(camera, { fov, near }).updateProjectionMatrix();
}

export function Eyes({ walker }: { walker: Walker }) {
  useAnimation((_, { camera, size }) => {
    setLens(camera as PerspectiveCamera, size.width < size.height ? 80 : 60, 0.05);
    camera.position.set(walker.at[0], EYES, walker.at[1]);
    camera.rotation.set(walker.pitch, walker.yaw, 0, "YXZ");
  }, -1);
  return null;
}

export function Orbit({ extent, wheelZooms }: { extent: Box; wheelZooms: boolean }) {
  const get = useThree((state) => state.get);
  const [[x, , z], [width, , depth]] = [centreOf(extent), sizeOf(extent)];
  const target = useMemo(() => [x, 0.4, z] as const, [x, z]);
  const span = Math.hypot(width, depth);
  useEffect(() => {
    const { camera, size, invalidate } = get();
    const distance = (1.1 * span + 5) * Math.max(1, (1.15 * size.height) / size.width);
    setLens(camera as PerspectiveCamera, 36, 0.5);
    camera.position.set(x + 0.3 * distance, 0.72 * distance, z + 0.62 * distance);
    camera.lookAt(...target);
    invalidate();
  }, [target, span]);
  return <OrbitControls makeDefault zoomToCursor target={target} enableZoom={wheelZooms} enableDamping={false} minDistance={2} maxDistance={4 * span + 15} maxPolarAngle={1.35} screenSpacePanning={false} />;
}
