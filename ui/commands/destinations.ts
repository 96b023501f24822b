import { request } from "../browser/graphql";
import { translate } from "../browser/i18n";
import type { Page } from "../items/api";
import operations from "./operations.graphql?raw";

export type Destination = { title: string; path: string; alsoCalled?: string };

type Named = { id: string; title: string };
type Course = Named & { viewerCanEdit: boolean; enrolment: { version: number | null } | null };
type Contents = { published: { modules: { lessons: (Named & { isLocked: boolean })[] }[] } | null };

const listed = async <T extends Named>(name: string, pathOf: (each: T) => string) =>
  (await request<Page<T>>(operations, name, {})).edges.map(({ node }) => ({ title: node.title, path: pathOf(node) }));

/** The course, notebook or library that the page is in. */
export const placeOf = (path: string) => path.match(/^\/(?:courses|notebooks|libraries)\/[^/]+/)?.[0];

/** The sidebar already knows which pages this person has here. Two more are in its menu. */
export function ownPages(): Destination[] {
  const links = [...document.querySelectorAll<HTMLAnchorElement>("aside nav a")];
  const pages = links.map((link) => ({ title: link.querySelector("span")?.textContent ?? "", path: link.pathname }));
  const others: Record<string, string> = { today: translate("palette.also.today"), study: translate("palette.also.study"), profile: translate("palette.also.profile"), account: translate("palette.also.account") };
  return [...pages, { title: translate("profile.title"), path: "/profile" }, { title: translate("account.title"), path: "/account" }].map((each) => ({ ...each, alsoCalled: others[each.path.split("/").pop()!] }));
}

export async function fetchDestinations(path: string) {
  const [lessons, courses, notebooks, libraries] = await Promise.all([
    lessonsIn(path),
    listed<Course>("PaletteCourses", (each) => `/courses/${each.id}${each.viewerCanEdit ? "" : each.enrolment?.version ? "/learn" : "/ask"}`),
    listed("PaletteNotebooks", ({ id }) => `/notebooks/${id}`),
    listed("PaletteLibraries", ({ id }) => `/libraries/${id}`),
  ]);
  return { lessons, courses, notebooks, libraries };
}

async function lessonsIn(path: string): Promise<Destination[]> {
  const id = path.match(/^\/courses\/([^/]+)/)?.[1];
  const course = id ? await request<Contents>(operations, "PaletteLessons", { id }).catch(() => undefined) : undefined;
  const open = course?.published?.modules.flatMap(({ lessons }) => lessons).filter((each) => !each.isLocked) ?? [];
  return open.map((each) => ({ title: each.title, path: `/courses/${id}/lesson?lesson=${each.id}` }));
}
