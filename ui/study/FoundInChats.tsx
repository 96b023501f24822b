import { MessageCircle } from "lucide-react";
import { Link } from "react-router";

import { translate } from "../browser/i18n";
import { useFetched } from "../items/api";
import { call } from "./api";

type Found = { id: string; conversationId: string; speaker: string; text: string };

/** Beside a search of the materials. It shows nothing if it finds nothing. */
export function FoundInChats({ corpusId, root, query }: { corpusId: string; root: string; query: string }) {
  const found = useFetched(() => call<Found[]>("FoundMessages", { corpusId, query }), [corpusId, query]).value;
  if (!found?.length) return null;
  return (
    <section aria-label={translate("search.inChats")} className="mb-5 flex flex-col gap-1">
      <h2 className="text-xs font-medium text-(--gray-11)">{translate("search.inChats")}</h2>
      {found.map(({ id, conversationId, speaker, text }) => (
        <Link key={id} to={`${root}/ask?chat=${conversationId}`} className="flex gap-2 rounded-lg bg-(--gray-a2) p-2.5 text-sm hover:bg-(--accent-a3)">
          <MessageCircle size={14} className="mt-0.5 shrink-0 text-(--accent-11)" />
          <span className={`line-clamp-2 ${speaker === "USER" ? "font-medium" : ""}`}>{text}</span>
        </Link>
      ))}
    </section>
  );
}
