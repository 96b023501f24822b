import { Badge, Button } from "@radix-ui/themes";
import { Pencil, Quote } from "lucide-react";
import { useState } from "react";
import { toast } from "sonner";

import { translate } from "../browser/i18n";
import { Plain } from "../items/Plain";
import type { OpenSource } from "../richtext/types";
import { complain, type Run } from "../studio/api";
import { Check, newId, Rows, Select, TextBox, TextInput } from "../studio/fields";
import { FormDialog } from "../studio/FormDialog";
import { CARD, Menu, MUTED } from "../studio/parts";
import { call, type Line, mutate, open, type Place, useMade, useShown } from "./api";
import { aboutNote, levelChoices } from "./Notes";
import { Made, TITLE } from "./parts";

type Kept = { id: string; kind: string; title: string; level: string | null; revision: number; notices: string[]; lines: Line[]; run: Run | null };

export function Lines({ lines, onCite }: { lines: Line[]; onCite: OpenSource }) {
  let depth = 0;
  const isNested = lines.some(({ heading }) => heading > 1) && lines.some(({ heading }) => heading === 1);
  return lines.map(({ text, heading, backing, citation }, at) => {
    depth = heading || depth;
    const source = citation && <button type="button" data-in-text aria-label={translate("lesson.source", { title: citation.material.title })} title={citation.quote} onClick={() => open(onCite, citation)} className="ml-1 inline-grid size-6 cursor-pointer place-items-center rounded-md bg-(--accent-a3) align-middle text-(--accent-11) hover:bg-(--accent-a5)"><Quote size={11} /></button>;
    const style = { marginLeft: isNested ? `${0.9 * Math.max(depth - 1, 0)}rem` : 0 };
    if (heading) return <h3 key={at} style={style} className={`font-semibold tracking-tight wrap-anywhere not-first:mt-2 ${heading > 1 && isNested ? "text-sm" : ""}`}>{text}{source}</h3>;
    const mark = backing === "UNSOURCED" ? <Badge color="amber" className="ml-1">{translate("notes.unsourced")}</Badge> : backing === "OWN" ? <Badge color="gray" className="ml-1">{translate("notes.own")}</Badge> : null;
    return <div key={at} style={style} className={`border-l-2 pl-3 leading-relaxed wrap-anywhere ${backing === "UNSOURCED" ? "border-dashed border-(--amber-8)" : "border-(--gray-5)"}`}><Plain text={text} />{source}{mark}</div>;
  });
}

const asText = ({ title, lines }: Kept) => [`# ${title}`, ...lines.map(({ text, heading, backing }) => (heading ? `\n${"#".repeat(heading + 1)} ${text}` : `- ${text}${backing === "UNSOURCED" ? ` (${translate("notes.unsourced")})` : ""}`))].join("\n");

export function Note({ id, corpusId, onCite }: Place & { id: string }) {
  const [made, [, show], [isEditing, setEditing]] = [useMade<Kept>("OneNote", id), useShown(), useState(false)];
  const remove = () => call("DeleteNote", { id }).then(() => show({ tab: "notes" }, true), complain);
  const explain = (concept: string, level: string) => mutate("GenerateNote", { corpusId, kind: "EXPLANATION", concept, level }).then((other) => show({ note: other.id }), complain);
  return (
    <Made made={made} failed={<Button variant="soft" color="gray" onClick={remove}>{translate("common.delete")}</Button>}>
      {(note) => (
        <>
          <header className="flex flex-wrap items-center gap-2">
            <div className="min-w-0 flex-1 basis-48"><h2 className={TITLE}>{note.title}</h2><p className={MUTED}>{aboutNote(note)}</p></div>
            {note.level && <Select label={translate("notes.depth")} isQuiet value={note.level} options={levelChoices()} onChange={(level) => explain(note.title, level)} />}
            <Button variant="soft" color="gray" onClick={() => setEditing(true)}><Pencil size={14} /> {translate("common.edit")}</Button>
            <Menu label={translate("common.more")} choices={[{ label: translate("common.copy"), run: () => navigator.clipboard.writeText(asText(note)).then(() => toast(translate("common.copied")), complain) }, { label: translate("common.delete"), isDanger: true, run: () => confirm(translate("common.deleteNamed", { name: note.title })) && remove() }]} />
          </header>
          <article className={`${CARD} flex flex-col gap-2.5 p-4 sm:p-6`}><Lines lines={note.lines} onCite={onCite} /></article>
          {note.notices.map((each) => <p key={each} className={MUTED}>{each}</p>)}
          {isEditing && <Editor note={note} onSaved={made[0].reload} onClose={() => setEditing(false)} />}
        </>
      )}
    </Made>
  );
}

function Editor({ note, onSaved, onClose }: { note: Kept; onSaved: () => void; onClose: () => void }) {
  const [first] = useState(() => note.lines.map(({ text, heading }, was): { id: string; text: string; heading: number; was?: number } => ({ id: newId(), text, heading, was })));
  const [[title, setTitle], [rows, setRows]] = [useState(note.title), useState(first)];
  async function save(insists: boolean) {
    const now = insists ? await call<Kept>("OneNote", { id: note.id }) : note;
    const placeNow = (was?: number) => (was === undefined ? undefined : insists ? now.lines.findIndex(({ citation }) => citation && citation.id === note.lines[was]!.citation?.id) : was);
    const lines = rows.filter(({ text }) => text.trim()).map(({ text, heading, was }) => ({ text, heading, was: placeNow(was) }));
    await mutate("UpdateNote", { noteId: note.id, revision: now.revision, title, lines }).then(onSaved);
  }
  return (
    <FormDialog title={translate("common.edit")} isChanged={rows !== first || title !== note.title} onSave={save} onClose={onClose}>
      <TextInput label={translate("studio.title")} limit={200} value={title} onChange={setTitle} />
      <Rows title={translate("notes.lines")} adds={translate("notes.addLine")} isOrdered rows={rows} blank={() => ({ id: newId(), text: "", heading: 0 })} onChange={setRows}>
        {(row, change) => (
          <>
            <TextBox label={translate("inspector.words")} isQuiet limit={5000} className="flex-1 basis-52" value={row.text} onChange={(text) => change({ text })} />
            <Check label={translate("notes.isHeading")} value={row.heading > 0} onChange={(isSo) => change({ heading: Number(isSo) })} />
          </>
        )}
      </Rows>
    </FormDialog>
  );
}
