import { Button } from "@radix-ui/themes";
import { CircleCheck } from "lucide-react";

import { formatClock, translate } from "../browser/i18n";
import { Notice } from "../studio/parts";
import type { Check } from "./types";

/** What the checks and the solver found. */
export function Findings({ check: { verdict, problems, seconds, story }, onShow }: { check: Check; onShow?: (path: string) => void }) {
  return (
    <Notice colour={verdict === "PROVEN" ? "green" : "amber"}>
      <p className="flex gap-2 font-medium">{verdict === "PROVEN" && <CircleCheck size={16} className="mt-0.5 shrink-0 text-(--green-11)" />}{translate(`scene.verdict.${verdict}`, { time: formatClock(seconds ?? 0) })}</p>
      {problems.length > 0 && (
        <ul className="flex max-h-48 flex-col gap-1.5 overflow-y-auto wrap-anywhere">
          {problems.map(({ path, message }, at) => <li key={at}>{onShow ? <button type="button" onClick={() => onShow(path)} className="cursor-pointer text-left hover:underline">{message}</button> : message} <code className="text-xs text-(--gray-11)">{path}</code></li>)}
        </ul>
      )}
      {story.length > 0 && (
        <details>
          <summary className="cursor-pointer">{translate("scene.walkthrough")}</summary>
          <ol className="mt-2 flex flex-col gap-1">
            {story.map(({ seconds, words }, at) => <li key={at} className="flex gap-3 wrap-anywhere"><span className="shrink-0 text-(--gray-11) tabular-nums">{formatClock(seconds)}</span>{words}</li>)}
          </ol>
        </details>
      )}
    </Notice>
  );
}

export function Omissions({ sentences, onDismiss }: { sentences?: unknown; onDismiss?: () => void }) {
  if (!Array.isArray(sentences) || !sentences.length) return null;
  return (
    <Notice colour="amber">
      <p className="font-medium">{translate("scene.omissions")}</p>
      <ul className="list-disc pl-5 wrap-anywhere">{sentences.map((each, at) => <li key={at}>{String(each)}</li>)}</ul>
      {onDismiss && <div><Button type="button" size="1" variant="soft" color="gray" onClick={onDismiss}>{translate("common.dismiss")}</Button></div>}
    </Notice>
  );
}
