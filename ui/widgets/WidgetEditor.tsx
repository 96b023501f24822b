import { Button } from "@radix-ui/themes";
import { Sparkles } from "lucide-react";
import { useState } from "react";

import { PictureField } from "../bank/pictureForms";
import { translate } from "../browser/i18n";
import { useFetched } from "../items/api";
import type { Picture } from "../items/types";
import type { EditorProps } from "../quizzes/QuizEditor";
import { useRun } from "../studio/api";
import { Check, ROW, Select, TextBox, TextInput } from "../studio/fields";
import { FormDialog } from "../studio/FormDialog";
import { MUTED, Notice, RunProgress } from "../studio/parts";
import { call, mutate, type Outcome, TYPES, type Widget } from "./api";
import { FORMS, starter } from "./forms";
import { WidgetPlayer } from "./WidgetPlayer";

type Checked = { faults: { pointer: string; message: string }[]; view: Widget | null };

const typeOptions = () => TYPES.map((each) => [each, translate(`widget.type.${each}`)]);

export function WidgetEditor({ courseId, lessonId, document, onSave, onClose }: EditorProps<Widget>) {
  const [first] = useState(() => document ?? starter(TYPES[0]!));
  const [widget, setWidget] = useState(first);
  const [isGenerating, setGenerating] = useState(false);
  const [showsFaults, setShowsFaults] = useState(!!document);
  const titled = { ...widget, title: widget.title || translate(`widget.type.${widget.type}`) };
  const { value: checked, error } = useFetched(() => call<Checked>("CheckWidget", { courseId, document: titled }), [widget], 300);
  const change = (changes: Partial<Widget>) => setWidget((old) => ({ ...old, ...changes }));
  const faults = checked?.faults ?? [];
  const faultsIn = (list: string) => (at: number) => (showsFaults ? faults.find(({ pointer }) => pointer === `${list}/${at}`)?.message : undefined);
  const Own = FORMS[widget.type]!;
  const generate = !document && <Button type="button" variant="soft" onClick={() => setGenerating(true)}><Sparkles size={14} /> {translate("widget.generate")}</Button>;
  return (
    <FormDialog title={document ? translate("widget.edit") : translate("widget.new")} width={1120} isChanged={widget !== first} footer={generate} onSave={(insists) => (setShowsFaults(true), onSave(widget, insists))} onClose={onClose}>
      <div className="grid items-start gap-6 lg:grid-cols-2">
        <div className="flex min-w-0 flex-col gap-4">
          <div className={ROW}>
            <TextInput label={translate("studio.title")} className="flex-1 basis-44" value={widget.title} onChange={(title = "") => change({ title })} />
            {!document && <Select label={translate("bank.kind")} value={widget.type} onChange={(type) => (setWidget(starter(type, widget)), setShowsFaults(false))} options={typeOptions()} />}
          </div>
          <TextBox label={translate("quiz.instructions")} value={widget.instructions} onChange={(instructions) => change({ instructions })} />
          <Own {...{ courseId, widget, change, faultsIn }} />
          <Check label={translate("quiz.isGraded")} value={widget.isGraded} onChange={(isGraded) => change({ isGraded })} />
        </div>
        <div className="min-w-0 lg:sticky lg:top-4 [&_[data-citation]]:hidden">
          {checked?.view && !error ? (
            <WidgetPlayer key={JSON.stringify(checked.view)} widget={checked.view} play={(response) => mutate<Outcome>("TryWidget", { courseId, document: titled, response })} />
          ) : (
            (checked || error) && (
              <Notice colour="amber">
                <p className="font-medium">{translate("widget.notYet")}</p>
                <ul className="list-disc pl-4">{(error ? [error.message] : [...new Set(faults.map((each) => each.message))]).map((each) => <li key={each}>{each}</li>)}</ul>
              </Notice>
            )
          )}
        </div>
      </div>
      {isGenerating && <Generate courseId={courseId} lessonId={lessonId} onDone={onClose} onClose={() => setGenerating(false)} />}
    </FormDialog>
  );
}

function Generate({ courseId, lessonId, onDone, onClose }: { courseId: string; lessonId: string; onDone: () => void; onClose: () => void }) {
  const [type, setType] = useState("");
  const [wish, setWish] = useState<string>();
  const [picture, setPicture] = useState<Picture>();
  const [run, finish] = useRun();
  const generate = async () => finish(await mutate("GenerateWidget", { lessonId, type: type || null, wish, attachmentId: picture?.attachmentId })).then(onDone);
  return (
    <FormDialog title={translate("widget.generate")} width={520} action={translate("bank.generate")} onSave={generate} onClose={onClose}>
      <p className={MUTED}>{translate("widget.generateHint")}</p>
      <Select label={translate("bank.kind")} value={type} onChange={setType} options={[["", translate("widget.anyType")], ...typeOptions()]} />
      {type === "DIAGRAM" && <PictureField courseId={courseId} picture={picture} onChange={setPicture} />}
      <TextBox label={translate("widget.wish")} limit={1000} box="min-h-16" value={wish} onChange={setWish} />
      {run && <RunProgress run={run} />}
    </FormDialog>
  );
}
