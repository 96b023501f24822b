import { HeartHandshake } from "lucide-react";

import { translate } from "../browser/i18n";

/** Where to find help, after a worrying message. */
export function Care({ words }: { words: string }) {
  const [opening, ...help] = words.split("\n\n");
  return (
    <section aria-label={translate("care.title")} className="flex gap-3 rounded-2xl border border-(--accent-6) bg-(--accent-2) p-4">
      <HeartHandshake size={20} className="mt-0.5 shrink-0 text-(--accent-11)" />
      <div className="flex min-w-0 flex-col gap-3 whitespace-pre-line">
        <p>{opening}</p>
        {help.map((each, at) => <p key={at} dir="auto" className={at < help.length - 1 ? "font-medium" : "text-sm text-(--gray-11)"}>{each}</p>)}
      </div>
    </section>
  );
}
