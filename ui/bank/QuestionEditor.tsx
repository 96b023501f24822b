import { Button } from "@radix-ui/themes";
import { ImagePlus, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { toast } from "sonner";

import { translate } from "../browser/i18n";
import { Sources } from "../items/ItemCard";
import { DIFFICULTIES, type Item, KINDS } from "../items/types";
import { Trial } from "../quizzes/Trial";
import { attachmentUrl } from "../richtext/extensions";
import { Check, NumberInput, ROW, Select, TextBox, TextInput } from "../studio/fields";
import { FormDialog, Switcher } from "../studio/FormDialog";
import { Notice, Tool } from "../studio/parts";
import { type BankQuestion, call, type Content, type Form, mutate } from "./api";
import * as keys from "./keyForms";
import { choosePicture, DragLabelForm, HotspotForm } from "./pictureForms";
import { starter } from "./starters";

const FORMS: Record<string, (form: Form) => ReactNode> = {
  SINGLE_CHOICE: keys.ChoiceForm,
  MULTIPLE_CHOICE: keys.ChoiceForm,
  TRUE_FALSE: keys.TrueFalseForm,
  ORDERING: keys.OrderingForm,
  MATCHING: keys.MatchingForm,
  FILL_BLANK: keys.BlanksForm,
  NUMERIC: keys.NumericForm,
  SHORT_ANSWER: keys.ShortAnswerForm,
  ESSAY: keys.EssayForm,
  HOTSPOT: HotspotForm,
  DRAG_LABEL: DragLabelForm,
};

type Props = { courseId: string; question?: BankQuestion; onSaved: (question: BankQuestion) => void; onClose: () => void };

export function QuestionEditor({ courseId, question, onSaved, onClose }: Props) {
  const [first] = useState(() => question?.content ?? starter(KINDS[0]!));
  const [content, setContent] = useState(first);
  const [tab, setTab] = useState("edit");
  const [regrades, setRegrades] = useState(false);
  const change = (changes: Partial<Content>) => setContent((old) => ({ ...old, ...changes }));
  const Own = FORMS[content.kind]!;
  const { pictures = [] } = content;

  async function whole() {
    if (content.picture || !["HOTSPOT", "DRAG_LABEL"].includes(content.kind)) return content;
    throw new Error(translate("form.needsPicture"));
  }
  async function save(insists: boolean) {
    if (!question) return onSaved(await mutate<BankQuestion>("CreateQuestion", { courseId, content: await whole() }));
    const { revision } = insists ? await call<BankQuestion>("BankQuestion", { id: question.id }) : question;
    onSaved(await mutate<BankQuestion>("UpdateQuestion", { questionId: question.id, revision, content: await whole() }));
    if (regrades) await regrade(question.id);
  }
  const deal = async (seed: number, responses?: object) => [
    await mutate<Item>("TryQuestion", { courseId, content: await whole(), seed, response: responses && (Object.values(responses)[0] ?? {}) }),
  ];

  return (
    <FormDialog title={question ? translate("bank.edit") : translate("bank.new")} isChanged={content !== first} onSave={save} onClose={onClose}>
      <Switcher value={tab} onChange={setTab} options={[["edit", translate("common.edit")], ["try", translate("form.try")]]} />
      {tab === "try" ? (
        <Trial deal={deal} />
      ) : (
        <>
          <div className={ROW}>
            <Select label={translate("bank.kind")} className="flex-1 basis-44" value={content.kind} onChange={(kind) => setContent(starter(kind, content))} options={KINDS.map((each) => [each, translate(`item.kind.${each}`)])} />
            <Select label={translate("bank.difficulty")} value={content.difficulty ?? "MEDIUM"} onChange={(difficulty) => change({ difficulty })} options={DIFFICULTIES.map((each) => [each, translate(`item.difficulty.${each}`)])} />
            <NumberInput label={translate("form.points")} className="w-18" isRequired value={content.points} onChange={(points) => change({ points })} />
          </div>
          <TextBox label={translate("form.prompt")} hint={translate("form.promptHint")} limit={20_000} box="min-h-16" value={content.prompt} onChange={(prompt = "") => change({ prompt })} />
          {pictures.map((picture, at) => (
            <div key={at} className="flex items-end gap-2">
              <img src={attachmentUrl(picture.attachmentId)} alt="" className="size-14 rounded-lg object-cover" />
              <TextBox label={translate("form.alt")} className="flex-1" value={picture.alt} onChange={(alt = "") => change({ pictures: pictures.with(at, { ...picture, alt }) })} />
              <Tool icon={X} label={translate("common.remove")} onClick={() => change({ pictures: pictures.toSpliced(at, 1) })} />
            </div>
          ))}
          {!["HOTSPOT", "DRAG_LABEL"].includes(content.kind) && (
            <div><Button type="button" size="1" variant="soft" color="gray" onClick={() => choosePicture(courseId).then((each) => each && change({ pictures: [...pictures, each] }))}><ImagePlus size={14} /> {translate("form.addPicture")}</Button></div>
          )}
          <Own courseId={courseId} content={content} change={change} />
          <TextBox label={translate("form.explanation")} limit={20_000} value={content.explanation} onChange={(explanation) => change({ explanation })} />
          <div className={ROW}>
            <TextInput label={translate("form.name")} className="flex-1 basis-44" value={content.name} onChange={(name) => change({ name })} />
            <TextInput label={translate("form.tags")} className="flex-1 basis-44" limit={2000} value={content.tags?.join(";")} onChange={(tags = "") => change({ tags: tags.split(";") })} />
          </div>
          {question?.isStale && content.citations?.length ? (
            <Notice colour="amber">
              {translate("bank.staleHint")}
              <div><Button type="button" variant="soft" color="amber" onClick={() => change({ citations: [] })}>{translate("bank.uncite")}</Button></div>
            </Notice>
          ) : null}
          {question && !!content.citations?.length && <Sources citations={question.citations} />}
          {question && <Check label={translate("bank.regrades")} hint={translate("bank.regradesHint")} value={regrades} onChange={setRegrades} />}
        </>
      )}
    </FormDialog>
  );
}

async function regrade(id: string) {
  const { attemptCount, skippedCount, needsPublishing } = await call<{ attemptCount: number; skippedCount: number; needsPublishing: boolean }>("RegradeQuestion", { id });
  toast.success(translate("bank.regrading", { count: attemptCount }));
  if (needsPublishing) toast.warning(translate("bank.needsPublishing"), { duration: 15_000 });
  if (skippedCount) toast.warning(translate("bank.skipped", { count: skippedCount }), { duration: 15_000 });
}
