import { Button } from "@radix-ui/themes";
import { Download, Library, Plus, Sparkles, Upload } from "lucide-react";
import { useState } from "react";

import { translate } from "../browser/i18n";
import { bare } from "../items/Plain";
import type { OpenSource } from "../richtext/types";
import { complain, offerUndo } from "../studio/api";
import { Empty, Menu, MUTED, PAGE } from "../studio/parts";
import { type BankQuestion, call, type Filter, mutate, useBank } from "./api";
import { ExportDialog, type Imported, importFile, ImportReport } from "./files";
import { Generate } from "./Generate";
import { QuestionEditor } from "./QuestionEditor";
import { Shelf, Summary } from "./Shelf";

export function BankPage({ courseId, onCite }: { courseId: string; onCite: OpenSource }) {
  const [filter, setFilter] = useState<Filter>({});
  const [news, setNews] = useState(0);
  const [open, setOpen] = useState<"generate" | "export">();
  const [editing, setEditing] = useState<{ question?: BankQuestion }>();
  const [imported, setImported] = useState<Imported>();
  const bank = useBank(courseId, news);
  const refresh = () => setNews((count) => count + 1);

  async function remove({ id, prompt }: BankQuestion) {
    await call("DeleteQuestion", { id });
    refresh();
    offerUndo(translate("studio.deleted", { name: bare(prompt).slice(0, 40) }), () => call("RestoreQuestion", { id }).then(refresh));
  }
  const choicesFor = (question: BankQuestion) => [
    { label: translate("common.edit"), run: () => setEditing({ question }) },
    ...question.citations.slice(0, 1).map((each) => ({ label: translate("lesson.source", each.material), run: () => onCite(each.editionId!, each.startOffset!, each.endOffset!) })),
    { label: translate("bank.duplicate"), run: () => mutate("CreateQuestion", { courseId, content: question.content }).then(refresh, complain) },
    { label: translate("common.delete"), isDanger: true, run: () => remove(question).catch(complain) },
  ];
  const actions = (
    <>
      <Button onClick={() => setEditing({})}><Plus size={14} /> {translate("bank.new")}</Button>
      <Button variant="soft" onClick={() => setOpen("generate")}><Sparkles size={14} /> {translate("bank.generate")}</Button>
      <Button variant="soft" color="gray" onClick={() => importFile(courseId).then(setImported).then(refresh)}><Upload size={14} /> {translate("bank.import")}</Button>
    </>
  );

  return (
    <div className="min-h-0 flex-1 overflow-y-auto">
      <div className={`${PAGE} max-w-4xl`}>
        {bank?.questionCount === 0 ? (
          <Empty icon={Library} title={translate("bank.emptyTitle")} hint={translate("bank.emptyHint")}>{actions}</Empty>
        ) : (
          <>
            <div className="flex flex-wrap items-center gap-2">
              <div className="mr-auto max-sm:basis-full">
                <h2 className="text-xl font-semibold tracking-tight">{translate("course.bank")}</h2>
                <p className={MUTED}>{bank ? translate("quiz.questions", { count: bank.questionCount }) : "…"}</p>
              </div>
              {actions}
              <Button variant="soft" color="gray" onClick={() => setOpen("export")}><Download size={14} /> {translate("bank.export")}</Button>
            </div>
            <Shelf {...{ courseId, bank, filter, news }} onFilter={setFilter}>
              {(question) => (
                <div className="flex items-center pr-2 hover:bg-(--gray-a2)">
                  <button type="button" onClick={() => setEditing({ question })} className="flex min-w-0 flex-1 cursor-pointer p-3"><Summary question={question} /></button>
                  <Menu label={translate("materials.actions", { title: bare(question.prompt).slice(0, 60) })} choices={choicesFor(question)} />
                </div>
              )}
            </Shelf>
          </>
        )}
      </div>
      {editing && <QuestionEditor courseId={courseId} question={editing.question} onSaved={refresh} onClose={() => setEditing(undefined)} />}
      {open === "generate" && <Generate courseId={courseId} onClose={() => (setOpen(undefined), refresh())} />}
      {open === "export" && <ExportDialog courseId={courseId} filter={filter} onClose={() => setOpen(undefined)} />}
      {imported && <ImportReport imported={imported} onClose={() => setImported(undefined)} />}
    </div>
  );
}
