import { arrayMove } from "@dnd-kit/sortable";
import { Button } from "@radix-ui/themes";
import { Library, Pencil, Plus, X } from "lucide-react";
import { useState } from "react";

import { type BankQuestion, call, useBank } from "../bank/api";
import { Picker } from "../bank/Picker";
import { QuestionEditor } from "../bank/QuestionEditor";
import { translate } from "../browser/i18n";
import { Brief } from "../items/Plain";
import { DIFFICULTIES } from "../items/types";
import { complain } from "../studio/api";
import { NumberInput, Rows, Select, TextInput } from "../studio/fields";
import { FormDialog, Switcher } from "../studio/FormDialog";
import { MUTED, Tool } from "../studio/parts";
import { SortableItem, SortableList } from "../studio/Sortable";
import { QuizSettings } from "./QuizSettings";
import type { Draw, Entry, Quiz } from "./types";

export type EditorProps<T> = {
  courseId: string;
  lessonId: string;
  hasModel: boolean;
  document?: T;
  onSave: (document: T, insists: boolean) => Promise<{ id: string }>;
  /** The server has added this block, which is now the one to edit. */
  onMade: (blockId: string) => Promise<void>;
  onClose: () => void;
};

const entryOf = ({ id, kind, prompt }: BankQuestion): Entry => ({ questionId: id, kind, prompt: prompt.slice(0, 600) });

export function QuizEditor({ courseId, lessonId, document, onSave, onClose }: EditorProps<Quiz>) {
  const [first] = useState<Quiz>(document ?? { title: "", shufflesOptions: true });
  const [quiz, setQuiz] = useState(first);
  const [tab, setTab] = useState("questions");
  const [open, setOpen] = useState<"bank" | "new" | BankQuestion>();
  const bank = useBank(courseId, open);
  const { entries = [], draws = [] } = quiz;
  const change = (changes: Partial<Quiz>) => setQuiz((old) => ({ ...old, ...changes }));
  function take(questions: BankQuestion[]) {
    const fresh = new Map(questions.map((each) => [each.id, entryOf(each)]));
    setQuiz((old) => ({ ...old, entries: [...new Map([...(old.entries ?? []).map((each) => [each.questionId, each] as const), ...fresh]).values()] }));
  }
  return (
    <FormDialog title={document ? translate("quiz.edit") : translate("quiz.new")} isChanged={quiz !== first} onSave={(insists) => onSave(quiz, insists)} onClose={onClose}>
      <TextInput label={translate("studio.title")} value={quiz.title} onChange={(title = "") => change({ title })} />
      <Switcher value={tab} onChange={setTab} options={[["questions", translate("quiz.tabQuestions")], ["settings", translate("course.settings")]]} />
      {tab === "settings" && <QuizSettings quiz={quiz} change={change} />}
      {tab === "questions" && (
        <>
          <div className="flex flex-col gap-1.5">
            {!entries.length && <p className={MUTED}>{translate("quiz.noQuestions")}</p>}
            <SortableList ids={entries.map((each) => each.questionId)} onMove={(from, to) => change({ entries: arrayMove(entries, from, to) })}>
              {entries.map(({ questionId, kind, prompt = "" }, at) => (
                <SortableItem key={questionId} id={questionId} name={translate("quiz.question", { number: at + 1 })} className="flex items-center gap-1 rounded-xl border border-(--gray-5) p-1.5">
                  {(handle) => (
                    <>
                      {handle}
                      <span className="min-w-0 flex-1 text-sm">
                        <span className="line-clamp-2 wrap-anywhere"><Brief prompt={prompt} /></span>
                        <span className="text-xs text-(--gray-11)">{translate(`item.kind.${kind}`)}</span>
                      </span>
                      <Tool icon={Pencil} label={translate("common.edit")} onClick={() => call<BankQuestion>("BankQuestion", { id: questionId }).then(setOpen, complain)} />
                      <Tool icon={X} label={translate("common.remove")} onClick={() => change({ entries: entries.toSpliced(at, 1) })} />
                    </>
                  )}
                </SortableItem>
              ))}
            </SortableList>
          </div>
          <div className="flex flex-wrap gap-2">
            <Button type="button" variant="soft" onClick={() => setOpen("new")}><Plus size={14} /> {translate("bank.new")}</Button>
            <Button type="button" variant="soft" onClick={() => setOpen("bank")}><Library size={14} /> {translate("quiz.fromBank")}</Button>
          </div>
          <Rows<Draw> title={translate("quiz.draws")} hint={translate("quiz.drawsHint")} adds={translate("quiz.addDraw")} rows={draws} blank={() => ({ count: 1, tags: [] })} onChange={(draws) => change({ draws })}>
            {(draw, set) => (
              <>
                <NumberInput label={translate("bank.count")} isRequired value={draw.count} onChange={(count) => set({ count })} />
                <Select label={translate("bank.tag")} className="flex-1 basis-36" value={draw.tags[0] ?? ""} onChange={(tag) => set({ tags: tag ? [tag] : [] })} options={[["", translate("bank.anyTag")], ...(bank?.tags ?? []).map(({ tag, count }) => [tag, `${tag} (${count})`])]} />
                <Select label={translate("bank.difficulty")} value={draw.difficulty ?? ""} onChange={(each) => set({ difficulty: each || undefined })} options={[["", translate("bank.anyDifficulty")], ...DIFFICULTIES.map((each) => [each, translate(`item.difficulty.${each}`)])]} />
              </>
            )}
          </Rows>
        </>
      )}
      {open === "bank" && <Picker courseId={courseId} lessonId={lessonId} takenIds={entries.map((each) => each.questionId)} onPicked={take} onClose={() => setOpen(undefined)} />}
      {open && open !== "bank" && <QuestionEditor courseId={courseId} question={open === "new" ? undefined : open} onSaved={(each) => take([each])} onClose={() => setOpen(undefined)} />}
    </FormDialog>
  );
}
