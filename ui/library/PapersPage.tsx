import { Button } from "@radix-ui/themes";
import { Download, FileUp, LibraryBig, SearchX } from "lucide-react";
import { useState } from "react";

import { translate } from "../browser/i18n";
import { type Page, usePages } from "../items/api";
import { Awaited } from "../items/Awaited";
import { Empty, Menu } from "../studio/parts";
import { useShown } from "../study/api";
import { More } from "../study/parts";
import { call, type Filter, type Listed, type Opened, useChanges, useShelves } from "./api";
import { Bulk, exportChoices } from "./Bulk";
import { Collections } from "./Collections";
import { Filters } from "./Filters";
import { ImportDialog, Imports } from "./Importing";
import { PaperView } from "./PaperView";
import { PaperTable } from "./PaperTable";

export function PapersPage({ courseId: libraryId, canEdit, onCite }: Opened) {
  const [[address, show], shelves] = [useShown(), useShelves(libraryId)];
  const [[narrowed, narrow], [order, setOrder], [total, setTotal]] = [useState<Filter>({}), useState("ADDED"), useState(0)];
  const [[chosen, choose], [isImporting, setImporting], [moment, setMoment]] = [useState<string[] | "all">([]), useState(false), useState(0)];
  const [collectionId, paperId] = ["collection", "paper"].map((name) => address.get(name) ?? undefined);
  const [filter, here] = [{ ...narrowed, collectionId }, collectionId ? { collection: collectionId } : ({} as Record<string, string>)];
  const ask = (after: string | null) => call<{ paperCount: number; papers: Page<Listed> }>("LibraryPapers", { id: libraryId, filter, order, after });
  const pages = usePages((after) => ask(after).then(({ paperCount, papers }) => (setTotal(paperCount), papers)), [libraryId, JSON.stringify(filter), order], 150);
  const reload = () => (setMoment((last) => last + 1), Promise.all([pages.reload(), shelves.reload()]));
  useChanges(libraryId, reload);
  const refilter = (next: Filter) => (narrow(next), choose([]));
  if (!shelves.value) return <div className="p-4"><Awaited fetched={shelves}>{() => null}</Awaited></div>;
  if (paperId) return <PaperView key={paperId} id={paperId} libraryId={libraryId} shelves={shelves.value} moment={moment} canEdit={canEdit} onCite={onCite} onChanged={reload} onBack={(next) => (next && refilter(next), show(next ? {} : here))} />;

  const importer = canEdit && <Button onClick={() => setImporting(true)}><FileUp size={14} /> {translate("papers.import")}</Button>;
  const isEmpty = !shelves.value.paperCount;
  const nothing = isEmpty
    ? <Empty icon={LibraryBig} title={translate("papers.emptyTitle")} hint={translate("papers.emptyHint")}>{importer}</Empty>
    : <Empty icon={SearchX} title={translate("papers.noneTitle")} hint={translate("papers.noneHint")} />;
  return (
    <div className="@container min-h-0 flex-1 overflow-y-auto">
      <div className="flex gap-x-5 gap-y-3 p-4 @max-3xl:flex-col sm:p-6">
        <Collections libraryId={libraryId} shelves={shelves.value} value={collectionId} canEdit={canEdit} onChoose={(collection) => (choose([]), show(collection ? { collection } : {}))} onChanged={reload} />
        <div className="flex min-w-0 flex-1 flex-col gap-3">
          {!isEmpty && (
            <Filters libraryId={libraryId} value={narrowed} onChange={refilter} order={order} onOrder={setOrder}>
              <Menu label={translate("papers.export")} choices={exportChoices(libraryId, here)}><Button variant="soft" color="gray"><Download size={14} /> {translate("papers.export")}</Button></Menu>
              {importer}
            </Filters>
          )}
          <Imports libraryId={libraryId} moment={moment} canEdit={canEdit} />
          <Awaited fetched={pages}>
            {({ rows }) => rows.length ? (
              <PaperTable rows={rows} total={total} chosen={chosen} onChoose={canEdit ? choose : undefined} onOpen={(paper) => show({ ...here, paper })}>
                <Bulk selection={chosen === "all" ? { libraryId, filter } : { libraryId, paperIds: chosen }} count={chosen === "all" ? total : chosen.length} titles={rows.filter(({ id }) => chosen.includes(id)).map(({ title }) => title)} shelves={shelves.value!} collectionId={collectionId} onDone={() => (choose([]), reload())} />
              </PaperTable>
            ) : nothing}
          </Awaited>
          <More pages={pages} />
        </div>
      </div>
      {isImporting && <ImportDialog libraryId={libraryId} shelves={shelves.value} collectionId={collectionId} onClose={() => (setImporting(false), reload())} />}
    </div>
  );
}
