import { Badge, Button } from "@radix-ui/themes";
import { Play, Redo2, Sparkles, Undo2 } from "lucide-react";
import { useEffect, useMemo, useRef, useState } from "react";
import { ErrorBoundary } from "react-error-boundary";
import { useNavigate } from "react-router";

import { translate } from "../browser/i18n";
import { useFetched } from "../items/api";
import { Awaited } from "../items/Awaited";
import type { EditorProps } from "../quizzes/QuizEditor";
import { addressOf, call, mutate } from "../scenes/api";
import { Describe } from "../scenes/Describe";
import { Findings, Omissions } from "../scenes/Findings";
import type { Check, SceneDocument } from "../scenes/types";
import { complain } from "../studio/api";
import { FormDialog, Switcher } from "../studio/FormDialog";
import { Notice, Tool } from "../studio/parts";
import { Arranging, type Drawn } from "./Arranging";
import { entityAt } from "./document";
import { useHistory } from "./history";
import { Rules, Steps } from "./Script";
import { Settings } from "./Settings";
import { Examples, Opener, read, written } from "./Source";

const TABS: Record<string, string> = { entities: "room", doors: "room", steps: "steps", mistakes: "rules", rules: "rules", timers: "rules", success: "rules" };
const isTyping = () => !!document.activeElement?.matches("textarea, input:not([type=checkbox])");

export function SceneEditor({ courseId, lessonId, hasModel, document, onSave, onMade, onClose }: EditorProps<SceneDocument>) {
  const [first] = useState(document && written(document));
  const { text, change, undo, redo } = useHistory(first);
  const [tab, setTab] = useState("room");
  const [isDescribing, setDescribing] = useState(false);
  const [drawn, setDrawn] = useState<Drawn>();
  const [chosenId, setChosenId] = useState<string>();
  const [thenPlays, navigate] = [useRef(false), useNavigate()];
  const { scene, fault } = useMemo(() => read(text ?? ""), [text]);
  const checked = useFetched(async () => (scene ? { ...(await call<Check>("CheckScene", { document: scene })), scene } : undefined), [scene], 400);
  const fresh = checked.value?.scene === scene ? checked.value : undefined;
  useEffect(() => void (fresh?.stage && setDrawn(fresh as Drawn)), [fresh]);
  useEffect(() => {
    function keydown(event: KeyboardEvent) {
      const go = { KeyZ: event.shiftKey ? redo : undo, KeyY: redo }[event.code];
      if (go && (event.ctrlKey || event.metaKey) && !isTyping()) (event.preventDefault(), go());
    }
    addEventListener("keydown", keydown);
    return () => removeEventListener("keydown", keydown);
  });

  const opener = <Opener onOpened={(found) => (change(found), read(found).fault && setTab("json"))} />;
  const title = document ? translate("scene.edit") : translate("scene.new");
  const describer = <Button type="button" onClick={() => setDescribing(true)}><Sparkles size={14} /> {translate("scene.describe")}</Button>;
  if (isDescribing) return <Describe courseId={courseId} lessonId={lessonId} onMade={onMade} onClose={() => setDescribing(false)} />;
  if (text === undefined) return <FormDialog title={title} footer={<div className="flex flex-wrap gap-2">{describer}{opener}</div>} onClose={onClose}><Examples onPicked={(each) => change(written(each))} /></FormDialog>;

  async function save(insists: boolean) {
    const plays = thenPlays.current;
    if (!scene) throw new Error(fault);
    const { id: sceneId } = await onSave(scene, insists);
    if (plays) await mutate("StartScene", { sceneId, mode: "PREVIEW" }).then(({ id }) => navigate(addressOf(courseId, { attempt: id })), complain);
  }
  function saveAndPlay({ form }: HTMLButtonElement) {
    thenPlays.current = true;
    form!.requestSubmit();
    thenPlays.current = false;
  }
  const show = (path: string) => (setTab(TABS[path.split("/")[1]!] ?? "json"), scene && setChosenId(entityAt(scene, path)?.id));
  const editing = scene && { scene, problems: checked.value?.problems ?? [], onChange: (each: SceneDocument) => change(written(each), isTyping()) };
  const tabs = [["room", translate("inspector.room")], ["steps", translate("scene.steps")], ["rules", translate("inspector.rules")], ["settings", translate("inspector.settings")], ["json", translate("scene.document")]];
  const player = <Button type="button" variant="soft" disabled={!checked.value?.stage} onClick={({ currentTarget }) => saveAndPlay(currentTarget)}><Play size={14} /> <span className="max-sm:sr-only">{translate("inspector.saveAndPlay")}</span></Button>;
  return (
    <FormDialog title={title} width={1120} isChanged={text !== first} footer={player} onSave={save} onClose={onClose}>
      <div className="flex flex-wrap items-center justify-between gap-2">
        <Switcher value={tab} onChange={setTab} options={tabs} />
        {checked.value && <Badge size="2" color={checked.value.problems.length ? "amber" : "green"} className={`ml-auto max-sm:hidden! ${fresh ? "" : "opacity-60"}`}>{checked.value.problems.length ? translate("inspector.problems", { number: checked.value.problems.length }) : translate("inspector.proven")}</Badge>}
        <div className="flex max-sm:absolute max-sm:top-3 max-sm:right-3">
          <Tool icon={Undo2} label={translate("studio.undo")} disabled={!undo} onClick={undo} />
          <Tool icon={Redo2} label={translate("studio.redo")} disabled={!redo} onClick={redo} />
        </div>
      </div>
      <ErrorBoundary resetKeys={[text, tab]} fallback={<Notice colour="amber">{translate("inspector.mendFirst")}</Notice>}>
        {editing && tab === "room" && drawn && <Arranging {...editing} {...{ courseId, hasModel, drawn, chosenId }} isProven={fresh?.verdict === "PROVEN"} onChoose={setChosenId} onArranged={(each, picture) => (change(written(each)), picture && setDrawn(picture))} />}
        {editing && tab === "steps" && <Steps {...editing} />}
        {editing && tab === "rules" && <Rules {...editing} />}
        {editing && tab === "settings" && <Settings {...editing} />}
      </ErrorBoundary>
      {tab === "json" && (
        <>
          <textarea aria-label={translate("scene.document")} spellCheck={false} wrap="off" value={text} onChange={({ target }) => change(target.value, true)} className="h-[50vh] w-full resize-y rounded-lg border border-(--gray-7) bg-(--color-surface) p-2.5 font-mono text-xs outline-(--accent-8) focus:outline-2" />
          <div>{opener}</div>
        </>
      )}
      {fault ? <Notice colour="amber">{fault}</Notice> : <div aria-busy={!fresh} className="flex flex-col gap-2 transition-opacity aria-busy:opacity-60"><Awaited fetched={checked}>{(check) => check && <Findings check={check} onShow={show} />}</Awaited></div>}
      {checked.value?.stage && <Omissions sentences={scene?.omissions} onDismiss={() => change(written({ ...scene, omissions: undefined }))} />}
    </FormDialog>
  );
}
