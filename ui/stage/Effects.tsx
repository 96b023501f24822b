// Each effect is a few clouds of particles, moved by a shader: one draw call a cloud.
import { type RefObject, useMemo, useRef, useState } from "react";
import { Color, InstancedBufferAttribute, InstancedBufferGeometry, type Object3D, PlaneGeometry, type PointLight, ShaderMaterial, Vector3 } from "three";

import type { Effect, Layout, Thing, View } from "../scenes/types";
import type { Told } from "../scenes/usePlay";
import { isCalm, placeOf } from "../scenes/walker";
import { useAnimation, useDisposal } from "./frames";
import type { Triple } from "./parts";
import { untouchable } from "./Shape";

/** Pairs are at birth and at death. */
type Recipe = { count: number; life: number; travel: Triple; spread: [number, number]; size: [number, number]; colours: [string, string]; opacity: number; fall?: number; lift?: number; isRing?: boolean };

const RECIPES: Record<Effect, Recipe[]> = {
  fire: [
    { count: 26, life: 3.2, lift: 0.35, travel: [0, 1.15, 0], spread: [0.1, 0.55], size: [0.3, 0.95], colours: ["#2c2a29", "#6b6967"], opacity: 0.4 },
    { count: 70, life: 0.85, lift: -0.08, travel: [0, 0.72, 0], spread: [0.22, 0.05], size: [0.3, 0.08], colours: ["#ff9a1f", "#e0290b"], opacity: 0.9 },
    { count: 30, life: 0.6, lift: -0.06, travel: [0, 0.36, 0], spread: [0.14, 0.03], size: [0.2, 0.05], colours: ["#fff6c4", "#ffc02e"], opacity: 0.95 },
  ],
  smoke: [{ count: 46, life: 7, travel: [0, 0.35, 0], spread: [0.5, 2.6], size: [0.9, 1.7], colours: ["#39383a", "#69686b"], opacity: 0.36 }],
  steam: [{ count: 18, life: 2.4, travel: [0, 0.6, 0], spread: [0.03, 0.14], size: [0.06, 0.3], colours: ["#ffffff", "#dfe4e8"], opacity: 0.45 }],
  sparks: [{ count: 36, life: 0.7, travel: [0, 0.75, 0], spread: [0.02, 0.5], fall: 0.8, size: [0.045, 0.015], colours: ["#fff3b0", "#ff7a00"], opacity: 1 }],
  spray: [{ count: 80, life: 0.55, travel: [0, 0.9, 0], spread: [0.01, 0.28], size: [0.04, 0.55], colours: ["#ffffff", "#e3edf3"], opacity: 0.55 }],
  water: [{ count: 44, life: 0.5, lift: 0.2, travel: [0, -0.08, 0], spread: [0.004, 0.025], fall: 0.2, size: [0.02, 0.035], colours: ["#d6efff", "#69b4ec"], opacity: 0.8 }],
  glow: [{ count: 3, life: 2.4, travel: [0, 0, 0], spread: [0, 0], size: [0.3, 0.45], colours: ["#ffe27a", "#ffd23c"], opacity: 0.35 }],
  alarm: [{ count: 3, life: 1.8, travel: [0, 0, 0], spread: [0, 0], size: [0.15, 1.1], colours: ["#ff2b1f", "#ff5a3c"], opacity: 0.9, isRing: true }],
};

const VERTEX = `
  attribute vec4 seed;
  uniform float time, life, fall;
  uniform vec2 spread, size;
  uniform vec3 origin, travel;
  varying vec2 corner;
  varying float age;
  void main() {
    age = fract(time / life + seed.w);
    corner = position.xy;
    vec3 aside = vec3(cos(6.283 * seed.x), 0.0, sin(6.283 * seed.x)) * sqrt(seed.y) * mix(spread.x, spread.y, age);
    aside.x += 0.15 * spread.x * age * sin(5.0 * time + 20.0 * seed.z);
    vec4 seen = viewMatrix * vec4(origin + aside + travel * age * (0.65 + 0.35 * seed.z) - vec3(0.0, fall * age * age, 0.0), 1.0);
    float scale = length(viewMatrix[0].xyz);
    seen.xyz += scale * vec3(0.5 * corner * mix(size.x, size.y, age), 0.1);
    gl_Position = projectionMatrix * seen;
  }`;
const FRAGMENT = `
  uniform vec3 young, old;
  uniform float opacity, ring;
  varying vec2 corner;
  varying float age;
  void main() {
    float radius = length(corner);
    float shape = mix(1.0 - smoothstep(0.15, 1.0, radius), 1.0 - smoothstep(0.0, 0.07, abs(radius - 0.9)), ring);
    gl_FragColor = vec4(mix(young, old, age), opacity * shape * smoothstep(0.0, 0.12, age) * (1.0 - smoothstep(0.5, 1.0, age)));
    #include <colorspace_fragment>
  }`;

const BURST_MS = 2200;
const FROM_THE_MIDDLE: Effect[] = ["alarm", "glow", "spray"];

export function Effects({ layout, view, told, hand }: { layout: Layout; view: View; told: Told[]; hand: RefObject<Object3D | null> }) {
  const [light, [, redraw]] = [useRef<PointLight>(null), useState(0)];
  const sourceOf = (thing: Thing, effect: Effect): Triple => {
    const [x, y, z] = placeOf(layout, view, thing).centre;
    return [x, FROM_THE_MIDDLE.includes(effect) ? y : y + (thing.box[1][1] - thing.box[0][1]) / 2, z];
  };
  const lasting = layout.things.flatMap((thing) => (view.things[thing.id]?.effect && !view.things[thing.id]!.isHidden ? [{ key: thing.id, thing, effect: view.things[thing.id]!.effect!, isBurst: false }] : []));
  const recent = told.filter(({ type, at }) => type === "show" && Date.now() - at < BURST_MS);
  const bursts = recent.flatMap(({ key, target, effect }) => layout.things.filter(({ id }) => id === target).map((thing) => ({ key: `${key}`, thing, effect: effect!, isBurst: true })));
  const fire = lasting.find(({ effect }) => effect === "fire");
  useAnimation((_, { clock }) => {
    light.current!.intensity = fire ? 1.6 + (isCalm() ? 0 : 0.3 * Math.sin(9 * clock.elapsedTime) * Math.sin(4.3 * clock.elapsedTime)) : 0;
    if (recent.some(({ at }) => Date.now() - at >= BURST_MS)) redraw(Date.now());
    return recent.length > 0;
  });
  const [x, y, z] = fire ? sourceOf(fire.thing, "fire") : [0, 0, 0];
  return (
    <>
      {/* It is always there, since adding a light makes every shader compile again. */}
      <pointLight ref={light} position={[x, y + 0.35, z]} color="#ff7b24" distance={5} decay={1} />
      {[...lasting, ...bursts].flatMap(({ key, thing, effect, isBurst }) => {
        const [isAimed, isCarried] = [isBurst && effect === "spray" && !!view.holding, view.holding === thing.id];
        return RECIPES[effect].map((recipe, at) => <Cloud key={`${key} ${effect} ${at}`} recipe={recipe} order={at} at={sourceOf(thing, effect)} from={isAimed || isCarried ? hand : undefined} isAimed={isAimed} />);
      })}
    </>
  );
}

function Cloud({ recipe, order, at, from, isAimed }: { recipe: Recipe; order: number; at: Triple; from?: RefObject<Object3D | null>; isAimed: boolean }) {
  const made = useMemo(() => cloudOf(recipe), [recipe]);
  useDisposal(made);
  const [geometry, material] = made;
  useAnimation((seconds) => {
    const { time, origin, travel } = material.uniforms;
    origin!.value.set(at[0], at[1] + (recipe.lift ?? 0), at[2]);
    from?.current?.getWorldPosition(origin!.value);
    if (isAimed) travel!.value.set(...at).sub(origin!.value).multiplyScalar(1.25);
    time!.value += isCalm() ? 0 : seconds;
    return !isCalm();
  });
  return <mesh geometry={geometry} material={material} frustumCulled={false} renderOrder={2 + order} raycast={untouchable} />;
}

function cloudOf({ count, life, travel, spread, size, colours, opacity, fall = 0, isRing }: Recipe): [InstancedBufferGeometry, ShaderMaterial] {
  const [quad, geometry] = [new PlaneGeometry(2, 2), Object.assign(new InstancedBufferGeometry(), { instanceCount: count })];
  const seeds = Float32Array.from({ length: 4 * count }, (_, at) => (at % 4 === 3 ? at / (4 * count) : Math.random()));
  geometry.setIndex(quad.index).setAttribute("position", quad.getAttribute("position")).setAttribute("seed", new InstancedBufferAttribute(seeds, 4));
  const values = { time: 0, life, fall, spread, size, opacity, ring: +!!isRing, origin: new Vector3(), travel: new Vector3(...travel), young: new Color(colours[0]), old: new Color(colours[1]) };
  const uniforms = Object.fromEntries(Object.entries(values).map(([name, value]) => [name, { value }]));
  return [geometry, new ShaderMaterial({ uniforms, vertexShader: VERTEX, fragmentShader: FRAGMENT, transparent: true, depthWrite: false })];
}
