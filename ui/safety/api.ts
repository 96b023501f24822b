import { useLocation } from "react-router";

import { clientFor } from "../items/api";
import operations from "./operations.graphql?raw";

export const { call, mutate, follow } = clientFor(operations);

export const useOrganizationId = () => useLocation().pathname.split("/")[2] ?? "";
