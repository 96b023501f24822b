import { Canvas, useThree } from "@react-three/fiber";
import { useXR, XR } from "@react-three/xr";
import { Compass, RectangleGoggles, ScanLine } from "lucide-react";
import { type RefObject, useEffect, useMemo, useRef, useState } from "react";
import { type Mesh, NeutralToneMapping, type Object3D } from "three";

import { translate } from "../browser/i18n";
import { lacksGraphicsCard } from "../scenes/graphics";
import { GLASS } from "../scenes/Hud";
import type { Box, Layout, Point, Pose, View } from "../scenes/types";
import type { Play, Told } from "../scenes/usePlay";
import type { Walker } from "../scenes/walker";
import { complain } from "../studio/api";
import { Tool } from "../studio/parts";
import type { Profile } from "../study/profile";
import { Body } from "./Body";
import { Building } from "./Building";
import { Dragging, Eyes, Gyroscope, Keys, Orbit } from "./Cameras";
import { Credits } from "./Credits";
import { Effects } from "./Effects";
import { Guide } from "./Guide";
import { Handles, Outline } from "./Handles";
import { createStore, Headset } from "./Headset";
import { Lighting } from "./Lighting";
import { type Marker, MarkerLayer, markersOf, type Tags, Tracker } from "./Markers";
import type { Triple } from "./parts";
import { untouchable } from "./Shape";
import { Things } from "./Things";

type Editing = { faultyIds: (string | undefined)[]; onHandle: (pose: Pose) => Promise<unknown> };
/** With neither `play` nor `editing` it is only looked at. */
export type Props = { layout: Layout; view: View; walker: Walker; told: Told[]; isOverview: boolean; play?: Play; editing?: Editing; guide?: Profile; chosenId?: string; hintedId?: string; onChoose?: (id?: string) => void };

const [SKY, BACKDROP, CHOSEN, FAULTY] = ["#cfe5f5", "#dfe5ec", "#5b5bd6", "#e5484d"];

export default function Stage(props: Props) {
  const { layout, view, walker, play, editing, chosenId, hintedId, isOverview } = props;
  const [[store], tags] = [useState(createStore), useMemo<Tags>(() => new Map(), [])];
  const [hoveredId, setHoveredId] = useState<string>();
  const [offered, setOffered] = useState<XRSessionMode[]>([]);
  const [tilts, setTilts] = useState(false);
  const markers = useMemo(() => markersOf(layout, view), [layout, view]);
  const litIds = [hoveredId, chosenId, hintedId];
  useEffect(() => () => void store.getState().session?.end(), []);
  // A session can't begin until the canvas has its renderer.
  function offerSessions() {
    for (const mode of play ? (["immersive-vr", "immersive-ar"] as const) : []) navigator.xr?.isSessionSupported(mode).then((isSo) => isSo && setOffered((old) => [...old, mode]), console.warn);
  }
  async function toggleTilt() {
    const ask = (DeviceOrientationEvent as { requestPermission?: () => Promise<string> }).requestPermission; // Safari
    setTilts(!tilts && (!ask || (await ask()) === "granted"));
  }
  return (
    <div className={`absolute inset-0 ${hoveredId && (play || editing) ? "cursor-pointer" : "cursor-grab"}`}>
      <Canvas role="img" aria-label={layout.title} frameloop="demand" shadows="percentage" dpr={lacksGraphicsCard() ? 0.6 : [1, 1.75]} resize={{ offsetSize: true }} camera={{ far: 400 }} gl={{ toneMapping: NeutralToneMapping, antialias: !lacksGraphicsCard() }} className="touch-none" onCreated={offerSessions}>
        <XR store={store}>
          <World {...props} markers={markers} tags={tags} litIds={litIds} onHover={setHoveredId} />
          {tilts && !isOverview && <Gyroscope walker={walker} />}
        </XR>
      </Canvas>
      <MarkerLayer markers={play ? markers : markers.filter(({ label, thing }) => label || litIds.includes(thing.id))} tags={tags} litIds={editing ? [hoveredId] : litIds} hintedId={hintedId} />
      <Credits layout={layout} />
      <div className={`${GLASS} absolute right-2 bottom-2 z-10 flex flex-col p-0.5 empty:hidden sm:right-3 sm:bottom-3`}>
        {play && !isOverview && "DeviceOrientationEvent" in window && matchMedia("(pointer: coarse)").matches && <Tool icon={Compass} label={translate("scene.tilt")} aria-pressed={tilts} onClick={toggleTilt} />}
        {offered.includes("immersive-vr") && <Tool icon={RectangleGoggles} label={translate("scene.enterVr")} onClick={() => store.enterVR().catch(complain)} />}
        {offered.includes("immersive-ar") && <Tool icon={ScanLine} label={translate("scene.enterAr")} onClick={() => store.enterAR().catch(complain)} />}
      </div>
    </div>
  );
}

type WorldProps = Props & { markers: Marker[]; tags: Tags; litIds: (string | undefined)[]; onHover: (id?: string) => void };

function World({ layout, view, walker, told, play, editing, guide, chosenId, onChoose, markers, tags, litIds, onHover, ...rest }: WorldProps) {
  const [mode, invalidate] = [useXR((state) => state.mode), useThree((state) => state.invalidate)];
  const [hand, target] = [useRef<Object3D>(null), useRef<Mesh>(null)];
  const [isModel, isOverview] = [mode === "immersive-ar", mode ? mode === "immersive-ar" : rest.isOverview];
  const extent = useMemo(() => [Math.min, Math.max].map((most, end) => [0, 1, 2].map((axis) => most(...layout.rooms.map(({ box }) => box[end]![axis]!))) as Triple) as Box, [layout]);
  const [dragged, setDragged] = useState<Pose & { id: string }>();
  const chosen = editing && layout.things.find(({ id }) => id === chosenId);
  const isClick = () => !!mode || !walker.isDragging;
  function walk(point: Point) {
    const to = isClick() && walker.nearest(point);
    if (to) (onChoose?.(), play?.walkTo(to));
  }
  function aim(point?: Point) {
    const to = play && point && walker.nearest(point);
    target.current!.visible = !!to;
    if (to) target.current!.position.set(to[0], 0.02, to[1]);
    invalidate();
  }
  return (
    <>
      {!isModel && <color attach="background" args={[isOverview ? BACKDROP : SKY]} />}
      {!isOverview && <fog attach="fog" args={[SKY, 25, 110]} />}
      <Lighting extent={extent} />
      <Building layout={layout} isOverview={isOverview} hasLand={!isOverview} onFloor={walk} onHover={aim} />
      <Things layout={layout} view={view} hand={hand} isOverview={isOverview} litIds={litIds} dragged={dragged} onChoose={(id) => isClick() && onChoose?.(id)} onHover={onHover} />
      {editing && layout.things.map(({ id, box }) => id !== dragged?.id && (editing.faultyIds.includes(id) ? <Outline key={id} box={box} colour={FAULTY} opacity={0.3} /> : id === chosenId && <Outline key={id} box={box} colour={CHOSEN} />))}
      {chosen && !chosen.isDoor && <Handles key={chosen.id} thing={chosen} pose={dragged ?? chosen} isHung={layout.walls.some(({ id }) => id === chosen.parentId)} onDrag={(pose) => setDragged({ ...pose, id: chosen.id })} onDrop={(pose) => editing.onHandle(pose).finally(() => setDragged(undefined))} />}
      <Effects layout={layout} view={view} told={told} hand={hand} />
      <Body walker={walker} hand={hand} isSeen={isOverview} glides={mode !== "immersive-vr"} />
      {guide && play && <Guide layout={layout} walker={walker} profile={guide} onAsk={play.askHint} />}
      <Footprint mesh={target} />
      {mode && play ? (
        <Headset play={play} extent={extent} isModel={isModel} markers={markers} chosenId={chosenId} hand={hand} onChoose={onChoose!} />
      ) : (
        <>
          {isOverview ? <Orbit extent={extent} wheelZooms={!!(play ?? editing)} /> : <Eyes walker={walker} />}
          <Dragging walker={walker} turns={!isOverview} />
          {play && !play.moment.finishedAt && <Keys walker={walker} view={view} />}
          <Tracker layout={layout} view={view} markers={markers} tags={tags} seesThrough={isOverview} />
        </>
      )}
    </>
  );
}

function Footprint({ mesh }: { mesh: RefObject<Mesh | null> }) {
  return (
    <mesh ref={mesh} visible={false} rotation-x={-Math.PI / 2} raycast={untouchable}>
      <ringGeometry args={[0.17, 0.22, 32]} />
      <meshBasicMaterial color="white" transparent opacity={0.8} />
    </mesh>
  );
}
