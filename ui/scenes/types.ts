import type { Citation } from "../richtext/types";
import type { Part, Triple } from "../stage/parts";

export type Point = [x: number, z: number];
export type Box = [low: Triple, high: Triple];
export type Effect = "alarm" | "fire" | "glow" | "smoke" | "sparks" | "spray" | "steam" | "water";
export type Floor = "carpet" | "concrete" | "grass" | "paving" | "tile" | "vinyl" | "wood";

export type Room = { id: string; name: string; box: Box; floor?: Floor; isOutdoors?: boolean };
export type Wall = { id: string; colour: string | null; pieces: Box[] };
export type Pose = { position: Triple; rotation: number; scale: number };
export type Thing = Pose & {
  id: string;
  name: string;
  parentId: string | null;
  box: Box;
  roomIds: string[];
  parts: Part[];
  colour: string | null;
  model: { attachmentId: string; size: Triple; credit?: string; pageUrl?: string; licenceUrl?: string } | null;
  label: string | null;
  seat: Triple | null;
  isDoor: boolean;
  isPlace: boolean;
  isInteractive: boolean;
  isFixed: boolean;
};
export type Layout = {
  title: string;
  facing: number;
  rooms: Room[];
  walls: Wall[];
  doorways: { id: string; box: Box; roomIds: string[] }[];
  things: Thing[];
  floor: { origin: Point; cell: number; columns: number; rows: number; bits: string };
};

export type Look = { label?: string; colour?: string; effect?: Effect; isHidden?: boolean; door?: "closed" | "open" | "locked"; socketId?: string };
export type Step = { id: string; title: string; isDone: boolean; isReady: boolean; isOptional: boolean };
export type View = {
  position: Point;
  roomId: string;
  clock: number;
  holding: string | null;
  things: Record<string, Look>;
  timers: { name: string; secondsLeft: number }[];
  steps: Step[];
  stepsLeft: number;
};

export type Action = { type: string; target?: string; to?: Point; verb?: string; seconds?: number };
export type Offer = { thingId: string; label: string; action: Action; approach: Action | null };
export type News = { type: string; text?: string; explanation?: string | null; path?: Point[]; target?: string; effect?: Effect };

export type Mode = "PRACTICE" | "ASSESSED" | "PREVIEW";
export type Summary = { id: string; sceneId: string; lessonId: string; title: string; mode: Mode; isMine: boolean; startedAt: string; finishedAt: string | null; score: number | null; passed: boolean };
export type Moment = Summary & { sequence: number; slowness: number; view: View; offers: Offer[]; news: News[]; wakesIn: number | null };
export type Attempt = Moment & { stage: Layout; student: { name: string } };
export type Frame = { view: Partial<View>; words: string | null; news: News[]; targetId?: string | null };

export type Remark = { title: string; text: string | null; citations: Citation[]; isDone: boolean; isOptional: boolean; isCritical: boolean; penalty: number };
export type Hint = { step: Remark | null; actions: Action[] };
export type Cover = { title: string; briefing: string; isGraded: boolean; allowsPractice: boolean; maxAttempts: number | null; stepCount: number; passMark: number };
export type Check = {
  verdict: "PROVEN" | "FLAWED" | "UNPROVEN";
  problems: { path: string; message: string }[];
  seconds: number | null;
  story: { seconds: number; words: string }[];
  stage: Layout | null;
  view: View | null;
};
export type SceneDocument = { title: string; briefing?: string; [part: string]: any };
