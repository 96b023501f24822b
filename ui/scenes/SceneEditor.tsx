import { Button } from "@radix-ui/themes";
import { FileUp, Sparkles } from "lucide-react";
import { useMemo, useState } from "react";

import { translate } from "../browser/i18n";
import { useFetched } from "../items/api";
import { Awaited } from "../items/Awaited";
import type { EditorProps } from "../quizzes/QuizEditor";
import { attach, chooseFile, complain } from "../studio/api";
import { Check as Tick, newId, NumberInput, ROW, TextBox, TextInput } from "../studio/fields";
import { FormDialog, Switcher } from "../studio/FormDialog";
import { CARD, MUTED, Notice } from "../studio/parts";
import { Adjusting } from "./Adjusting";
import { call } from "./api";
import { Describe } from "./Describe";
import { Findings, Omissions } from "./Findings";
import type { Check, SceneDocument } from "./types";

const LARGEST_FILE = 2_000_000;
const written = (scene: object) => JSON.stringify(scene, null, 2).replace(/\[[\d\s,.-]+\]/g, (numbers) => (numbers.includes("\n") ? numbers.replace(/\s+/g, "").replaceAll(",", ", ") : numbers));

function read(text: string): { scene?: SceneDocument; fault?: string } {
  try {
    const scene = JSON.parse(text);
    if (!scene || typeof scene !== "object" || Array.isArray(scene)) throw new Error("{ … }");
    return { scene };
  } catch (error) {
    return { fault: translate("scene.notJson", { reason: (error as Error).message }) };
  }
}

async function textOf(file: File) {
  if (file.size > LARGEST_FILE) throw new Error(translate("scene.tooLarge"));
  const bytes = new Uint8Array(await file.arrayBuffer());
  return new TextDecoder({ 255: "utf-16le", 254: "utf-16be" }[bytes[0]!] ?? "utf-8").decode(bytes);
}

export function SceneEditor({ courseId, lessonId, document, onSave, onClose }: EditorProps<SceneDocument>) {
  const [first] = useState(document && written(document));
  const [text, setText] = useState(first);
  const [tab, setTab] = useState("preview");
  const [isDescribing, setDescribing] = useState(false);
  const { scene, fault } = useMemo(() => read(text ?? ""), [text]);
  const checked = useFetched(async () => (scene ? call<Check>("CheckScene", { document: scene }) : undefined), [scene], 600);
  const change = (changes: object) => setText(written({ ...scene, ...changes }));
  const openFile = async () => {
    const file = await chooseFile(".json,application/json");
    if (file) textOf(file).then((found) => (setText(found), read(found).fault && setTab("json")), complain);
  };
  const opener = <Button type="button" variant="soft" color="gray" onClick={openFile}><FileUp size={14} /> {translate("scene.openFile")}</Button>;
  const title = document ? translate("scene.edit") : translate("scene.new");
  const describer = <Button type="button" onClick={() => setDescribing(true)}><Sparkles size={14} /> {translate("scene.describe")}</Button>;
  if (isDescribing) return <Describe courseId={courseId} lessonId={lessonId} onDone={onClose} onClose={() => setDescribing(false)} />;
  if (text === undefined) return <FormDialog title={title} footer={<div className="flex flex-wrap gap-2">{describer}{opener}</div>} onClose={onClose}><Examples onPicked={(each) => setText(written(each))} /></FormDialog>;

  async function addModel() {
    const file = await chooseFile(".glb");
    if (file && (await file.slice(0, 4).text()) !== "glTF") return complain(new Error(translate("scene.notGlb")));
    const [attachment, [x, z]] = [file && (await attach(courseId, file, "FILE")), checked.value?.view?.position ?? [0, 0]];
    const entity = attachment && { id: newId(), name: attachment.name.slice(0, -4).slice(0, 80), model: { attachmentId: attachment.id, size: [0.5, 0.5, 0.5] }, transform: { position: [x, 0, z - 1] } };
    if (entity) change({ entities: [...scene!.entities, entity] });
  }

  return (
    <FormDialog title={title} width={960} isChanged={text !== first} onSave={(insists) => (scene ? onSave(scene, insists) : Promise.reject(new Error(fault)))} onClose={onClose}>
      <Switcher value={tab} onChange={setTab} options={[["preview", translate("scene.preview")], ["settings", translate("course.settings")], ["json", translate("scene.document")]]} />
      {tab === "preview" && scene && checked.value?.stage && <Adjusting courseId={courseId} scene={scene} check={checked.value} onChange={(each) => setText(written(each))} />}
      {tab === "settings" && scene && (
        <>
          <TextInput label={translate("studio.title")} limit={200} value={scene.title} onChange={(title) => change({ title })} />
          <TextBox label={translate("quiz.instructions")} limit={1000} value={scene.briefing} onChange={(briefing) => change({ briefing: briefing || undefined })} />
          <Tick label={translate("quiz.isGraded")} value={scene.isGraded} onChange={(isGraded) => change({ isGraded })} />
          <Tick label={translate("scene.allowsPractice")} value={scene.allowsPractice ?? true} onChange={(allowsPractice) => change({ allowsPractice })} />
          <div className={ROW}>
            <NumberInput label={translate("quiz.passMark")} className="w-40" scale={100} isRequired value={scene.success?.passMark ?? 0.7} onChange={(passMark) => change({ success: { ...scene.success, passMark } })} />
            <NumberInput label={translate("scene.maxAttempts")} className="w-56" value={scene.maxAttempts} onChange={(maxAttempts) => change({ maxAttempts })} />
          </div>
        </>
      )}
      {tab === "json" && (
        <>
          <textarea aria-label={translate("scene.document")} spellCheck={false} wrap="off" value={text} onChange={({ target }) => setText(target.value)} className="h-[50vh] w-full resize-y rounded-lg border border-(--gray-7) bg-(--color-surface) p-2.5 font-mono text-xs outline-(--accent-8) focus:outline-2" />
          <div className="flex flex-wrap gap-2">
            {opener}
            <Button type="button" variant="soft" color="gray" disabled={!Array.isArray(scene?.entities)} onClick={addModel}>{translate("scene.addModel")}</Button>
          </div>
        </>
      )}
      {checked.value?.stage && <Omissions sentences={scene?.omissions} />}
      {fault ? <Notice colour="amber">{fault}</Notice> : <Awaited fetched={checked}>{(check) => check && <Findings check={check} />}</Awaited>}
    </FormDialog>
  );
}

function Examples({ onPicked }: { onPicked: (scene: SceneDocument) => void }) {
  const fetched = useFetched(() => call<{ name: string; document: SceneDocument }[]>("SceneExamples", {}), []);
  return (
    <Awaited fetched={fetched}>
      {(examples) => (
        <div className="grid gap-3 sm:grid-cols-2">
          <p className={`${MUTED} sm:col-span-2`}>{translate("scene.startFrom")}</p>
          {examples.map(({ name, document }) => (
            <button key={name} type="button" onClick={() => onPicked(document)} className={`${CARD} flex cursor-pointer flex-col gap-1 p-3 text-left hover:border-(--accent-8)`}>
              <span className="text-sm font-semibold">{document.title}</span>
              <span className={`${MUTED} line-clamp-3`}>{document.briefing}</span>
            </button>
          ))}
        </div>
      )}
    </Awaited>
  );
}
