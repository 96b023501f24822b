import { Button } from "@radix-ui/themes";
import { Paperclip, X } from "lucide-react";
import { Fragment, useState } from "react";

import { translate } from "../browser/i18n";
import { enqueue } from "../browser/uploads";
import { chooseFile, complain } from "../studio/api";
import { INPUT } from "../studio/fields";
import { MUTED, Tool } from "../studio/parts";
import { PairMenu, paired } from "./choosing";
import { Plain } from "./Plain";
import type { Controls } from "./types";
import { Verdict } from "./Verdict";

const MAX_ANSWER = 50_000;
const MAX_FILE_MB = 20;
const UNAIDED = { autoComplete: "off", autoCapitalize: "off", autoCorrect: "off", spellCheck: false };

/** Submitting waits for these. */
export const filesOnTheirWay = new Set<Promise<unknown>>();

export function Typed({ view, response, onChange, labelledBy }: Controls) {
  if (!onChange) return <Written text={response.text && `${response.text} ${view.unit ?? ""}`} />;
  return (
    <span className="flex items-center gap-2">
      <input {...UNAIDED} aria-labelledby={labelledBy} maxLength={2000} value={response.text ?? ""} onChange={({ target }) => onChange({ text: target.value })} className={`${INPUT} ${view.kind === "NUMERIC" ? "w-44" : "w-full"}`} />
      {view.unit}
    </span>
  );
}

export function Blanks(controls: Controls) {
  const { view, response, onChange, solution } = controls;
  return (
    <span className="leading-10">
      {view.prompt.split(/\[\[(\d{1,2})\]\]/).map((piece, at) => {
        const blank = at % 2 ? view.blanks![Number(piece) - 1] : undefined;
        if (!blank) return <Plain key={at} text={piece} />;
        const label = translate("item.blank", { number: piece });
        return (
          <Fragment key={at}>
            {blank.options.length ? (
              <PairMenu {...controls} slotId={blank.id} options={blank.options} label={label} className="mx-1 max-w-[85%]" />
            ) : (
              <input {...UNAIDED} aria-label={label} maxLength={300} readOnly={!onChange} value={response.pairs?.[blank.id] ?? ""} onChange={({ target }) => onChange?.(paired(response, blank.id, target.value))} className={`${INPUT} field-sizing-content mx-1 max-w-[85%] min-w-32`} />
            )}
            <Verdict share={solution?.parts?.[blank.id]} />
          </Fragment>
        );
      })}
    </span>
  );
}

export function Essay({ view, response, onChange, fileName, fileUrl, labelledBy }: Controls) {
  const [uploading, setUploading] = useState<string>();
  const [latest] = useState({ response });
  latest.response = response; // typing goes on during an upload
  async function handIn() {
    const file = await chooseFile("");
    if (!file) return;
    if (file.size > MAX_FILE_MB * 2 ** 20) return complain(new Error(translate("item.tooLarge", { limit: MAX_FILE_MB })));
    setUploading(file.name);
    const upload = enqueue(file, "").then((fileId) => void (fileId && onChange?.({ ...latest.response, fileId })), complain);
    filesOnTheirWay.add(upload);
    await upload;
    filesOnTheirWay.delete(upload);
    setUploading(undefined);
  }
  const words = response.text?.match(/\S+/g)?.length ?? 0;
  return (
    <div className="flex flex-col gap-2">
      {onChange ? (
        <textarea aria-labelledby={labelledBy} dir="auto" maxLength={MAX_ANSWER} value={response.text ?? ""} onChange={({ target }) => onChange({ ...response, text: target.value })} className={`${INPUT} field-sizing-content min-h-36 w-full py-2`} />
      ) : (
        (response.text || !response.fileId) && <Written text={response.text} />
      )}
      <div className="flex flex-wrap items-center gap-2 empty:hidden">
        {response.fileId && <a href={fileUrl(response.fileId)} download className="min-w-0 truncate text-sm text-(--accent-11) underline">{fileName ?? translate("item.yourFile")}</a>}
        {onChange && response.fileId && <Tool icon={X} label={translate("item.removeFile")} onClick={() => onChange({ text: response.text })} />}
        {onChange && view.takesFile && !response.fileId && (
          <Button type="button" variant="soft" color="gray" loading={!!uploading} onClick={handIn}><Paperclip size={14} /> {translate("item.attach")}</Button>
        )}
        {onChange && <span className={`${MUTED} ml-auto`}>{translate("item.words", { count: words })}</span>}
      </div>
    </div>
  );
}

export function Written({ text }: { text?: string }) {
  return (
    <p dir="auto" tabIndex={(text?.length ?? 0) > 600 ? 0 : undefined} className={`max-h-96 overflow-y-auto rounded-lg border border-(--gray-5) bg-(--gray-2) px-3 py-2 whitespace-pre-wrap wrap-anywhere ${text ? "" : "text-(--gray-11)"}`}>
      {text || translate("item.noAnswer")}
    </p>
  );
}
