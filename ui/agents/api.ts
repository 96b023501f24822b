import { clientWith } from "../library/api";
import operations from "./operations.graphql?raw";

export const { call, mutate, follow } = clientWith(operations);
