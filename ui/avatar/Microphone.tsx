import { LoaderCircle, Mic, Square } from "lucide-react";
import { useEffect, useRef, useState } from "react";

import { translate } from "../browser/i18n";
import { complain } from "../studio/api";
import { call, mutate } from "../study/api";
import { hush, wakeSpeakers } from "./voice";

const LONGEST_MS = 59_000;

async function transcribe(sound: Blob): Promise<string> {
  const body = new FormData();
  body.append("file", sound, "question");
  const stored = await fetch("/files", { method: "POST", body }).then((reply) => reply.json(), () => Promise.reject(new Error(translate("common.offline"))));
  if (stored.errors) throw new Error(stored.errors[0].message);
  return mutate<string>("Transcribe", { fileId: stored.id });
}

/** One press begins, and another ends. */
export function Microphone({ isDisabled, onHeard }: { isDisabled: boolean; onHeard: (words: string) => void }) {
  const [[stage, setStage], recorder, heard] = [useState<"idle" | "listening" | "writing">("idle"), useRef<MediaRecorder>(undefined), useRef(onHeard)];
  heard.current = onHeard;
  useEffect(() => () => ((heard.current = () => undefined), recorder.current?.stream.getTracks().forEach((each) => each.stop())), []);
  async function begin() {
    hush();
    wakeSpeakers();
    if (!navigator.mediaDevices) throw new Error(translate("voice.insecure"));
    const stream = await navigator.mediaDevices.getUserMedia({ audio: true }).catch(() => Promise.reject(new Error(translate("voice.refused"))));
    const [own, pieces] = [(recorder.current = new MediaRecorder(stream)), [] as Blob[]];
    const timer = setTimeout(() => own.stop(), LONGEST_MS);
    own.ondataavailable = ({ data }) => pieces.push(data);
    own.onstop = () => {
      clearTimeout(timer);
      stream.getTracks().forEach((each) => each.stop());
      setStage("writing");
      void transcribe(new Blob(pieces)).then((words) => heard.current(words), complain).finally(() => setStage("idle"));
    };
    own.start();
    setStage("listening");
    call("PrepareToListen", {}).catch(console.warn);
  }
  const label = { idle: translate("voice.speak"), listening: translate("voice.finish"), writing: translate("voice.writing") }[stage];
  return (
    <button type="button" aria-label={label} title={label} disabled={stage === "writing" || (isDisabled && stage === "idle")} onClick={() => (stage === "idle" ? begin().catch(complain) : recorder.current!.stop())} className={`grid size-10 shrink-0 cursor-pointer place-items-center rounded-xl disabled:cursor-default disabled:opacity-60 ${stage === "listening" ? "bg-(--red-9) text-white motion-safe:animate-pulse" : "text-(--gray-11) hover:bg-(--gray-a3)"}`}>
      {stage === "idle" ? <Mic size={18} /> : stage === "listening" ? <Square size={14} fill="currentColor" /> : <LoaderCircle size={18} className="animate-spin" />}
    </button>
  );
}
