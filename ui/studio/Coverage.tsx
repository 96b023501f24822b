import { Badge, Button, Progress } from "@radix-ui/themes";

import { translate } from "../browser/i18n";
import type { OpenSource } from "../richtext/types";
import { nameOf, placeOf, type Section } from "./OutlineTree";
import { CARD, MUTED } from "./parts";

type Props = { sections: Section[]; planned: Set<string>; onPlan: (section: Section) => void; onCite: OpenSource };

/** Which sections no lesson covers: by the outline until there is a draft, and then by what the draft cites. */
export function Coverage({ sections, planned, onPlan, onCite }: Props) {
  const isWritten = sections.some(({ coverage }) => coverage > 0);
  const missing = sections.filter(({ id, coverage }) => (isWritten ? coverage === 0 : !planned.has(id)));
  const partial = sections.filter(({ coverage, gaps, isApparatus }) => coverage > 0 && gaps.length > 0 && !isApparatus);
  const counts = { covered: sections.length - missing.length, total: sections.length };
  const summary = translate(isWritten ? "coverage.written" : "coverage.planned", counts);
  const name = (section: Section, at: Section["gaps"][number]) => (
    <button type="button" onClick={() => onCite(section.editionId, at.startOffset, at.endOffset)} className="min-w-40 flex-1 basis-0 cursor-pointer text-left hover:underline">
      <span className="block truncate text-sm font-medium">{nameOf(section)}</span>
      <span className="block truncate text-xs text-(--gray-11)">{placeOf(section)}</span>
    </button>
  );
  return (
    <section aria-label={translate("coverage.title")} className={`${CARD} flex flex-col gap-3 p-4`}>
      <div>
        <h2 className="font-semibold">{translate("coverage.title")}</h2>
        <p className={MUTED}>{summary}</p>
      </div>
      <div><Progress value={counts.covered} max={counts.total || 1} color={missing.length ? undefined : "green"} aria-label={summary} /></div>
      {missing.length + partial.length > 0 && (
        <ul aria-label={translate("coverage.missing")} className="max-h-60 divide-y divide-(--gray-4) overflow-y-auto">
          {partial.map((section) => (
            <li key={section.id} className="flex flex-wrap items-center gap-x-2 gap-y-1 py-2">
              {name(section, section.gaps[0]!)}
              <Badge color="amber">{translate("coverage.gaps", { count: section.gaps.length })}</Badge>
            </li>
          ))}
          {missing.map((section) => (
            <li key={section.id} className="flex flex-wrap items-center gap-x-2 gap-y-1 py-2">
              {name(section, section)}
              {section.isApparatus && <Badge color="gray">{translate("coverage.apparatus")}</Badge>}
              {planned.has(section.id) ? (
                <Badge>{translate("coverage.waiting")}</Badge>
              ) : (
                <Button size="1" variant="soft" onClick={() => onPlan(section)}>{translate("studio.addLesson")}</Button>
              )}
            </li>
          ))}
        </ul>
      )}
    </section>
  );
}
