// VR puts a student in the room. AR stands it before them as a model.
import { Billboard } from "@react-three/drei";
import { useFrame } from "@react-three/fiber";
import { createXRStore, useXRInputSourceState, XROrigin, XRSpace } from "@react-three/xr";
import { type RefObject, useEffect, useMemo, useRef } from "react";
import { Euler, type Group, type Object3D, Quaternion, Vector3 } from "three";

import { formatClock, translate } from "../browser/i18n";
import { nextStepOf, progressOf, timersOf, useNow } from "../scenes/Hud";
import type { Box } from "../scenes/types";
import { type Play, wordsOf } from "../scenes/usePlay";
import { centreOf } from "../scenes/walker";
import { sizeOf } from "./Building";
import { easing } from "./frames";
import type { Marker } from "./Markers";
import { Plates, type Row } from "./Plate";

const UNHURRIED = { clickThresholdMs: 3000 }; // by default, a pull that lasts over 0.3 s is no click
const INPUTS = { controller: { model: false, grabPointer: false, rayPointer: UNHURRIED }, hand: { grabPointer: false, touchPointer: false, rayPointer: UNHURRIED }, transientPointer: UNHURRIED, screenInput: UNHURRIED };

export const createStore = () =>
  createXRStore({ baseAssetPath: `${location.origin}/vendor/xr/`, emulate: false, offerSession: false, enterGrantedSession: false, ...INPUTS, domOverlay: false, meshDetection: false, planeDetection: false });

type Props = { play: Play; extent: Box; isModel: boolean; markers: Marker[]; chosenId?: string; hand: RefObject<Object3D | null>; onChoose: (id?: string) => void };

const SNAP = Math.PI / 6;
const MODEL_METRES = 1.1;
const TOLD_MS = 8000;
const COLOURS: Record<string, string> = { step: "#1d6b43", mistake: "#a5261f", early: "#8a5a00", refusal: "#8a5a00" };

export function Headset({ play, extent, isModel, markers, chosenId, hand, onChoose }: Props) {
  const { walker, moment: { view, offers, sequence } } = play;
  const [origin, board, menu] = [useRef<Group>(null), useRef<Group>(null), useRef<Group>(null)];
  const own = useMemo(() => ({ at: [NaN, NaN], isTurning: false, menuFor: chosenId, head: new Vector3(), local: new Vector3(), turn: new Quaternion(), angles: new Euler() }), []);
  const [right, left, leftHand] = [useXRInputSourceState("controller", "right"), useXRInputSourceState("controller", "left"), useXRInputSourceState("hand", "left")];
  const grip = (left ?? leftHand)?.inputSource;
  const [[x, , z], [width, , depth]] = [centreOf(extent), sizeOf(extent)];
  const scale = isModel ? Math.max(width, depth) / MODEL_METRES : 1;
  const chosen = markers.find(({ thing }) => thing.id === chosenId);

  useEffect(() => {
    if (isModel) origin.current!.position.set(x, -0.9 * scale, z + 1.1 * scale);
    else origin.current!.rotation.y = walker.yaw;
    return () => void (hand.current = null);
  }, []);

  useFrame(({ gl }, seconds) => {
    const [rig, eyes, push] = [origin.current!, gl.xr.getCamera(), right?.gamepad["xr-standard-thumbstick"]?.xAxis ?? 0];
    if (!isModel) {
      const turns = Math.abs(push) > 0.6 && !own.isTurning;
      own.isTurning = Math.abs(push) > (own.isTurning ? 0.3 : 0.6);
      rig.rotation.y -= turns ? Math.sign(push) * SNAP : 0;
      own.local.copy(eyes.position).applyEuler(rig.rotation);
      const [east, south] = [rig.position.x + own.local.x - walker.at[0], rig.position.z + own.local.z - walker.at[1]];
      if (turns || walker.at[0] !== own.at[0] || walker.at[1] !== own.at[1]) rig.position.set(walker.at[0] - own.local.x, 0, walker.at[1] - own.local.z);
      else if (Math.hypot(east, south) > 0.15) walker.step(east, south, view); // they walk in their own room
      own.at = walker.at;
    }
    // The board drifts after the head only once it is well out of view, so that it can be looked at.
    const facing = own.angles.setFromQuaternion(eyes.quaternion, "YXZ").y;
    const behind = Math.atan2(Math.sin(facing - board.current!.rotation.y), Math.cos(facing - board.current!.rotation.y));
    board.current!.position.copy(eyes.position);
    board.current!.rotation.y += (behind - Math.max(-0.6, Math.min(0.6, behind))) * easing(4, seconds);
    if (!isModel) walker.yaw = facing + rig.rotation.y;
    if (chosen && own.menuFor !== chosenId) {
      rig.updateMatrixWorld();
      const towards = rig.worldToLocal(own.head.set(...chosen.at)).sub(eyes.position).setY(0).normalize();
      menu.current!.position.copy(eyes.position).add(towards).y -= 0.1;
      menu.current!.rotation.y = Math.atan2(-towards.x, -towards.z);
    }
    own.menuFor = chosenId;
  }, -1);

  const choices = (id: string | null) => offers.filter(({ thingId }) => thingId === id).map((offer): Row => ({ words: offer.label, onPress: () => (play.choose(offer), onChoose()) }));
  const [now, held, step] = [useNow(1000), play.layout.things.find(({ id }) => id === view.holding), play.hint?.step];
  const status: Row[] = [
    { words: [nextStepOf(view)?.title ?? progressOf(view), ...timersOf(play, now).map(({ left }) => formatClock(left))].join(" · ") },
    ...(step ? [{ words: step.text ?? step.title }, { words: translate("scene.showMe"), onPress: play.showMe }] : play.isCoached ? [{ words: translate("scene.hint"), onPress: play.askHint }] : []),
    ...(sequence < 2 ? [{ words: translate("scene.howInHeadset") }] : []),
    ...play.told.filter((each) => wordsOf(each) && each.type !== "echo" && now - each.at < TOLD_MS).slice(-2).map((each) => ({ words: [wordsOf(each), each.explanation].filter(Boolean).join(". "), colour: COLOURS[each.type] })),
  ];
  return (
    <>
      <XROrigin ref={origin} scale={scale}>
        <group ref={board}>
          <Plates rows={status} width={0.5} position={[-0.62, 0.25, -1.1]} rotation-y={0.5} />
          {held && <Plates rows={[{ words: held.name }, ...choices(held.id)]} width={0.42} position={[0.6, -0.05, -1.1]} rotation-y={-0.5} />}
        </group>
        <group ref={menu}>{chosen && <Plates rows={[{ words: chosen.thing.name }, ...choices(chosen.thing.id)]} width={0.42} />}</group>
        {grip && !isModel && <XRSpace space={grip.gripSpace ?? grip.targetRaySpace}><group ref={(node) => void (hand.current = node)} /></XRSpace>}
      </XROrigin>
      {markers.filter(({ label, thing }) => label && (isModel || thing.roomIds.includes(view.roomId))).map(({ thing, label, at }) => (
        <Billboard key={thing.id} position={at}><Plates rows={[{ words: label! }]} width={0.3} position-y={-0.15} scale={isModel ? scale / 2 : 1.3} /></Billboard>
      ))}
    </>
  );
}
