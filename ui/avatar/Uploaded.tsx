import { type VRM, VRMLoaderPlugin, VRMUtils } from "@pixiv/three-vrm";
import { useEffect, useState } from "react";
import { MathUtils, Vector3 } from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";

import { translate } from "../browser/i18n";
import { sealedBut } from "../stage/Model";
import { complain } from "../studio/api";
import { FACE_HEIGHT, useExpression } from "./Character";

const ABOVE_THE_HEAD_BONE = 0.06; // metres, to the middle of a face
const ARMS_DOWN = 1.2; // radians from the T in which a VRM stands

async function load(address: string): Promise<VRM> {
  const vrm: VRM = (await new GLTFLoader(sealedBut((url) => url === address)).register((parser) => new VRMLoaderPlugin(parser)).loadAsync(address)).userData.vrm;
  VRMUtils.rotateVRM0(vrm);
  const turn = vrm.meta.metaVersion === "0" ? -ARMS_DOWN : ARMS_DOWN;
  vrm.humanoid.getNormalizedBoneNode("leftUpperArm")?.rotation.set(0, 0, -turn);
  vrm.humanoid.getNormalizedBoneNode("rightUpperArm")?.rotation.set(0, 0, turn);
  const height = vrm.humanoid.getRawBoneNode("head")!.getWorldPosition(new Vector3()).y + ABOVE_THE_HEAD_BONE;
  vrm.scene.scale.setScalar(MathUtils.clamp(FACE_HEIGHT / height, 0.1, 10));
  vrm.scene.traverse((each) => (each.frustumCulled = false));
  return vrm;
}

/** It is scaled so that its face is where the built-in one's is. */
export default function Uploaded({ address, onBroken }: { address: string; onBroken: () => void }) {
  const [vrm, setVrm] = useState<VRM>();
  useEffect(() => void load(address).then(setVrm, (error) => (console.warn(error), complain(new Error(translate("profile.brokenAvatar"))), onBroken())), []);
  useEffect(() => () => void (vrm && VRMUtils.deepDispose(vrm.scene)), [vrm]);
  useExpression(({ weights, blink, nod }, seconds) => {
    for (const shape of ["AA", "EE", "IH", "OH", "OU"] as const) vrm?.expressionManager?.setValue(shape.toLowerCase(), weights[shape]);
    vrm?.expressionManager?.setValue("blink", blink);
    vrm?.humanoid.getNormalizedBoneNode("head")?.rotation.set(nod, 0, 0);
    vrm?.update(Math.min(seconds, 0.05));
  });
  return vrm && <primitive object={vrm.scene} />;
}
