// The page's one voice. It plays a text piece by piece, and fetches each while the one before is heard.
import { useSyncExternalStore } from "react";

import { formatLanguage, translate } from "../browser/i18n";
import { call } from "../study/api";

export type Shape = "REST" | "SHUT" | "AA" | "EE" | "IH" | "OH" | "OU";
type Piece = { pieceCount: number; text: string; language: string; mp3: string | null; mouth: { at: number; shape: Shape }[] };
type Speech = { key: string; corpusId: string; text: string; isWhole: boolean; wake?: () => void };
type Status = { key?: string; caption?: string; notice?: string };

const listeners = new Set<() => void>();
let status: Status = {};
let [speech, context]: [Speech?, AudioContext?] = [];
let playing: { source: AudioBufferSourceNode; began: number; cues: Piece["mouth"] } | undefined;

const tell = (news: Status) => ((status = news), listeners.forEach((each) => each()));
const listen = (listener: () => void) => (listeners.add(listener), () => void listeners.delete(listener));

export const useVoice = () => useSyncExternalStore(listen, () => status, () => status);

/** Browsers allow sound only after a click or a key, so call it from one. */
export function wakeSpeakers() {
  void (context ??= new AudioContext()).resume();
}

export function hush() {
  const ended = speech;
  speech = undefined;
  playing?.source.stop();
  ended?.wake?.();
  tell({});
}

/** Given the same key again, it carries on into the longer text. */
export function say(key: string, corpusId: string, text: string, isWhole = true) {
  if (speech?.key === key) return void Object.assign(speech, { text, isWhole }).wake?.();
  hush();
  wakeSpeakers();
  const own = (speech = { key, corpusId, text, isWhole });
  const end = (notice?: string) => speech === own && ((speech = undefined), tell({ notice }));
  tell({ key });
  recite(own).then(end, (error) => end(error.message));
}

export function mouthNow(): Shape {
  const share = playing && (context!.currentTime - (context!.outputLatency || 0) - playing.began) / playing.source.buffer!.duration;
  return playing?.cues.findLast(({ at }) => at <= share!)?.shape ?? "REST";
}

async function recite(own: Speech): Promise<string | undefined> {
  let [heard, count, counted] = [Promise.resolve(), 0, ""];
  for (let piece = 0; speech === own; ) {
    if (piece >= count && own.text === counted) {
      if (own.isWhole) break;
      await new Promise<void>((resolve) => (own.wake = resolve));
      continue;
    }
    const [text, isNew] = [own.text, piece < count || !piece];
    const found = await call<Piece>("Utter", { corpusId: own.corpusId, text, piece: isNew ? piece : piece - 1 });
    [count, counted] = [found.pieceCount, text];
    if (!isNew) continue; // that was only to count the longer text's pieces
    if (!found.mp3) return translate("voice.none", { language: formatLanguage(found.language) });
    const sound = await context!.decodeAudioData(Uint8Array.from(atob(found.mp3), (each) => each.charCodeAt(0)).buffer);
    await heard;
    if (speech === own) heard = play(own, found, sound);
    piece++;
  }
  await heard;
}

function play({ key }: Speech, { text, mouth }: Piece, buffer: AudioBuffer): Promise<void> {
  const source = new AudioBufferSourceNode(context!, { buffer });
  source.connect(context!.destination);
  source.start();
  playing = { source, began: context!.currentTime, cues: mouth };
  tell({ key, caption: text });
  return new Promise((resolve) => (source.onended = () => (playing?.source === source && (playing = undefined), resolve())));
}

/** Set when a question is sent, so that the reply to it is told from those that were there before. */
export const awaited: { reply?: "typed" | "spoken" } = {};
