import { translate } from "../browser/i18n";
import { clientFor, type Page, useFetched } from "../items/api";
import type { Part, Triple } from "../stage/parts";
import operations from "./operations.graphql?raw";

export type Asset = {
  id: string;
  name: string;
  description: string;
  source: string;
  status: "LISTED" | "PREPARING" | "READY" | "FAILED";
  licenseLabel: string;
  author: string;
  pageUrl: string | null;
  size: Triple | null;
  triangles: number | null;
  lostTextures: number;
  url: string | null;
  thumbnailUrl: string | null;
  error: string | null;
  viewerCanDelete: boolean;
  run?: { id: string } | null;
};
export type Prop = { id: string; name: string; parts: Part[]; colour: string };
export type Candidate = { prop?: Prop | null; asset?: Asset | null };
export type Library = { organizationId: string; isAdmin: boolean; isCommercial: boolean; collections: string[] };

export const { call, mutate } = clientFor(operations);

export function useLibrary(courseId: string) {
  return useFetched(async (): Promise<Library> => {
    const { id: organizationId, viewerRole } = (await call<{ organization: { id: string; viewerRole: string } }>("CourseOwner", { courseId })).organization;
    return { ...(await call<Library>("LibraryTerms", { organizationId })), organizationId, isAdmin: viewerRole === "ADMIN" };
  }, [courseId]);
}

export const modelsOf = async ({ organizationId }: Library, after: string | null) => (await call<{ assets: Page<Asset> }>("LibraryModels", { organizationId, after })).assets;

/** Waits for it to be prepared, and throws if it can't be. */
export async function whenReady(asset: Asset, finish: (run: { id: string }) => Promise<void>): Promise<Asset> {
  if (asset.status === "PREPARING" && asset.run) await finish(asset.run);
  const now = await call<Asset>("OneAsset", { id: asset.id });
  if (now.status !== "READY") throw new Error(now.error ?? translate("assets.notYet"));
  return now;
}
