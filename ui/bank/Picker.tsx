import { Button } from "@radix-ui/themes";
import { Sparkles } from "lucide-react";
import { useState } from "react";

import { translate } from "../browser/i18n";
import { FormDialog } from "../studio/FormDialog";
import { type BankQuestion, type Filter, useBank } from "./api";
import { Generate } from "./Generate";
import { Shelf, Summary } from "./Shelf";

type Props = { courseId: string; lessonId: string; takenIds: string[]; onPicked: (questions: BankQuestion[]) => void; onClose: () => void };

export function Picker({ courseId, lessonId, takenIds, onPicked, onClose }: Props) {
  const [picked, setPicked] = useState<BankQuestion[]>([]);
  const [filter, setFilter] = useState<Filter>({});
  const [news, setNews] = useState(0);
  const [isGenerating, setGenerating] = useState(false);
  const bank = useBank(courseId, news);
  const generate = <Button type="button" variant="soft" onClick={() => setGenerating(true)}><Sparkles size={14} /> {translate("bank.generate")}</Button>;
  return (
    <FormDialog title={translate("course.bank")} action={translate("bank.addPicked", { count: picked.length })} footer={generate} onSave={async () => onPicked(picked)} onClose={onClose}>
      <Shelf {...{ courseId, bank, filter, news }} onFilter={setFilter}>
        {(question) => {
          const [isTaken, isPicked] = [takenIds.includes(question.id), picked.some(({ id }) => id === question.id)];
          return (
            <label className="flex cursor-pointer items-center gap-3 p-3 has-disabled:cursor-default has-disabled:opacity-60">
              <input type="checkbox" disabled={isTaken} checked={isTaken || isPicked} onChange={() => setPicked(isPicked ? picked.filter(({ id }) => id !== question.id) : [...picked, question])} className="size-4 shrink-0 accent-(--accent-9)" />
              <Summary question={question} />
            </label>
          );
        }}
      </Shelf>
      {isGenerating && <Generate courseId={courseId} lessonId={lessonId} onClose={() => (setGenerating(false), setFilter({}), setNews(news + 1))} />}
    </FormDialog>
  );
}
