import { clientFor } from "../items/api";
import operations from "./operations.graphql?raw";

export const { call, mutate } = clientFor(operations);
