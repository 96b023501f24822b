// Small live parts of pages that Reflex draws.
import { Badge } from "@radix-ui/themes";
import { useEffect, useState } from "react";
import { useSearchParams } from "react-router";

import { translate } from "../browser/i18n";
import { useFetched } from "../items/api";
import { Select } from "../studio/fields";
import { call, collectionChoices, follow, useShelves } from "./api";

export function PendingProposals({ libraryId }: { libraryId: string }) {
  const [count, setCount] = useState(0);
  useEffect(() => follow<{ pendingProposalCount: number }>("LibraryMoved", libraryId, (now) => setCount(now.pendingProposalCount)), [libraryId]);
  return count > 0 && <Badge radius="full">{count}</Badge>;
}

/** What a conversation keeps to. Choosing something else starts another. */
export function AskedOf({ libraryId, conversationId }: { libraryId: string; conversationId: string }) {
  const [[address, setAddress], collections] = [useSearchParams(), useShelves(libraryId).value?.collections];
  const own = useFetched(async () => conversationId && (await call<{ collectionId: string | null }>("TalkCollection", { id: conversationId })).collectionId, [conversationId]).value;
  if (!collections?.length) return null;
  const options = [["", translate("libraries.wholeLibrary")], ...collectionChoices(collections)];
  return <Select label={translate("libraries.askedOf")} isQuiet className="mx-4 mb-2 self-start sm:mx-6" value={(conversationId ? own : address.get("collection")) ?? ""} options={options} onChange={(collection) => setAddress(collection ? { collection } : {})} />;
}
