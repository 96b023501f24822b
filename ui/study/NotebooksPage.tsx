import { Button } from "@radix-ui/themes";
import { NotebookPen, Plus } from "lucide-react";
import { useState } from "react";
import { useNavigate } from "react-router";

import { translate } from "../browser/i18n";
import { type Page, usePages } from "../items/api";
import { Awaited } from "../items/Awaited";
import { complain } from "../studio/api";
import { TextInput } from "../studio/fields";
import { FormDialog } from "../studio/FormDialog";
import { Empty, Menu, MUTED } from "../studio/parts";
import { call, mutate } from "./api";
import { Onboarded } from "./Onboarding";
import { Entry, More, Scrolling, TITLE } from "./parts";

type Notebook = { id: string; title: string; materialCount: number };

export function NotebooksPage() {
  const [pages, navigate] = [usePages((after) => call<Page<Notebook>>("MyNotebooks", { after }), []), useNavigate()];
  const [named, setNamed] = useState<{ id?: string; title: string }>();
  const adder = <Button onClick={() => setNamed({ title: "" })}><Plus size={14} /> {translate("notebooks.new")}</Button>;
  const save = ({ id, title }: { id?: string; title: string }) => (id ? mutate("RenameNotebook", { notebookId: id, title }).then(pages.reload) : mutate("CreateNotebook", { title }).then((made) => navigate(`/notebooks/${made.id}`)));
  const remove = ({ id, title }: Notebook) => confirm(translate("notebooks.confirmDelete", { title })) && call("DeleteNotebook", { id }).then(pages.reload, complain);
  const listing = ({ rows }: { rows: Notebook[] }) => (
    <>
      <header className="flex flex-wrap items-start justify-between gap-3">
        <div><h1 className={TITLE}>{translate("notebooks.title")}</h1><p className={MUTED}>{translate("notebooks.private")}</p></div>
        {rows.length > 0 && adder}
      </header>
      {rows.map((each) => (
        <div key={each.id} className="flex items-center gap-1">
          <Entry icon={NotebookPen} title={each.title} about={translate("courses.materials", { count: each.materialCount })} onClick={() => navigate(`/notebooks/${each.id}${each.materialCount ? "/study" : ""}`)} />
          <Menu label={`${translate("common.more")}: ${each.title}`} choices={[{ label: translate("common.rename"), run: () => setNamed(each) }, { label: translate("common.delete"), isDanger: true, run: () => remove(each) }]} />
        </div>
      ))}
      {!rows.length && <Empty icon={NotebookPen} title={translate("notebooks.emptyTitle")} hint={translate("notebooks.emptyHint")}>{adder}</Empty>}
      <More pages={pages} />
    </>
  );
  return (
    <Scrolling>
      <Onboarded>{() => <Awaited fetched={pages}>{listing}</Awaited>}</Onboarded>
      {named && (
        <FormDialog title={translate(named.id ? "common.rename" : "notebooks.new")} width={440} action={named.id ? undefined : translate("common.create")} onSave={() => save(named)} onClose={() => setNamed(undefined)}>
          <TextInput label={translate("studio.title")} limit={200} value={named.title} onChange={(title) => setNamed({ ...named, title })} />
        </FormDialog>
      )}
    </Scrolling>
  );
}
