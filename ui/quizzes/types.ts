import type { Item } from "../items/types";

export type Entry = { questionId: string; kind?: string; prompt?: string };
export type Draw = { count?: number; tags: string[]; difficulty?: string };
export type Quiz = {
  title: string;
  instructions?: string;
  entries?: Entry[];
  draws?: Draw[];
  questionCount?: number;
  shufflesQuestions?: boolean;
  shufflesOptions?: boolean;
  isGraded?: boolean;
  maxAttempts?: number;
  timeLimitMinutes?: number;
  opensAt?: string;
  closesAt?: string;
  passMark?: number;
  gate?: string;
  reveal?: string;
  lockdown?: string;
  reviewsEveryAnswer?: boolean;
};

export type Score = {
  id: string;
  lessonId: string;
  blockId: string;
  kind: string;
  title: string;
  number: number;
  startedAt: string;
  secondsLeft: number | null;
  finishedAt: string | null;
  lockdown: string | null;
  points: number | null;
  maxPoints: number | null;
  percent: number | null;
  waitingCount: number;
};
export type Attempt = Score & { student: { name: string }; items: Item[] };

export type Sitting = {
  rules: Quiz;
  lessonId: string;
  questionCount: number;
  opensAt: string | null;
  closesAt: string | null;
  timeLimitSeconds: number | null;
  maxAttempts: number | null;
  obstacle: string | null;
  attempts: Score[];
};

export const isExam = (quiz: Quiz) => !!(quiz.isGraded || quiz.timeLimitMinutes || (quiz.gate && quiz.gate !== "NONE"));
export const filesOf = (attemptId: string) => (fileId: string) => `/attempts/${attemptId}/files/${fileId}`;
