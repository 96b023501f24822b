import { Button } from "@radix-ui/themes";
import { Download } from "lucide-react";
import { useState } from "react";
import { toast } from "sonner";

import { translate } from "../browser/i18n";
import { enqueue } from "../browser/uploads";
import { useFetched } from "../items/api";
import { Awaited } from "../items/Awaited";
import { chooseFile, complain } from "../studio/api";
import { Select } from "../studio/fields";
import { FormDialog } from "../studio/FormDialog";
import { MUTED, Notice } from "../studio/parts";
import { call, type Filter, mutate } from "./api";

type Problem = { message: string; isKept: boolean };
export type Imported = { questions: unknown[]; problems: Problem[] };

const FORMATS = [["MOODLE_XML", "Moodle XML"], ["GIFT", "GIFT"], ["QTI", "QTI 2.1"]];
const MAX_LISTED = 200;

export async function importFile(courseId: string): Promise<Imported | undefined> {
  const file = await chooseFile("");
  if (!file) return;
  const notice = toast.loading(translate("studio.uploading", { name: file.name }));
  try {
    const fileId = await enqueue(file, "");
    return fileId ? await mutate<Imported>("ImportQuestionFile", { courseId, fileId }) : undefined;
  } catch (error) {
    return complain(error as Error);
  } finally {
    toast.dismiss(notice);
  }
}

export function ImportReport({ imported, onClose }: { imported: Imported; onClose: () => void }) {
  return (
    <FormDialog title={translate("bank.imported", { count: imported.questions.length })} width={620} onClose={onClose}>
      <Problems problems={imported.problems} />
    </FormDialog>
  );
}

export function ExportDialog({ courseId, filter, onClose }: { courseId: string; filter: Filter; onClose: () => void }) {
  const [format, setFormat] = useState("MOODLE_XML");
  const fetched = useFetched(() => call<Problem[]>("ExportProblems", { courseId, format, filter }), [format]);
  const query = new URLSearchParams(JSON.parse(JSON.stringify({ ...filter, format })));
  const download = <Button asChild><a href={`/banks/${courseId}/export?${query}`} download><Download size={14} /> {translate("bank.download")}</a></Button>;
  return (
    <FormDialog title={translate("bank.exportTitle")} width={620} footer={download} onClose={onClose}>
      <Select label={translate("bank.format")} hint={Object.values(filter).some(Boolean) ? translate("bank.exportFiltered") : undefined} value={format} onChange={setFormat} options={FORMATS} />
      <Awaited fetched={fetched}>{(problems) => <Problems problems={problems} />}</Awaited>
    </FormDialog>
  );
}

function Problems({ problems }: { problems: Problem[] }) {
  if (!problems.length) return <p className={MUTED}>{translate("bank.noProblems")}</p>;
  return [false, true].map((isKept) => {
    const own = problems.filter((each) => each.isKept === isKept);
    const title = isKept ? translate("bank.changed", { count: own.length }) : translate("bank.leftOut", { count: own.length });
    return own.length > 0 && (
      <Notice key={title} colour={isKept ? "amber" : "red"}>
        <p className="font-medium">{title}</p>
        <ul className="flex list-disc flex-col gap-1 pl-4 wrap-anywhere">{own.slice(0, MAX_LISTED).map((each, at) => <li key={at}>{each.message}</li>)}</ul>
      </Notice>
    );
  });
}
