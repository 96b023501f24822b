import { Badge, Button } from "@radix-ui/themes";
import { FileText, FolderGit2, Globe } from "lucide-react";
import type { ReactNode } from "react";

import { translate } from "../browser/i18n";
import { CARD } from "../studio/parts";
import { byline, type Listed } from "./api";

type Chosen = string[] | "all";
type Props = { rows: Listed[]; total: number; chosen: Chosen; onChoose?: (chosen: Chosen) => void; onOpen: (id: string) => void; children: ReactNode };

const ICONS = { WEBSITE: Globe, REPOSITORY: FolderGit2 } as Record<string, typeof Globe>;

/** `children` are what can be done with the chosen rows. */
export function PaperTable({ rows, total, chosen, onChoose, onOpen, children }: Props) {
  const ids = chosen === "all" ? rows.map(({ id }) => id) : chosen;
  const isWhole = rows.every(({ id }) => ids.includes(id));
  const box = (label: string, isOn: boolean, next: string[]) => onChoose && <label className="grid size-11 shrink-0 cursor-pointer place-items-center"><input type="checkbox" aria-label={label} checked={isOn} onChange={() => onChoose(next)} className="size-4 accent-(--accent-9)" /></label>;
  return (
    <div className={CARD}>
      <div className={`sticky top-0 z-1 flex min-h-11 flex-wrap items-center gap-x-2 rounded-t-xl bg-(--gray-2) pr-2 text-sm ${onChoose ? "" : "pl-4"}`}>
        {box(translate("papers.chooseAll"), isWhole, isWhole ? [] : rows.map(({ id }) => id))}
        <span role="status" className="-ml-2 text-(--gray-11) first:ml-0">{ids.length ? translate("papers.chosen", { number: chosen === "all" ? total : ids.length }) : translate("papers.count", { count: total })}</span>
        {isWhole && chosen !== "all" && total > rows.length && <Button variant="soft" size="1" onClick={() => onChoose?.("all")}>{translate("papers.chooseEvery", { number: total })}</Button>}
        {ids.length > 0 && <div className="ml-auto flex flex-wrap gap-1.5 py-1.5">{children}</div>}
      </div>
      <table aria-label={translate("libraries.papers")} className="w-full table-fixed text-sm">
        <thead className="sr-only"><tr>{onChoose && <th scope="col">{translate("papers.chooseAll")}</th>}<th scope="col">{translate("studio.title")}</th><th scope="col">{translate("papers.reading")}</th></tr></thead>
        <colgroup>{onChoose && <col className="w-11" />}<col /><col className="w-10 @xl:w-36" /></colgroup>
        <tbody>
          {rows.map((each) => {
            const [Icon, isOn] = [ICONS[each.kind], ids.includes(each.id)];
            return (
              <tr key={each.id} className={`border-t border-(--gray-4) align-top ${isOn ? "bg-(--accent-a2)" : "hover:bg-(--gray-a2)"}`}>
                {onChoose && <td className="p-0">{box(each.title, isOn, isOn ? ids.filter((id) => id !== each.id) : [...ids, each.id])}</td>}
                <td className="p-0 first:pl-4">
                  <button type="button" onClick={() => onOpen(each.id)} className="w-full cursor-pointer py-2.5 text-left">
                    <span dir="auto" className="line-clamp-2 font-medium wrap-anywhere">{Icon && <Icon size={14} className="mr-1.5 inline text-(--gray-11)" />}{each.title}</span>
                    <span className="line-clamp-1 text-xs text-(--gray-11) wrap-anywhere">{byline(each)}</span>
                  </button>
                </td>
                <td className="py-2.5 pr-3">
                  <span className="flex items-center justify-end gap-2 text-(--gray-11)">
                    {each.status !== "UNREAD" && <span className="@max-xl:sr-only"><Badge color={each.status === "READ" ? "green" : "amber"}>{translate(`papers.status.${each.status}`)}</Badge></span>}
                    {each.hasFullText && <FileText size={16} role="img" aria-label={translate("papers.hasText")} />}
                  </span>
                </td>
              </tr>
            );
          })}
        </tbody>
      </table>
    </div>
  );
}
