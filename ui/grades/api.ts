import { clientFor } from "../items/api";
import operations from "./operations.graphql?raw";

export const { call, mutate } = clientFor(operations);

export type Activity = {
  blockId: string;
  lessonId: string;
  kind: string;
  title: string;
  isGraded: boolean;
  isSelfReported: boolean;
  passMark: number | null;
  weight: number;
  counting: string;
};
export type Grade = {
  blockId: string;
  percent: number | null;
  attemptCount: number;
  isWaiting: boolean;
  isOverridden: boolean;
  isMissed: boolean;
  isPassed: boolean | null;
};
export type Row = { enrolmentId: string; total: number | null; student: { name: string; email: string }; grades: Grade[] };
export type Section = { courseId: string; activities: Activity[] };
