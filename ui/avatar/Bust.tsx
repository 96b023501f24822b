import { Canvas } from "@react-three/fiber";
import { NeutralToneMapping } from "three";

import { translate } from "../browser/i18n";
import type { Profile } from "../study/profile";
import { Character, FACE_HEIGHT } from "./Character";

export default function Bust({ profile }: { profile: Profile }) {
  return (
    <Canvas role="img" aria-label={translate("profile.avatar")} frameloop="demand" dpr={[1.5, 2]} resize={{ offsetSize: true }} camera={{ fov: 24, near: 0.1, position: [0, 0, 1.15] }} gl={{ toneMapping: NeutralToneMapping }}>
      <hemisphereLight args={["#ffffff", "#b9a99a", 1.7]} />
      <directionalLight position={[1, 1.5, 3]} intensity={1.5} />
      <group position-y={0.035 - FACE_HEIGHT}><Character profile={profile} /></group>
    </Canvas>
  );
}
