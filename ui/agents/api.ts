import { clientWith } from "../library/api";
import ofProjects from "../projects/operations.graphql?raw";
import operations from "./operations.graphql?raw";

export const { call, mutate, follow } = clientWith(ofProjects + operations);
