import { Button } from "@radix-ui/themes";
import type { Editor, JSONContent } from "@tiptap/core";
import { Pencil, Sparkles } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";

import { translate } from "../browser/i18n";
import { Cited } from "../richtext/Cited";
import { Activity, Text, Unverified } from "../richtext/LessonBody";
import { Media } from "../richtext/Media";
import { type Content, isActivity, type MediaDocument, type OpenSource } from "../richtext/types";
import { type Block, call, complain, mutate, offerUndo } from "./api";
import type { Desk } from "./commands";
import { type Choice, Menu, Notice, Tool } from "./parts";
import { type Saver, saverFor, useSaving } from "./saving";
import { Stale } from "./Stale";
import { TextEditor } from "./TextEditor";

type Props = {
  /** `isMine` marks a change that this author asked the server for, which they can therefore undo. */
  block: Block & { isMine?: boolean };
  name: string;
  handle: ReactNode;
  moves: Choice[];
  isNew: boolean;
  isTarget: boolean;
  desk: Desk;
  onFocus: (editor: Editor | null) => void;
  onChanged: (block: Block & { isMine?: boolean }) => void;
  onReload: () => void;
  onCite: OpenSource;
};

export const saverOf = ({ id, revision }: Block) =>
  saverFor<Content>(id, revision, (document, revision) => mutate<Block>("UpdateBlock", { blockId: id, revision, document }));

export function BlockCard(props: Props) {
  const { block, name, handle, moves, isNew, isTarget, desk, onFocus, onChanged, onReload, onCite } = props;
  const saver = saverOf(block);
  useSaving();
  const [shown, setShown] = useState({ document: saver.unsaved ?? block.document, isUndoable: false });
  const isIdle = saver.unsaved === undefined;

  useEffect(() => {
    if (saver.unsaved !== undefined || block.revision < saver.revision) return;
    saver.revision = block.revision;
    setShown({ document: block.document, isUndoable: !!block.isMine });
  }, [block, isIdle]);

  /** For changes that the server makes to what it has, so it must have everything first. */
  async function afterSaving(name: string, input: object) {
    if (!(await saver.flush())) return complain(new Error(translate("studio.saveFirst")));
    return mutate<Block>(name, { blockId: block.id, revision: saver.revision, ...input }).catch(complain);
  }
  const change = (name: string, input: object) => afterSaving(name, input).then((changed) => changed && onChanged({ ...changed, isMine: true }));
  async function remove() {
    if (await afterSaving("DeleteBlock", {})) offerUndo(translate("studio.deleted", { name }), () => call("RestoreBlock", { id: block.id }));
  }
  function editMedia(label: string, field: keyof MediaDocument) {
    const media = shown.document as MediaDocument;
    function take(typed: string) {
      const seconds = typed.split(":").reduce((total, part) => 60 * total + Number(part), 0);
      if (field !== "title" && !(seconds >= 0)) return translate("studio.badTime");
      const document = { ...media, [field]: field === "title" ? typed.slice(0, 300) : seconds || null };
      setShown({ document, isUndoable: false });
      saver.change(document);
    }
    return { label, run: () => desk.ask({ title: name, label, value: String(media[field] ?? ""), take }) };
  }

  const choices: Choice[] = [
    ...(block.kind === "TEXT" || isActivity(block.kind) ? [] : [editMedia(translate("studio.title"), "title")]),
    ...(block.kind === "VIDEO" ? [editMedia(translate("studio.start"), "startSeconds"), editMedia(translate("studio.end"), "endSeconds")] : []),
    ...moves,
    ...(block.isUnverified ? [{ label: translate("studio.verified"), run: () => change("UpdateBlock", { isUnverified: false }) }] : []),
    { label: translate("common.delete"), isDanger: true, run: remove },
  ];
  const staleIds = block.update?.changes.flatMap(({ before }) => before?.id ?? []);

  return (
    <section aria-label={name} className={`group flex flex-col rounded-xl border p-1.5 sm:flex-row ${isTarget ? "border-(--accent-7)" : "border-transparent hover:border-(--gray-5)"}`}>
      <div className="flex shrink-0 items-center group-focus-within:opacity-100 group-hover:opacity-100 sm:flex-col lg:pointer-fine:opacity-30">
        {handle}
        {block.kind === "TEXT" && <Tool icon={Sparkles} label={translate("copilot.title")} onClick={desk.openCopilot} />}
        {isActivity(block.kind) && <Tool icon={Pencil} label={translate("common.edit")} onClick={() => desk.editActivity(block)} />}
        <Menu label={translate("materials.actions", { title: name })} choices={choices} />
      </div>
      <div className="flex min-w-0 flex-1 flex-col gap-3 px-2 py-1">
        {saver.isStuck && <Stuck {...props} saver={saver} onReload={onReload} />}
        {block.update && <Stale update={block.update} isQuiz={block.kind === "QUIZ"} onCite={onCite} onRefresh={(keepsText) => change("RefreshBlock", { keepsText })} />}
        <Cited citations={block.citations} staleIds={staleIds} onCite={onCite}>
          {block.isUnverified && <Unverified />}
          {block.kind === "TEXT" ? (
            <TextEditor shown={shown} label={name} takesFocus={isNew} desk={desk} onFocus={onFocus} onChange={(document) => saver.change(document)} />
          ) : isActivity(block.kind) ? (
            <Activity block={block} courseId={desk.courseId} onCite={onCite} />
          ) : (
            <Media kind={block.kind} document={shown.document as MediaDocument} />
          )}
        </Cited>
      </div>
    </section>
  );
}

/** Why a block can't be saved, and the ways out. Nothing is overwritten until the author has seen it. */
function Stuck({ block, saver, onChanged, onReload }: Props & { saver: Saver<Content> }) {
  const [theirs, setTheirs] = useState<Block>();
  const isDeleted = saver.error?.code === "CONFLICT" && !saver.isConflict;
  useEffect(() => {
    if (saver.isConflict) void call<Block>("DraftBlock", { id: block.id }).then(setTheirs, complain);
  }, [saver.error]);

  const restore = () => call<Block>("RestoreBlock", { id: block.id }).then(() => saver.overwrite(saver.revision), complain);
  function giveUp() {
    saver.discard();
    onChanged({ ...(theirs ?? block) });
    onReload();
  }

  return (
    <Notice colour="red">
      <p className="font-medium">{theirs ? translate("conflict.title", { name: theirs.editedBy ?? "Coursewright" }) : saver.error?.message}</p>
      {theirs && (
        <div className="max-h-72 overflow-y-auto contain-style rounded-lg bg-(--color-panel-solid) p-3">
          {block.kind === "TEXT" ? <Text document={theirs.document as JSONContent} /> : <Media kind={block.kind} document={theirs.document as MediaDocument} />}
        </div>
      )}
      <div className="flex flex-wrap gap-2">
        {theirs && <Button onClick={() => saver.overwrite(theirs.revision)}>{translate("conflict.mine")}</Button>}
        {isDeleted && <Button onClick={restore}>{translate("conflict.restore")}</Button>}
        <Button variant="soft" color="gray" onClick={giveUp}>{translate(theirs ? "conflict.theirs" : "conflict.discard")}</Button>
      </div>
    </Notice>
  );
}
