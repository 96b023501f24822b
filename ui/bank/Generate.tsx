import { useState } from "react";
import { toast } from "sonner";

import { translate } from "../browser/i18n";
import { useFetched } from "../items/api";
import { DIFFICULTIES, KINDS } from "../items/types";
import { type Module, useRun } from "../studio/api";
import { Check, NumberInput, ROW, Select } from "../studio/fields";
import { FormDialog } from "../studio/FormDialog";
import { MUTED, RunProgress } from "../studio/parts";
import { type Bank, call, mutate } from "./api";

const WRITABLE = KINDS.filter((each) => each !== "HOTSPOT" && each !== "DRAG_LABEL");

export function Generate({ courseId, lessonId: given, onClose }: { courseId: string; lessonId?: string; onClose: () => void }) {
  const { value } = useFetched(() => call<{ draft: { modules: Module[] } }>("LessonTitles", { courseId }), [courseId]);
  const [asked, setAsked] = useState({ lessonId: given, count: 5 as number | undefined, difficulty: undefined as string | undefined, kinds: [] as string[] });
  const [run, finish] = useRun();
  const set = (changes: Partial<typeof asked>) => setAsked({ ...asked, ...changes });
  const size = async () => (await call<Bank>("BankTags", { courseId })).questionCount;
  async function generate() {
    const before = await size();
    await finish(await mutate("GenerateQuestions", { courseId, ...asked }));
    toast.success(translate("bank.added", { count: (await size()) - before }));
  }
  const lessons = value?.draft.modules.flatMap((module) => module.lessons) ?? [];
  return (
    <FormDialog title={translate("bank.generateTitle")} width={560} action={translate("bank.generate")} onSave={generate} onClose={onClose}>
      <p className={MUTED}>{translate("bank.generateHint")}</p>
      <div className={ROW}>
        <Select label={translate("bank.from")} className="basis-full" value={asked.lessonId ?? ""} onChange={(id) => set({ lessonId: id || undefined })} options={[["", translate("bank.allMaterials")], ...lessons.map(({ id, title }) => [id, title])]} />
        <NumberInput label={translate("bank.count")} isRequired value={asked.count} onChange={(count) => set({ count })} />
        <Select label={translate("bank.difficulty")} className="flex-1" value={asked.difficulty ?? ""} onChange={(each) => set({ difficulty: each || undefined })} options={[["", translate("bank.anyDifficulty")], ...DIFFICULTIES.map((each) => [each, translate(`item.difficulty.${each}`)])]} />
      </div>
      <fieldset className="grid gap-x-3 sm:grid-cols-3">
        <legend className="text-xs font-medium text-(--gray-11)">{translate("bank.kinds")}</legend>
        {WRITABLE.map((kind) => <Check key={kind} label={translate(`item.kind.${kind}`)} value={asked.kinds.includes(kind)} onChange={(isOn) => set({ kinds: isOn ? [...asked.kinds, kind] : asked.kinds.filter((each) => each !== kind) })} />)}
      </fieldset>
      {run && <RunProgress run={run} />}
    </FormDialog>
  );
}
