// For what is too lively, or too large, to pass through the server's UI state.
import { createClient } from "graphql-ws";

import { translate } from "./i18n";

export class ApiError extends Error {
  constructor(
    message: string,
    /** One of the API's codes, or OFFLINE. */
    readonly code: string,
    readonly field?: string,
  ) {
    super(message);
  }
}

/** The value of the operation's first root field. */
export async function request<T>(query: string, operationName: string, variables: object): Promise<T> {
  const body = await fetch("/graphql", {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify({ query, operationName, variables }),
  })
    .then((response) => response.json())
    .catch(() => Promise.reject(new ApiError(translate("common.offline"), "OFFLINE")));
  const [error] = body.errors ?? [];
  if (error) throw new ApiError(error.message, error.extensions.code, error.extensions.field);
  return Object.values(body.data)[0] as T;
}

let socket: ReturnType<typeof createClient> | undefined;

/** Returns the function that stops it. It reconnects by itself, and then hears the current state first. */
export function subscribe<T>(query: string, operationName: string, variables: object, hear: (value: T) => void) {
  socket ??= createClient({
    url: `${location.origin.replace(/^http/, "ws")}/graphql`,
    retryAttempts: Infinity,
    shouldRetry: () => true,
    retryWait: () => new Promise((resolve) => setTimeout(resolve, 2000)),
  });
  return socket.subscribe(
    { query, operationName, variables: { ...variables } },
    { next: ({ data }) => data && hear(Object.values(data)[0] as T), error: console.warn, complete: () => undefined },
  );
}
