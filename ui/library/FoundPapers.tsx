import { FileText } from "lucide-react";
import { Link } from "react-router";

import { translate } from "../browser/i18n";
import { type Page, useFetched } from "../items/api";
import { byline, call, type Listed, nodesOf } from "./api";

const MOST_SHOWN = 5;

/** Beside a search of the texts, which knows nothing of a paper that has none. */
export function FoundPapers({ libraryId, query }: { libraryId: string; query: string }) {
  const found = useFetched(() => call<{ papers: Page<Listed> }>("LibraryPapers", { id: libraryId, filter: { search: query } }).then(({ papers }) => nodesOf(papers)), [libraryId, query]).value;
  if (!found?.length) return null;
  return (
    <section aria-label={translate("libraries.papers")} className="mb-5 flex flex-col gap-1">
      <h2 className="text-xs font-medium text-(--gray-11)">{translate("libraries.papers")}</h2>
      {found.slice(0, MOST_SHOWN).map((paper) => (
        <Link key={paper.id} to={`/libraries/${libraryId}?paper=${paper.id}`} className="flex gap-2 rounded-lg bg-(--gray-a2) p-2.5 text-sm hover:bg-(--accent-a3)">
          <FileText size={14} className="mt-0.5 shrink-0 text-(--accent-11)" />
          <span className="min-w-0"><span className="line-clamp-2 font-medium">{paper.title}</span><span className="block truncate text-xs text-(--gray-11)">{byline(paper)}</span></span>
        </Link>
      ))}
    </section>
  );
}
