import { clientWith } from "../library/api";
import operations from "./operations.graphql?raw";

export type Design = { title: string; hypothesis: string; baselines: string[]; variables: string[]; configuration: { name: string; value: string }[]; metrics: { name: string; value?: number | null }[] };
export type Experiment = { id: string; status: string; runId: string | null; design: Design };
export type Task = { id: string; title: string; due: string | null; isDone: boolean };
export type Project = { id: string; title: string; description: string; experiments: Experiment[]; tasks: Task[] };

export const { call, mutate } = clientWith(operations);
