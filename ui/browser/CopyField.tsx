import { useRef, useState } from "react";

import { translate } from "./i18n";

/** A read-only value with a button that copies it. */
export function CopyField({ value, label }: { value: string; label: string }) {
  const field = useRef<HTMLInputElement>(null);
  const [isCopied, setCopied] = useState(false);

  async function copy() {
    field.current?.select();
    // The clipboard API is missing on plain HTTP, which is how a school's own network is often reached.
    if (navigator.clipboard) await navigator.clipboard.writeText(value);
    else document.execCommand("copy");
    setCopied(true);
    setTimeout(() => setCopied(false), 2000);
  }

  return (
    <div className="flex h-10 min-w-0 items-stretch rounded-lg border border-(--gray-6) bg-(--gray-2) text-sm">
      <input ref={field} readOnly value={value} aria-label={label} className="min-w-0 flex-1 truncate px-3 text-(--gray-11)" />
      <button
        type="button"
        onClick={copy}
        aria-live="polite"
        className="shrink-0 cursor-pointer rounded-r-lg border-l border-(--gray-6) px-3 font-medium text-(--accent-11) hover:bg-(--accent-3)"
      >
        {translate(isCopied ? "common.copied" : "common.copy")}
      </button>
    </div>
  );
}
