import { Download } from "lucide-react";
import { useState } from "react";

import { formatClock, translate } from "../browser/i18n";
import { attachmentUrl } from "./extensions";
import type { MediaDocument } from "./types";

type Props = { kind: string; document: MediaDocument; previewCode?: string };

/** A VIDEO or FILE block. */
export function Media({ kind, document, previewCode }: Props) {
  const { attachmentId, title, startSeconds, endSeconds, citationId } = document;
  const [state, setState] = useState<"video" | "audio" | "gone">("video");
  const url = attachmentUrl(attachmentId, previewCode);
  if (kind === "FILE") {
    return (
      <a href={url} download className="flex items-center gap-3 rounded-xl border border-(--gray-5) p-3 hover:bg-(--gray-2)">
        <span className="grid size-10 shrink-0 place-items-center rounded-xl bg-(--accent-3) text-(--accent-11)">
          <Download size={18} />
        </span>
        <span className="min-w-0 font-medium wrap-anywhere">{title || translate("viewer.download")}</span>
      </a>
    );
  }
  const clip = startSeconds || endSeconds ? `#t=${startSeconds ?? 0}${endSeconds ? `,${endSeconds}` : ""}` : "";
  return (
    <figure>
      {state === "gone" ? (
        <p className="rounded-xl bg-(--gray-3) p-4 text-sm text-(--gray-11)">{translate("lesson.mediaGone")}</p>
      ) : (
        <video
          controls
          preload="metadata"
          src={url + clip}
          aria-label={title}
          onLoadedMetadata={({ currentTarget }) => setState(currentTarget.videoWidth ? "video" : "audio")}
          onError={({ target, currentTarget }) => target === currentTarget && setState("gone")}
          className={`w-full rounded-xl ${state === "audio" ? "h-14" : "aspect-video bg-black"}`}
        >
          {citationId && <track kind="captions" src={attachmentUrl(attachmentId, previewCode, "/captions.vtt")} />}
        </video>
      )}
      <figcaption className="mt-1.5 text-sm text-(--gray-11)">
        {title}
        {endSeconds ? ` · ${formatClock(startSeconds ?? 0)}–${formatClock(endSeconds)}` : ""}
        {citationId && <button type="button" data-citation={citationId} />}
      </figcaption>
    </figure>
  );
}
