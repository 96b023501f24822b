import { type MouseEvent, type ReactNode, useEffect, useRef } from "react";
import { toast } from "sonner";

import { translate } from "../browser/i18n";
import type { Citation, OpenSource } from "./types";

type Props = { citations: Citation[]; staleIds?: string[]; onCite?: OpenSource; children: ReactNode };

/** Names the citation marks inside it, and opens the one that is chosen. */
export function Cited({ citations, staleIds = [], onCite, children }: Props) {
  const root = useRef<HTMLDivElement>(null);
  const find = (mark: HTMLElement) => citations.find((each) => each.id === mark.dataset.citation);

  useEffect(() => {
    function label() {
      for (const mark of root.current?.querySelectorAll<HTMLElement>("button[data-citation]") ?? []) {
        const cited = find(mark);
        mark.dataset.state = !cited ? "gone" : staleIds.includes(cited.id) ? "stale" : "";
        mark.title = mark.ariaLabel = cited ? translate("lesson.source", { title: cited.material.title }) : translate("chat.sourceGone");
      }
    }
    label();
    const watcher = new MutationObserver(label);
    watcher.observe(root.current!, { childList: true, subtree: true });
    return () => watcher.disconnect();
  });

  function open({ target }: MouseEvent) {
    const mark = (target as HTMLElement).closest<HTMLElement>("button[data-citation]");
    if (!mark) return;
    const cited = find(mark);
    if (!cited) toast(translate("chat.sourceGone"));
    else if (cited.editionId) onCite?.(cited.editionId, cited.startOffset!, cited.endOffset!);
    else toast(cited.material.title, { id: "quote", description: cited.quote, duration: 15_000, closeButton: true });
  }

  return (
    <div ref={root} onClick={open}>
      {children}
    </div>
  );
}
