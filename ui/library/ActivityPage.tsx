import { History } from "lucide-react";
import { Link } from "react-router";

import { formatMoment, translate } from "../browser/i18n";
import { type Page, usePages } from "../items/api";
import { Awaited } from "../items/Awaited";
import { CARD, Empty } from "../studio/parts";
import { More, Scrolling } from "../study/parts";
import { call, type Opened, useChanges } from "./api";

type Event = { id: string; kind: string; subject: string; count: number; runId: string | null; createdAt: string; person: string | null };

export function ActivityPage({ courseId: id }: Opened) {
  const pages = usePages((after) => call<{ activity: Page<Event> }>("LibraryFeed", { id, after }).then(({ activity }) => activity), [id]);
  useChanges(id, pages.reload);
  const line = ({ id: key, kind, subject, count, runId, createdAt, person }: Event) => (
    <li key={key} className="px-4 py-3 text-sm wrap-anywhere">
      <p><span className="font-medium">{translate(`feed.kinds.${kind}`)}{(count !== 1 || kind === "PROPOSED") && ` (${count})`}:</span> {runId ? <Link to={`/libraries/${id}/agents?run=${runId}`} className="text-(--accent-11) underline">{subject}</Link> : subject}</p>
      <p className="text-xs text-(--gray-11)">{[person, formatMoment(createdAt)].filter(Boolean).join(" · ")}</p>
    </li>
  );
  return (
    <Scrolling>
      <Awaited fetched={pages}>
        {({ rows }) => (rows.length ? <ol aria-label={translate("libraries.activity")} className={`${CARD} divide-y divide-(--gray-4)`}>{rows.map(line)}</ol> : <Empty icon={History} title={translate("feed.emptyTitle")} hint={translate("feed.emptyHint")} />)}
      </Awaited>
      <More pages={pages} />
    </Scrolling>
  );
}
