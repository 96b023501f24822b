import { Button } from "@radix-ui/themes";
import { Plus, Quote } from "lucide-react";
import { useEffect, useState } from "react";

import { formatMoment, translate } from "../browser/i18n";
import { type Page, usePages } from "../items/api";
import { Awaited } from "../items/Awaited";
import "../richtext/prose.css";
import type { Citation, OpenSource } from "../richtext/types";
import { complain } from "../studio/api";
import { TextBox } from "../studio/fields";
import { FormDialog } from "../studio/FormDialog";
import { CARD, Menu, MUTED } from "../studio/parts";
import { open } from "../study/api";
import { More } from "../study/parts";
import { call, mutate } from "./api";

type Note = { id: string; markdown: string; html: string; quote: string | null; revision: number; createdAt: string; writer: string | null; citation: Citation | null };

/** The words that were last selected. They outlast the closing of the source, which on a phone covers the page. */
function useSelected() {
  const [words, setWords] = useState("");
  useEffect(() => {
    const note = () => setWords((before) => getSelection()?.toString().trim().slice(0, 5000) || before);
    document.addEventListener("selectionchange", note);
    return () => document.removeEventListener("selectionchange", note);
  }, []);
  return [words, () => setWords("")] as const;
}

export function Notes({ of, id, canEdit, onCite }: { of: "Paper" | "Project"; id: string; canEdit: boolean; onCite: OpenSource }) {
  const pages = usePages((after) => call<{ notes: Page<Note> }>(`${of}Notes`, { id, after }).then(({ notes }) => notes), [id]);
  const [[draft, setDraft], [selected, forget]] = [useState<Partial<Note> & { markdown: string; isChanged?: boolean }>(), useSelected()];
  const save = (insists: boolean) => (draft!.id ? mutate("UpdateLibraryNote", { noteId: draft!.id, markdown: draft!.markdown, revision: insists ? null : draft!.revision }) : mutate("AddLibraryNote", { subjectId: id, markdown: draft!.markdown, quote: draft!.quote })).then(pages.reload);
  const heading = translate("margins.title");
  return (
    <section aria-label={heading} className="mt-2 flex flex-col gap-3">
      <div className="flex flex-wrap items-center gap-2">
        <h3 className="mr-auto font-semibold">{heading}</h3>
        {canEdit && of === "Paper" && selected && <Button variant="soft" onClick={() => setDraft({ markdown: "", quote: selected })}><Quote size={14} /> {translate("margins.quote")}</Button>}
        {canEdit && <Button variant="soft" color="gray" onClick={() => setDraft({ markdown: "" })}><Plus size={14} /> {translate("margins.new")}</Button>}
      </div>
      <Awaited fetched={pages}>
        {({ rows }) => rows.length ? rows.map((note) => (
          <article key={note.id} className={`${CARD} flex flex-col gap-2 py-2 pr-2 pb-4 pl-4`}>
            <div className="flex min-h-8 items-center justify-between text-xs text-(--gray-11)">
              {[note.writer, formatMoment(note.createdAt)].filter(Boolean).join(" · ")}
              {canEdit && <Menu label={translate("common.more")} choices={[{ label: translate("common.edit"), run: () => setDraft(note) }, { label: translate("common.delete"), isDanger: true, run: () => confirm(translate("margins.confirmDelete")) && call("DeleteLibraryNote", { id: note.id }).then(pages.reload, complain) }]} />}
            </div>
            {note.quote && <button type="button" disabled={!note.citation} onClick={() => open(onCite, note.citation!)} className="mr-2 rounded-r-lg border-l-2 border-(--amber-8) bg-(--amber-a2) px-3 py-2 text-left text-sm wrap-anywhere enabled:cursor-pointer enabled:hover:bg-(--amber-a3)">{note.quote}</button>}
            {/* The server's Markdown renderer lets no typed HTML through. */}
            {note.html && <div className="lesson pr-2 wrap-anywhere"><div className="tiptap" dir="auto" dangerouslySetInnerHTML={{ __html: note.html }} /></div>}
          </article>
        )) : <p className={MUTED}>{of === "Paper" ? translate("margins.noneOnPaper") : translate("margins.none")}</p>}
      </Awaited>
      <More pages={pages} />
      {draft && (
        <FormDialog title={translate(draft.id ? "common.edit" : "margins.new")} width={600} isChanged={draft.isChanged} onSave={save} onClose={() => (setDraft(undefined), forget())}>
          {of === "Paper" && !draft.id && <TextBox label={translate("margins.passage")} limit={5000} value={draft.quote ?? ""} onChange={(quote) => setDraft({ ...draft, quote })} />}
          <TextBox label={translate("margins.text")} limit={50_000} box="min-h-32" value={draft.markdown} onChange={(markdown) => setDraft({ ...draft, markdown, isChanged: true })} />
        </FormDialog>
      )}
    </section>
  );
}
