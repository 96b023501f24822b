import { Badge, Popover } from "@radix-ui/themes";
import { Link } from "react-router";

import { translate } from "../browser/i18n";
import { byline, type Work } from "../library/api";
import type { Citation, OpenSource } from "../richtext/types";
import { CARD, MUTED, Notice } from "../studio/parts";
import { open } from "../study/api";

export type Line = { text: string; source: number; quote: string; check: string; citation: Citation | null };
type Screened = { paperId: string | null; isIncluded: boolean; reason: string; work: Work };
export type Findings = { notices: string[]; droppedClaims: number; columns: string[]; sections: { title: string; remark: string; lines: Line[] }[]; rows: { name: string; source: number; cells: (Line | null)[] }[]; considered: Screened[] };

const MARK = "ml-1 inline-grid h-6 min-w-6 cursor-pointer place-items-center rounded-md bg-(--accent-a3) px-1 align-middle text-xs font-medium text-(--accent-11) hover:bg-(--accent-a5)";

export function WorkTitle({ work, paperId, libraryId }: { work: Work; paperId: string | null; libraryId: string }) {
  const look = "font-medium wrap-anywhere hover:underline";
  return paperId ? <Link to={`/libraries/${libraryId}?paper=${paperId}`} className={look}>{work.title}</Link> : <a href={work.link ?? undefined} target="_blank" rel="noreferrer" className={look}>{work.title}</a>;
}

export function Report({ report, libraryId, onCite }: { report: Findings; libraryId: string; onCite: OpenSource }) {
  const [used, passedOver] = [true, false].map((wanted) => report.considered.filter(({ isIncluded }) => isIncluded === wanted)) as [Screened[], Screened[]];
  function said(line: Line, key?: number) {
    const { work, paperId } = report.considered[line.source - 1]!;
    const label = `${line.source}. ${translate("lesson.source", { title: work.title })}`;
    const mark = line.citation ? <button type="button" data-in-text aria-label={label} title={line.quote} onClick={() => open(onCite, line.citation!)} className={MARK}>{line.source}</button> : (
      <Popover.Root>
        <Popover.Trigger><button type="button" data-in-text aria-label={label} className={MARK}>{line.source}</button></Popover.Trigger>
        <Popover.Content maxWidth="min(420px, 92vw)" className="flex flex-col gap-2 text-sm"><WorkTitle work={work} paperId={paperId} libraryId={libraryId} /><p className={MUTED}>{translate("agents.fromAbstract")}</p><blockquote className="border-l-2 border-(--amber-8) pl-3">{line.quote}</blockquote></Popover.Content>
      </Popover.Root>
    );
    return <span key={key}>{line.check === "QUOTED" ? <q>{line.text}</q> : line.text}{mark} </span>;
  }
  const listed = (works: Screened[], isNumbered: boolean) => (
    <ol className={`flex flex-col gap-3 text-sm ${isNumbered ? "list-decimal pl-6" : "pt-2"}`}>
      {works.map((each, at) => <li key={at}><WorkTitle {...each} libraryId={libraryId} /> {!each.paperId && <Badge color="gray">arXiv</Badge>}<span className="block text-xs text-(--gray-11)">{byline(each.work)}</span><span className="text-(--gray-11) wrap-anywhere">{each.reason}</span></li>)}
    </ol>
  );
  return (
    <>
      {report.notices.length > 0 && <Notice colour="amber">{report.notices.map((each) => <p key={each} className="wrap-anywhere">{each}</p>)}</Notice>}
      {report.sections.length > 0 && (
        <article aria-label={translate("agents.report")} className={`${CARD} flex flex-col gap-3 p-4 text-[15px] leading-relaxed wrap-anywhere sm:p-6`}>
          {report.sections.map(({ title, remark, lines }, at) => (
            <section key={at} className="flex flex-col gap-2 not-first:mt-3">
              <h3 className="font-semibold tracking-tight">{title}</h3>
              {remark && <p><span className="text-(--gray-11)">{translate("projects.hypothesis")}:</span> {remark}</p>}
              {[...Map.groupBy(lines, ({ source }) => source)].map(([source, own]) => <p key={source} dir="auto"><span className="text-(--gray-11)">{report.considered[source - 1]!.work.label}:</span> {own.map(said)}</p>)}
            </section>
          ))}
        </article>
      )}
      {report.rows.length > 0 && (
        <div tabIndex={0} role="region" aria-label={translate("agents.report")} className={`${CARD} relative overflow-x-auto`}>
          <table className="w-full min-w-4xl table-fixed text-left text-sm wrap-anywhere">
            <thead><tr className="text-xs text-(--gray-11)"><th scope="col" className="w-32 p-3 font-medium">{translate("agents.method")}</th>{report.columns.map((each) => <th key={each} scope="col" className="p-3 font-medium">{each}</th>)}</tr></thead>
            <tbody>{report.rows.map(({ name, source, cells }) => <tr key={source} className="border-t border-(--gray-4) align-top"><th scope="row" className="p-3 font-semibold">{name}</th>{cells.map((cell, at) => <td key={at} className="p-3">{cell ? said(cell) : <span className="text-(--gray-11)">{translate("agents.unstated")}</span>}</td>)}</tr>)}</tbody>
          </table>
        </div>
      )}
      {report.droppedClaims > 0 && <p className={MUTED}>{translate("agents.dropped", { number: report.droppedClaims })}</p>}
      {used.length > 0 && <section aria-label={translate("agents.sources")} className="flex flex-col gap-2"><h3 className="font-semibold">{translate("agents.sources")}</h3>{listed(used, true)}</section>}
      {passedOver.length > 0 && <details><summary className="min-h-8 cursor-pointer font-semibold">{translate("agents.passedOver", { number: passedOver.length })}</summary>{listed(passedOver, false)}</details>}
    </>
  );
}
