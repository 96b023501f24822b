import { Badge, Button } from "@radix-ui/themes";
import type { ReactNode } from "react";

import { formatNumber, translate } from "../browser/i18n";
import { type Page, usePages } from "../items/api";
import { Awaited } from "../items/Awaited";
import { Brief } from "../items/Plain";
import { DIFFICULTIES, KINDS } from "../items/types";
import { Select, TextInput } from "../studio/fields";
import { CARD, MUTED } from "../studio/parts";
import { type Bank, type BankQuestion, call, type Filter } from "./api";

type Props = { courseId: string; bank?: Bank; filter: Filter; onFilter: (filter: Filter) => void; news: number; children: (question: BankQuestion) => ReactNode };

/** The bank's questions, under its filters. */
export function Shelf({ courseId, bank, filter, onFilter, news, children }: Props) {
  const fetched = usePages((after) => call<Page<BankQuestion>>("BankQuestions", { courseId, filter, after }), [courseId, filter, news], 200);
  const bound = (name: keyof Filter) => ({ isQuiet: true, value: filter[name] ?? "", onChange: (value?: string) => onFilter({ ...filter, [name]: value || undefined }) });
  return (
    <>
      <div className="grid grid-cols-2 gap-2 sm:grid-cols-4">
        <TextInput type="search" label={translate("bank.search")} {...bound("search")} />
        <Select label={translate("bank.kind")} {...bound("kind")} options={[["", translate("bank.anyKind")], ...KINDS.map((each) => [each, translate(`item.kind.${each}`)])]} />
        <Select label={translate("bank.difficulty")} {...bound("difficulty")} options={[["", translate("bank.anyDifficulty")], ...DIFFICULTIES.map((each) => [each, translate(`item.difficulty.${each}`)])]} />
        <Select label={translate("bank.tag")} {...bound("tag")} options={[["", translate("bank.anyTag")], ...(bank?.tags ?? []).map(({ tag, count }) => [tag, `${tag} (${count})`])]} />
      </div>
      <Awaited fetched={fetched}>
        {({ rows, hasMore }) => (
          <>
            {rows.length ? (
              <ul className={`${CARD} divide-y divide-(--gray-4)`}>{rows.map((each) => <li key={each.id}>{children(each)}</li>)}</ul>
            ) : (
              <p className={`${MUTED} py-8 text-center`}>{translate("bank.noMatch")}</p>
            )}
            {hasMore && <div className="text-center"><Button type="button" variant="soft" color="gray" onClick={fetched.more}>{translate("common.showMore")}</Button></div>}
          </>
        )}
      </Awaited>
    </>
  );
}

export function Summary({ question }: { question: BankQuestion }) {
  const { kind, difficulty, points, tags, citations, content } = question;
  const facts = [translate(`item.kind.${kind}`), translate(`item.difficulty.${difficulty}`), points !== 1 && translate("item.worth", { points: formatNumber(points) }), ...tags];
  return (
    <span className="flex min-w-0 flex-1 flex-col gap-1 text-left text-sm">
      <span className="line-clamp-2 wrap-anywhere"><Brief prompt={question.prompt} /></span>
      <span className="flex flex-wrap items-center gap-x-2 gap-y-1 text-xs text-(--gray-11)">
        <span className="wrap-anywhere">{facts.filter(Boolean).join(" · ")}</span>
        {question.isStale ? <Badge color="amber">{translate("bank.stale")}</Badge> : citations.length > 0 && <Badge>{translate("bank.cited")}</Badge>}
        {content.rubric && !content.rubric.isApproved && <Badge color="amber">{translate("bank.unapproved")}</Badge>}
      </span>
    </span>
  );
}
