import { Button } from "@radix-ui/themes";
import { X } from "lucide-react";
import { useState } from "react";

import { translate } from "../browser/i18n";
import { Transfers } from "../browser/Transfers";
import { enqueue } from "../browser/uploads";
import { type Page, useFetched } from "../items/api";
import { complain, isOver, type Run } from "../studio/api";
import { Check, Select, TextBox } from "../studio/fields";
import { FormDialog, Switcher } from "../studio/FormDialog";
import { CARD, MUTED, RunProgress, Tool } from "../studio/parts";
import { call, collectionChoices, mutate, nodesOf, type Shelves } from "./api";
import { type Details, DetailsFields, detailsInput } from "./Details";

type Tally = { id: string; name: string; added: number; merged: number; problemCount: number; problems: { line: number | null; message: string }[]; run: Run & { finishedAt: string | null } };

const [SHOWN_MS, SHOWN_IF_CLEAN_MS] = [3_600_000, 60_000];
const REMEMBERED = 20 * 36; // characters of ids

export function ImportDialog({ libraryId, shelves: { collections, outsideServices }, collectionId, onClose }: { libraryId: string; shelves: Shelves; collectionId?: string; onClose: () => void }) {
  const [[way, setWay], [identifiers, setIdentifiers], [files, setFiles]] = [useState("files"), useState(""), useState<File[]>([])];
  const [[details, setDetails], [into, setInto], [fetchesTexts, setFetching]] = [useState<Details>({ title: "" }), useState(collectionId ?? ""), useState(true)];
  async function save() {
    const place = { libraryId, collectionId: into || null };
    if (way === "lines") return mutate("ImportIdentifiers", { ...place, identifiers });
    if (way === "hand") return mutate("AddPaper", { ...place, details: detailsInput(details) });
    if (!files.length) throw new Error(translate("importing.chooseFirst"));
    for (const file of files) {
      await enqueue(file, libraryId).then((fileId) => (fileId ? mutate("ImportReferences", { ...place, fileId, fetchesTexts }) : undefined)).catch((error) => Promise.reject(new Error(`${file.name}: ${error.message}`)));
      setFiles((left) => left.filter((each) => each !== file));
    }
  }
  return (
    <FormDialog title={translate("papers.import")} width={600} action={translate("importing.go")} isChanged={!!(identifiers || details.title)} onSave={save} onClose={onClose}>
      <Switcher value={way} onChange={setWay} options={[["files", translate("importing.files")], ["lines", translate("importing.lines")], ["hand", translate("importing.hand")]]} />
      {way === "files" && (
        <>
          <label className="relative flex flex-col gap-1 rounded-xl border border-dashed border-(--gray-7) bg-(--gray-2) px-4 py-8 text-center outline-(--accent-9) hover:border-(--accent-8) has-focus-visible:outline-2">
            <input type="file" multiple onChange={({ target }) => setFiles([...(target.files ?? [])])} className="absolute inset-0 cursor-pointer opacity-0" />
            <span className="text-sm font-medium wrap-anywhere">{files.map(({ name }) => name).join(", ") || translate("importing.drop")}</span>
            <span className={MUTED}>BibTeX, RIS, CSL JSON, PDF</span>
          </label>
          <Transfers destination={libraryId} />
          <Check label={translate("importing.texts")} hint={translate("importing.textsHint")} value={fetchesTexts} onChange={setFetching} />
        </>
      )}
      {way === "lines" && <TextBox label={translate("importing.linesLabel")} hint={outsideServices.length ? translate("importing.linesHint") : translate("importing.onlyLinks")} limit={50_000} box="min-h-32" value={identifiers} onChange={setIdentifiers} />}
      {way === "hand" && <DetailsFields value={details} onChange={setDetails} />}
      {collections.length > 0 && <Select label={translate("collections.one")} value={into} options={[["", "—"], ...collectionChoices(collections)]} onChange={setInto} />}
    </FormDialog>
  );
}

/** The latest imports, until they are put away. One that went wrong stays for longer. */
export function Imports({ libraryId, moment, canEdit }: { libraryId: string; moment: number; canEdit: boolean }) {
  const fetched = useFetched(() => call<{ imports: Page<Tally> }>("LibraryImports", { id: libraryId }).then(({ imports }) => nodesOf(imports)), [libraryId, moment]);
  const [hidden, setHidden] = useState(() => localStorage.getItem("hidden-imports") ?? "");
  const hide = (id: string) => (localStorage.setItem("hidden-imports", (hidden + id).slice(-REMEMBERED)), setHidden(hidden + id));
  const act = (name: string, id: string) => call(name, { id }).then(fetched.reload, complain);
  return fetched.value?.filter(({ id, run, problemCount }) => canEdit && !hidden.includes(id) && (!run.finishedAt || Date.now() - Date.parse(run.finishedAt) < (problemCount || run.status !== "SUCCEEDED" ? SHOWN_MS : SHOWN_IF_CLEAN_MS))).map(({ id, name, added, merged, problemCount, problems, run }) => (
    <section key={id} aria-label={name} className={`${CARD} flex flex-col gap-1 py-2 pr-2 pl-4 text-sm`}>
      <div className="flex items-center gap-2">
        <p role="status" className="min-w-0 flex-1"><span className="block truncate font-medium">{run.kind === "fetch_texts" ? translate("importing.fetching") : name}</span>{run.kind !== "fetch_texts" ? <span className={MUTED}>{translate("importing.tally", { added, merged })}</span> : run.status === "SUCCEEDED" && <span className={MUTED}>{translate("importing.done")}</span>}</p>
        {isOver(run) && run.status !== "SUCCEEDED" && <Button variant="soft" onClick={() => act("RepeatLibraryRun", id)}>{translate("common.retry")}</Button>}
        {isOver(run) ? <Tool icon={X} label={translate("common.close")} onClick={() => hide(id)} /> : <Button variant="soft" color="gray" onClick={() => act("StopLibraryRun", id)}>{translate("common.cancel")}</Button>}
      </div>
      {!isOver(run) && <RunProgress run={run} />}
      {run.error && <p role="alert" className="text-(--red-11)">{run.error}</p>}
      {problemCount > 0 && (
        <details open={problemCount < 4}>
          <summary className="min-h-6 cursor-pointer text-(--amber-11)">{translate("importing.problems", { number: problemCount })}</summary>
          <ul className="max-h-48 overflow-y-auto wrap-anywhere">{problems.map(({ line, message }, at) => <li key={at}>{line && <b className="font-medium">{translate("importing.line", { line })} </b>}{message}</li>)}</ul>
        </details>
      )}
    </section>
  ));
}
