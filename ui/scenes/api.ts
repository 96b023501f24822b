import { clientFor } from "../items/api";
import operations from "./operations.graphql?raw";

export const { call, mutate, follow } = clientFor(operations);

export const addressOf = (courseId: string, query: Record<string, string>) => `/courses/${courseId}/scene?${new URLSearchParams(query)}`;
