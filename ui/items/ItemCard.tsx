import { Badge } from "@radix-ui/themes";
import { Quote } from "lucide-react";
import { type ReactNode, useId } from "react";

import { formatNumber, translate } from "../browser/i18n";
import type { Citation, OpenSource } from "../richtext/types";
import { CARD, MUTED } from "../studio/parts";
import { Answering } from "./Answering";
import { Plain } from "./Plain";
import type { Controls, CriterionResult, Item, Response, Solution, View } from "./types";
import { Verdict } from "./Verdict";

type Props = Pick<Controls, "onChange" | "fileUrl"> & { item: Item; title: string; response?: Response; onCite?: OpenSource; children?: ReactNode };

/** One question: being answered, or with as much of its marking as may be shown. */
export function ItemCard({ item, title, response, onChange, fileUrl, onCite, children }: Props) {
  const id = useId();
  const { solution, maxPoints } = item;
  return (
    <section aria-label={title} className={`${CARD} flex min-w-0 flex-col gap-3 p-4`}>
      <header className="flex flex-wrap items-center gap-x-2 gap-y-1 text-sm text-(--gray-11)">
        <h3 className="mr-auto min-w-0 font-medium wrap-anywhere">{title}</h3>
        {solution?.points === null && <Badge color="amber">{translate("item.waiting")}</Badge>}
        {solution && solution.points !== null && <Verdict share={maxPoints ? solution.points / maxPoints : undefined} />}
        <span className="shrink-0 tabular-nums">
          {solution && solution.points !== null
            ? `${formatNumber(solution.points)} / ${formatNumber(maxPoints)}`
            : translate("item.worth", { points: formatNumber(maxPoints) })}
        </span>
      </header>
      <Answering id={id} view={item.view} response={response ?? item.response} onChange={onChange} solution={solution} fileName={item.fileName} fileUrl={fileUrl} />
      {solution && <Feedback item={item} solution={solution} onCite={onCite} />}
      {item.comment && <Remark title={translate("item.comment")} text={item.comment} />}
      {item.dispute && <Remark title={translate("item.dispute")} text={item.dispute} />}
      {children}
    </section>
  );
}

function Feedback({ item, solution, onCite }: { item: Item; solution: Solution; onCite?: OpenSource }) {
  const isOpen = solution.criteria.length > 0 || item.view.kind === "ESSAY";
  const key = solution.points === item.maxPoints && !isOpen ? "" : inWords(item.view, solution.key);
  const repeatsQuote = solution.citations.some(({ quote }) => squeezed(solution.explanation).includes(squeezed(quote)) && solution.explanation.length < quote.length + 40);
  return (
    <div className="flex flex-col gap-3 border-t border-(--gray-4) pt-3 text-sm empty:hidden">
      {solution.feedback.map((line, at) => <p key={at}><Plain text={line} /></p>)}
      {solution.criteria.length > 0 && <Criteria criteria={solution.criteria} />}
      {solution.suggestion?.flags.map((flag) => <p key={flag} className="text-(--amber-11)">{translate(`item.flag.${flag}`)}</p>)}
      {key && <Remark title={isOpen ? translate("item.modelAnswer") : translate("item.key")} text={key} />}
      {solution.explanation && !repeatsQuote && <p className="text-(--gray-11)"><Plain text={solution.explanation} /></p>}
      <Sources citations={solution.citations} onCite={onCite} />
    </div>
  );
}

export function Criteria({ criteria }: { criteria: CriterionResult[] }) {
  return (
    <ul aria-label={translate("item.rubric")} className="flex flex-col gap-2 text-sm">
      {criteria.map(({ text, share, evidence }, at) => (
        <li key={at} className="flex gap-2">
          {share === null ? <span className="w-5 shrink-0 text-center">•</span> : <Verdict share={share >= 0.75 ? 1 : share >= 0.35 ? 0.5 : 0} />}
          <span className="min-w-0">
            <Plain text={text} />
            {evidence && <q className={`${MUTED} line-clamp-3 wrap-anywhere italic`}>{evidence}</q>}
          </span>
        </li>
      ))}
    </ul>
  );
}

export function Sources({ citations: all, onCite }: { citations: Citation[]; onCite?: OpenSource }) {
  const citations = all.filter(({ quote }, at) => all.findIndex((each) => each.quote === quote) === at);
  const chip = ({ id, quote, material, editionId, startOffset, endOffset }: Citation) => (
    <button key={id} type="button" disabled={!onCite} onClick={() => onCite?.(editionId!, startOffset!, endOffset!)} className="flex gap-2 rounded-lg bg-(--gray-a2) p-2.5 text-left text-sm enabled:cursor-pointer enabled:hover:bg-(--accent-a3)">
      <Quote size={14} className="mt-0.5 shrink-0 text-(--accent-11)" />
      <span className="min-w-0">
        <span className="line-clamp-3 wrap-anywhere">{quote}</span>
        <span className="text-xs font-medium text-(--accent-11)">{translate("lesson.source", { title: material.title })}</span>
      </span>
    </button>
  );
  if (citations.length < 3) return citations.map(chip);
  return (
    <details>
      <summary className="cursor-pointer text-sm text-(--accent-11)">{translate("item.sources", { count: citations.length })}</summary>
      <div className="mt-2 flex flex-col gap-2">{citations.map(chip)}</div>
    </details>
  );
}

function Remark({ title, text }: { title: string; text: string }) {
  return (
    <div className="text-sm">
      <p className="text-xs font-medium text-(--gray-11)">{title}</p>
      <Plain text={text} />
    </div>
  );
}

const squeezed = (text: string) => text.replace(/\W+/g, "") || text;

export function inWords(view: View, response: Response): string {
  const parts = [...(view.options ?? []), ...(view.blanks ?? []).flatMap((blank) => blank.options)];
  const named = (id = "") => parts.find((each) => each.id === id)?.text ?? id;
  if (response.isTrue !== undefined) return translate(response.isTrue ? "item.true" : "item.false");
  if (view.blanks) return view.blanks.map((blank) => named(response.pairs?.[blank.id])).join(" · ");
  if (view.slots) return view.slots.map((slot, at) => `${view.picture ? at + 1 : slot.text} → ${named(response.pairs?.[slot.id])}`).join("\n");
  if (view.options) return (response.optionIds ?? []).map((id, at) => (view.kind === "ORDERING" ? `${at + 1}. ` : "") + named(id)).join("\n");
  return response.text ? `${response.text} ${view.unit ?? ""}` : "";
}
