import type { ThreeEvent } from "@react-three/fiber";
import { lazy, type RefObject, Suspense, useLayoutEffect, useMemo, useRef, useState } from "react";
import { ErrorBoundary } from "react-error-boundary";
import { Euler, type Group, MathUtils, Matrix4, type Object3D, Quaternion, Vector3 } from "three";

import type { Layout, Look, Pose, Thing, View } from "../scenes/types";
import { isCalm, placeOf } from "../scenes/walker";
import { sizeOf } from "./Building";
import { Cutaway, wallBehind } from "./Cutaway";
import { easing, useAnimation, useDisposal } from "./frames";
import { Model } from "./Model";
import { merged, type Part, piecesOf, type Triple } from "./parts";
import { Pieces, PLAIN, UNSEEN, useShape } from "./Shape";

const Dropped = lazy(() => import("./Dropped"));

type Props = { layout: Layout; view: View; hand: RefObject<Object3D | null>; isOverview: boolean; litIds: (string | undefined)[]; dragged?: Pose & { id: string }; onChoose: (id: string) => void; onHover: (id?: string) => void };
type Handlers = Record<"onClick" | "onPointerMove" | "onPointerOut", (event: ThreeEvent<MouseEvent>) => void>;

const EASY_TARGET = 0.2; // metres: what is smaller is padded for the pointer
const PADDED_UP_TO = 0.7;
const HUNG_FROM = 0.75;
const IN_HAND = 0.24;
const WITHIN_PUTTING_BACK = 2;
const FALLING_MS = 2200;
const turned = (degrees: number) => new Quaternion().setFromEuler(new Euler(0, MathUtils.degToRad(degrees), 0));

export function Things({ layout, view, hand, isOverview, litIds, dragged, onChoose, onHover }: Props) {
  const isMerged = (thing: Thing) => thing.isFixed && !thing.model;
  const fixed = useMemo(() => {
    const placed = ({ position, rotation, scale }: Thing) => new Matrix4().compose(new Vector3(...position), turned(rotation), new Vector3().setScalar(scale));
    const together = (things: Thing[]) => merged(things.flatMap((each) => piecesOf(each.parts, each.colour ?? PLAIN, placed(each))));
    const [low, high] = [false, true].map((isHigh) => layout.things.filter((each) => isMerged(each) && each.box[0][1] > HUNG_FROM === isHigh)) as [Thing[], Thing[]];
    const walls = high.map((each) => wallBehind(layout, each));
    return { low: together(low), high: [...new Set(walls)].map((wall) => ({ wall, pieces: together(high.filter((_, at) => walls[at] === wall)) })) };
  }, [layout]);
  useDisposal(useMemo(() => [...fixed.low, ...fixed.high.flatMap((each) => each.pieces)].map((each) => each.geometry), [fixed]));
  const handlersOf = ({ id }: Thing): Handlers => ({
    onClick: (event) => (event.stopPropagation(), onChoose(id)),
    onPointerMove: (event) => (event.stopPropagation(), onHover(id)),
    onPointerOut: () => onHover(),
  });
  return (
    <>
      <Pieces pieces={fixed.low} />
      {/* Under a light from above, what hangs on a wall would streak it to the floor. */}
      {fixed.high.map(({ wall, pieces }, at) => <Cutaway key={`${at} ${wall?.id}`} wall={wall} isOverview={isOverview}><Pieces pieces={pieces} casts={false} /></Cutaway>)}
      {layout.things.map((thing) => {
        const shared = { thing, look: view.things[thing.id] ?? {}, isLit: litIds.includes(thing.id) };
        if (isMerged(thing) || shared.look.isHidden) return null;
        if (thing.isDoor) return <Door key={thing.id} {...shared} handlers={handlersOf(thing)} />;
        return <Movable key={thing.id} {...shared} layout={layout} scale={thing.scale} {...(dragged?.id === thing.id ? dragged : placeOf(layout, view, thing))} hand={hand} isHeld={view.holding === thing.id} handlers={thing.isInteractive && view.holding !== thing.id ? handlersOf(thing) : undefined} />;
      })}
    </>
  );
}

type Shared = { thing: Thing; look: Look; isLit: boolean; handlers?: Handlers };
type MovableProps = Shared & Pose & { layout: Layout; hand: RefObject<Object3D | null>; isHeld: boolean };

function Movable({ thing, look, isLit, handlers, layout, position, rotation, scale: ownScale, hand, isHeld }: MovableProps) {
  const [group, { pieces, centre, size }] = [useRef<Group>(null), useShape(thing, look.colour)];
  const [first] = useState({ position, quaternion: turned(rotation), scale: thing.scale });
  const [fall, setFall] = useState<Vector3>();
  const [wasHeld, goal] = [useRef(false), useMemo(() => ({ at: new Vector3(), turn: new Quaternion(), aside: new Vector3(), isThere: false }), [])];
  const longest = Math.max(size.x, size.y, size.z, 0.01);

  useLayoutEffect(() => {
    const at = group.current!.position;
    const isDropped = wasHeld.current && !isHeld && !look.socketId && !isCalm() && Math.hypot(at.x - position[0], at.z - position[2]) > WITHIN_PUTTING_BACK;
    setFall(isDropped ? at.clone() : undefined);
    [wasHeld.current, goal.isThere] = [isHeld, false];
  }, [isHeld]);

  useAnimation((seconds) => {
    const [own, scale] = [group.current!, isHeld ? Math.min(thing.scale, IN_HAND / longest) : ownScale];
    if (isHeld && hand.current) hand.current.getWorldPosition(goal.at).sub(goal.aside.copy(centre).multiplyScalar(scale).applyQuaternion(hand.current.getWorldQuaternion(goal.turn)));
    else (goal.at.set(...position), goal.turn.copy(turned(rotation)));
    const share = (isHeld && goal.isThere) || isCalm() ? 1 : easing(12, seconds);
    own.position.lerp(goal.at, share);
    own.quaternion.slerp(goal.turn, share);
    own.scale.setScalar(MathUtils.lerp(own.scale.x, scale, share));
    goal.isThere = own.position.distanceTo(goal.at) < (isHeld ? 0.05 : 0.002);
    return !goal.isThere || own.quaternion.angleTo(goal.turn) > 0.002 || Math.abs(own.scale.x - scale) > 0.002;
  });

  const body = thing.model ? <Model model={thing.model} scale={thing.scale} /> : <Pieces pieces={pieces} isLit={isLit && !isHeld} casts={!isHeld && position[1] < 1} />;
  return (
    <>
      <group ref={group} {...first} visible={!fall} {...handlers} pointerEvents={handlers ? "auto" : "none"}>
        {body}
        {longest * thing.scale < PADDED_UP_TO && <mesh position={centre} material={UNSEEN}><boxGeometry args={size.toArray().map((each) => Math.max(each + 0.02, EASY_TARGET / thing.scale)) as Triple} /></mesh>}
      </group>
      {fall && (
        <ErrorBoundary fallback={null} onError={() => setFall(undefined)}>
          <Suspense>
            <Dropped layout={layout} from={fall} centre={centre} size={size} scale={thing.scale} lastsMs={FALLING_MS} onOver={() => setFall(undefined)}>{body}</Dropped>
          </Suspense>
        </ErrorBoundary>
      )}
    </>
  );
}

function Door({ thing, look, isLit, handlers }: Shared) {
  const [hinge, [across, height, deep]] = [useRef<Group>(null), sizeOf(thing.box)];
  const width = Math.max(across, deep) - 0.05;
  const pieces = useMemo(() => merged(piecesOf(leafOf(width, height - 0.03), thing.colour ?? "#b98d5c")), [thing]);
  useDisposal(useMemo(() => pieces.map((each) => each.geometry), [pieces]));
  const wanted = look.door === "open" ? -1.62 : 0;
  const [first] = useState(wanted);
  useAnimation((seconds) => {
    const { rotation } = hinge.current!;
    rotation.y = MathUtils.lerp(rotation.y, wanted, isCalm() ? 1 : easing(7, seconds));
    return Math.abs(rotation.y - wanted) > 0.002;
  });
  return (
    <group position={thing.position} rotation-y={MathUtils.degToRad(thing.rotation)}>
      <group ref={hinge} position-x={-width / 2} rotation-y={first} {...handlers}>
        <Pieces pieces={pieces} isLit={isLit} casts={false} />
      </group>
    </group>
  );
}

const leafOf = (width: number, height: number): Part[] => [
  { shape: "box", size: [width, height, 0.045], at: [width / 2, height / 2, 0] },
  { shape: "box", size: [0.22, 0.76, 0.052], at: [width - 0.32, 1.5, 0], colour: "#5d646b" },
  { shape: "box", size: [0.18, 0.72, 0.056], at: [width - 0.32, 1.5, 0], colour: "#bcd7e6", finish: "gloss" },
  { shape: "box", size: [width - 0.06, 0.2, 0.05], at: [width / 2, 0.13, 0], colour: "#c8ccd0", finish: "metal" },
  { shape: "cylinder", size: [0.05, 0.11, 0.05], at: [width - 0.08, 1.02, 0], turn: [90, 0, 0], colour: "#c8ccd0", finish: "metal" },
  { shape: "box", size: [0.14, 0.02, 0.02], at: [width - 0.13, 1.02, 0.06], mirror: "z", colour: "#c8ccd0", finish: "metal" },
];
