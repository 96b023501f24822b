import { useState } from "react";

import { translate } from "../browser/i18n";
import { useRun } from "../studio/api";
import { TextBox } from "../studio/fields";
import { FormDialog } from "../studio/FormDialog";
import { MUTED, RunProgress } from "../studio/parts";
import { mutate } from "./api";

export function Describe({ courseId, lessonId, onDone, onClose }: { courseId: string; lessonId: string; onDone: () => void; onClose: () => void }) {
  const [prompt, setPrompt] = useState<string>();
  const [run, finish] = useRun();
  const generate = async () => finish((await mutate<{ run: { id: string } }>("GenerateScene", { courseId, lessonId, prompt: prompt ?? "" })).run).then(onDone);
  return (
    <FormDialog title={translate("scene.describe")} width={560} action={translate("bank.generate")} onSave={generate} onClose={onClose}>
      <p className={MUTED}>{translate("scene.describeHint")}</p>
      <TextBox label={translate("scene.procedure")} limit={4000} box="min-h-32" value={prompt} onChange={setPrompt} />
      {run && <RunProgress run={run} />}
    </FormDialog>
  );
}
