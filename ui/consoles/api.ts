import { useLocation } from "react-router";

import { language } from "../browser/i18n";
import { clientFor, type Page, useFetched, usePages } from "../items/api";
import operations from "./operations.graphql?raw";

export const { call, mutate } = clientFor(operations);

/** The organisation, or the ticket, that the page's address names. */
export const useOwnId = () => useLocation().pathname.split("/")[2]!;

export const useAnswer = <T>(name: string, variables: object = {}) => useFetched(() => call<T>(name, variables), Object.values(variables));

/** `within` names the field that holds the list, if the answer is not the list itself. */
export function useList<T>(name: string, variables: object = {}, within?: string) {
  return usePages((after) => fetchPage<T>(name, variables, after, within), Object.values(variables), 200);
}

const fetchPage = <T>(name: string, variables: object, after: string | null, within?: string) => call<Page<T> & Record<string, Page<T>>>(name, { ...variables, after }).then((own): Page<T> => (within ? own[within]! : own));

export async function fetchAll<T>(name: string, variables: object, within?: string, after: string | null = null): Promise<T[]> {
  const { edges, pageInfo } = await fetchPage<T>(name, variables, after, within);
  return [...edges.map(({ node }) => node), ...(pageInfo.hasNextPage ? await fetchAll<T>(name, variables, within, pageInfo.endCursor) : [])];
}

export const courseChoices = (id: string) => fetchAll<{ id: string; title: string }>("ConsoleCourses", { id }).then((all) => all.map((each) => [each.id, each.title]));

/** How many minor units make a whole one: 100 for euros, and 1 for yen. */
export const unitOf = (currency: string) => (/^[a-z]{3}$/i.test(currency.trim()) ? 10 ** new Intl.NumberFormat("en", { style: "currency", currency: currency.trim() }).resolvedOptions().maximumFractionDigits! : 100);

export const inMinorUnits = (amount: number | undefined, currency: string) => Math.round((amount ?? 0) * unitOf(currency));

export const formatMoney = ({ amount, currency }: { amount: number; currency: string }) => (amount / unitOf(currency)).toLocaleString(language, { style: "currency", currency });

export const formatDollars = (cost: number) => cost.toLocaleString(language, { style: "currency", currency: "USD", maximumFractionDigits: cost < 1 ? 4 : 2 });

export const joined = (...parts: unknown[]) => parts.filter(Boolean).join(" · ");
