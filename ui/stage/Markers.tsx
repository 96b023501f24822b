// Rings and labels over things. They are HTML, to be sharp at any size, and the pointer passes through them.
import { useMemo } from "react";
import { Box3, Ray, Vector3 } from "three";

import type { Layout, Thing, View } from "../scenes/types";
import { placeOf } from "../scenes/walker";
import { useAnimation } from "./frames";
import type { Triple } from "./parts";

export type Marker = { thing: Thing; at: Triple; label?: string };
export type Tags = Map<string, HTMLElement>;

type Place = { left: number; top: number; width: number; height: number };

const FARTHEST = 12;

export function markersOf(layout: Layout, view: View): Marker[] {
  return layout.things.flatMap((thing) => {
    const [look, label] = [view.things[thing.id] ?? {}, view.things[thing.id]?.label ?? thing.label ?? undefined];
    if (look.isHidden || thing.id === view.holding || !(thing.isInteractive || label)) return [];
    const [[x, y, z], turn] = [placeOf(layout, view, thing).centre, (thing.rotation * Math.PI) / 180];
    const half = look.door === "open" ? Math.max(thing.box[1][0] - thing.box[0][0], thing.box[1][2] - thing.box[0][2]) / 2 : 0;
    return [{ thing, label, at: [x + half * (Math.sin(turn) - Math.cos(turn)), y, z + half * (Math.cos(turn) + Math.sin(turn))] as Triple }];
  });
}

export function MarkerLayer({ markers, tags, litIds, hintedId }: { markers: Marker[]; tags: Tags; litIds: (string | undefined)[]; hintedId?: string }) {
  return (
    <div aria-hidden className="pointer-events-none absolute inset-0 overflow-hidden select-none">
      {markers.map(({ thing: { id, name, isInteractive }, label }) => {
        const words = [litIds.includes(id) && name, label].filter(Boolean).join(" · ");
        return (
          <div key={id} data-thing={id} ref={(node) => void (node ? tags.set(id, node) : tags.delete(id))} style={{ visibility: "hidden" }} className="absolute top-0 left-0 -m-1.5 size-3">
            {id === hintedId && <span className="absolute -inset-3 rounded-full border-4 border-amber-400 motion-safe:animate-pulse" />}
            {isInteractive && <span className="absolute -inset-1 rounded-full border-2 border-(--accent-9) opacity-90 outline outline-white" />}
            {words && <span data-words className="absolute top-6 left-1/2 w-max max-w-48 -translate-x-1/2 rounded-md bg-black/70 px-1.5 py-0.5 text-center text-xs font-medium text-white">{words}</span>}
          </div>
        );
      })}
    </div>
  );
}

/** Keeps each tag over its thing, and hides it behind walls and shut doors. */
export function Tracker({ layout, view, markers, tags, seesThrough }: { layout: Layout; view: View; markers: Marker[]; tags: Tags; seesThrough: boolean }) {
  const screens = useMemo(() => {
    const doors = layout.things.filter(({ id, isDoor }) => isDoor && view.things[id]?.door !== "open");
    return [...layout.walls.flatMap(({ id, pieces }) => pieces.map((box) => ({ id, box }))), ...doors].map(({ id, box }) => ({ id, box: new Box3(new Vector3(...box[0]), new Vector3(...box[1])) }));
  }, [layout, view]);
  const [ray, point, hit] = useMemo(() => [new Ray(), new Vector3(), new Vector3()] as const, []);
  useAnimation((_, { camera, size }) => {
    camera.updateMatrixWorld();
    const taken: Place[] = [];
    for (const { thing, at } of markers) {
      const distance = camera.getWorldPosition(ray.origin).distanceTo(point.set(...at));
      ray.lookAt(point);
      const isHidden = !seesThrough && (distance > FARTHEST || screens.some(({ id, box }) => id !== thing.id && ray.intersectBox(box, hit) && hit.distanceTo(ray.origin) < distance - 0.02));
      const { x, y, z } = point.project(camera);
      const isShown = !isHidden && Math.max(Math.abs(x), Math.abs(y), Math.abs(z)) < 1;
      const [tag, left, top] = [tags.get(thing.id), ((1 + x) * size.width) / 2, ((1 - y) * size.height) / 2];
      Object.assign(tag?.style ?? {}, { visibility: isShown ? "visible" : "hidden", translate: `${left}px ${top}px` });
      const words = isShown && tag?.querySelector<HTMLElement>("[data-words]");
      if (words) words.style.marginTop = `${claim(taken, { left, top, width: words.offsetWidth, height: words.offsetHeight }) - top}px`;
    }
  });
  return null;
}

/** The first free height at or below the place's own, so that neighbours' labels stack. */
function claim(taken: Place[], place: Place): number {
  const meets = (other: Place) => 2 * Math.abs(other.left - place.left) < other.width + place.width && place.top < other.top + other.height && other.top < place.top + place.height;
  for (let other; (other = taken.find(meets)); ) place.top = other.top + other.height + 1;
  return taken.push(place), place.top;
}
