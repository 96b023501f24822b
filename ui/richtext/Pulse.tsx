import { useEffect } from "react";

import { request } from "../browser/graphql";
import operations from "./operations.graphql?raw";

const EVERY_MS = 20_000;
const IDLE_MS = 5 * 60_000;
const SIGNS_OF_LIFE = ["pointermove", "pointerdown", "keydown", "scroll", "timeupdate"];

/** Tells the server, which keeps the clock, that a student is at this lesson. */
export function Pulse({ courseId, lessonId }: { courseId: string; lessonId: string }) {
  useEffect(() => {
    let lastActive = Date.now();
    const stir = () => (lastActive = Date.now());
    const send = () => request(operations, "VisitLesson", { courseId, lessonId }).catch(() => undefined);
    const beat = () => !document.hidden && Date.now() - lastActive < IDLE_MS && send();
    const timer = setInterval(beat, EVERY_MS);
    SIGNS_OF_LIFE.forEach((name) => addEventListener(name, stir, { capture: true, passive: true }));
    void beat();
    return () => {
      clearInterval(timer);
      SIGNS_OF_LIFE.forEach((name) => removeEventListener(name, stir, { capture: true }));
    };
  }, [courseId, lessonId]);
  return null;
}
