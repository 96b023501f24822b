import { type RootState, useFrame, useThree } from "@react-three/fiber";
import { useEffect, useRef } from "react";

const LONGEST_FRAME = 0.5;

/** A still scene is not drawn again, which spares a battery. `step` says whether it needs another frame. */
export function useAnimation(step: (seconds: number, state: RootState) => boolean | void, priority = 0) {
  const wasMoving = useRef(false);
  const invalidate = useThree((state) => state.invalidate);
  useEffect(() => invalidate());
  useFrame((state, seconds) => {
    wasMoving.current = !!step(wasMoving.current || state.gl.xr.isPresenting ? Math.min(seconds, LONGEST_FRAME) : 1 / 60, state);
    if (wasMoving.current) invalidate();
  }, priority);
}

export function useDisposal(things: { dispose: () => void }[]) {
  useEffect(() => () => things.forEach((each) => each.dispose()), [things]);
}

export const easing = (rate: number, seconds: number) => 1 - Math.exp(-rate * seconds);
