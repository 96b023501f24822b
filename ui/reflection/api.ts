import { clientFor } from "../items/api";
import operations from "./operations.graphql?raw";

export const PARTS = ["eventSummary", "challenges", "strategies", "nextGoal", "sharePlan"] as const;

export type Stage = { key: string; title: string };
export type Parts = Record<(typeof PARTS)[number], string>;
export type Reflection = { id: string; status: "ACTIVE" | "COMPLETED"; stage: string; taskId: string | null; stages: Stage[]; transitions: { stage: string }[]; summary: Parts | null };
export type InCourse = { courseId: string };

export const { call, mutate, follow } = clientFor(operations);

export const HEADING = "font-semibold tracking-tight";

export const begin = (courseId: string, scheduleId?: string) => mutate("BeginReflection", { courseId, scheduleId }).then(({ id }) => `/courses/${courseId}/reflect?session=${id}`);
