import { clientFor } from "../items/api";
import operations from "./operations.graphql?raw";

export type Said = { id: string; speaker: "USER" | "ASSISTANT"; status: string; text: string; care: string | null; stage: string | null; notice: string | null; run: { id: string; error: string | null } | null };

export const { call, mutate, follow } = clientFor(operations);

export const isOpen = ({ status }: Pick<Said, "status">) => status === "PENDING" || status === "STREAMING";
