import { Button } from "@radix-ui/themes";

import { translate } from "../browser/i18n";
import { Diff } from "../richtext/Diff";
import type { Citation, OpenSource, Stretch } from "../richtext/types";
import type { Block } from "./api";
import { MUTED, Notice } from "./parts";

type Props = { update: NonNullable<Block["update"]>; isQuiz: boolean; onRefresh: (keepsText: boolean) => void; onCite: OpenSource };

/** The old and the new edition side by side, and what the block would become. */
export function Stale({ update, isQuiz, onRefresh, onCite }: Props) {
  function edition(title: string, cited: Citation | null, diff: Stretch[], side: "before" | "after", missing: string) {
    return (
      <div className="min-w-0 rounded-lg border border-(--gray-5) bg-(--color-panel-solid) p-2.5">
        <p className="mb-1 flex justify-between gap-2 text-xs font-medium text-(--gray-11)">
          {title}
          {cited && (
            <button type="button" className="cursor-pointer truncate text-(--accent-11) underline" onClick={() => onCite(cited.editionId!, cited.startOffset!, cited.endOffset!)}>
              {cited.material.title}
            </button>
          )}
        </p>
        {cited ? <Diff stretches={diff} side={side} /> : <p className={MUTED}>{missing}</p>}
      </div>
    );
  }

  return (
    <Notice colour="amber">
      <p className="font-medium">{translate("stale.title", { count: update.changes.length })}</p>
      {update.changes.map(({ before, after, diff }, at) => (
        <div key={at} className="grid gap-2 sm:grid-cols-2">
          {edition(translate("stale.before"), before, diff, "before", translate("chat.sourceGone"))}
          {edition(translate("stale.after"), after, diff, "after", translate("stale.gone"))}
        </div>
      ))}
      <div>
        <p className="mb-1 text-xs font-medium text-(--gray-11)">{translate("stale.proposed")}</p>
        <Diff stretches={update.diff} />
        {isQuiz && <p className={`${MUTED} mt-1`}>{translate("stale.quizHint")}</p>}
      </div>
      <div className="flex flex-wrap gap-2">
        <Button onClick={() => onRefresh(false)}>{translate("stale.apply")}</Button>
        <Button variant="soft" color="gray" onClick={() => onRefresh(true)}>{translate(update.changes.every(({ after }) => after) ? "stale.keep" : "stale.keepUnverified")}</Button>
      </div>
    </Notice>
  );
}
