import { Button } from "@radix-ui/themes";
import { ListFilter } from "lucide-react";
import { type ReactNode, useState } from "react";

import { translate } from "../browser/i18n";
import { useFetched } from "../items/api";
import { NumberInput, ROW, Select, TextInput } from "../studio/fields";
import { call, type Filter, statusChoices } from "./api";

type Facet = { key: string; name: string; papers: number };
type Props = { libraryId: string; value: Filter; onChange: (value: Filter) => void; order: string; onOrder: (order: string) => void; children: ReactNode };

export function Filters({ libraryId, value, onChange, order, onOrder, children }: Props) {
  const inUse = Object.entries(value).filter(([name, each]) => name !== "search" && each).length;
  const [isOpen, setOpen] = useState(inUse > 0);
  const facets = useFetched(async () => (isOpen ? call<Record<"tags" | "authors", Facet[]>>("LibraryFacets", { id: libraryId }) : undefined), [libraryId, isOpen]).value;
  function choice(name: "tag" | "author" | "status" | "kind", label: string, known: string[][]) {
    const own = value[name] && !known.some(([key]) => key === value[name]) ? [[value[name], value[name]]] : [];
    return <Select label={label} className="flex-1 basis-32" value={value[name] ?? ""} options={[["", translate("papers.any")], ...own, ...known]} onChange={(next) => onChange({ ...value, [name]: next || undefined })} />;
  }
  const counted = (found: Facet[] = []) => found.map(({ key, name, papers }) => [key, `${name} (${papers})`]);
  const year = (name: "yearFrom" | "yearTo", label: string) => <NumberInput label={label} className="w-20" value={value[name]} onChange={(next) => onChange({ ...value, [name]: next && Math.min(Math.max(Math.round(next), 0), 9999) })} />;
  return (
    <>
      <div className="flex flex-wrap items-center gap-2">
        <TextInput type="search" label={translate("papers.search")} isQuiet className="flex-1 basis-56" value={value.search} onChange={(search) => onChange({ ...value, search })} />
        <Button variant="soft" color={inUse ? undefined : "gray"} aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}><ListFilter size={14} /> {translate("papers.filters")}{inUse > 0 && ` · ${inUse}`}</Button>
        {children}
      </div>
      {isOpen && (
        <div className={`${ROW} rounded-xl bg-(--gray-a2) p-3`}>
          <Select label={translate("papers.order")} className="flex-1 basis-32" value={order} onChange={onOrder} options={["ADDED", "YEAR", "TITLE", "AUTHOR"].map((each) => [each, translate(`papers.orders.${each}`)])} />
          {choice("status", translate("papers.reading"), statusChoices())}
          {choice("kind", translate("papers.kind"), ["PAPER", "WEBSITE", "REPOSITORY"].map((each) => [each, translate(`papers.kinds.${each}`)]))}
          {choice("tag", translate("papers.tag"), counted(facets?.tags))}
          {choice("author", translate("papers.author"), counted(facets?.authors))}
          {year("yearFrom", translate("papers.yearFrom"))}
          {year("yearTo", translate("papers.yearTo"))}
          {inUse > 0 && <Button variant="soft" color="gray" onClick={() => onChange({ search: value.search })}>{translate("papers.clear")}</Button>}
        </div>
      )}
    </>
  );
}
