import { BookOpen, Play, X } from "lucide-react";
import { useEffect, useState } from "react";
import { useNavigate } from "react-router";

import { formatDay, formatDuration, translate } from "../browser/i18n";
import type { OpenSource } from "../richtext/types";
import { complain } from "../studio/api";
import { Tool } from "../studio/parts";
import { call, type Corpus, mutate, studyAddress } from "./api";

export type Task = { id: string; kind: string; title: string; date: string | null; minutes: number; isDone: boolean; planId: string | null; topicKey: string | null; editionId: string | null; startOffset: number | null; corpus: Corpus | null };

export function TaskRow({ task, onCite, onChanged }: { task: Task; onCite: OpenSource; onChanged: () => void }) {
  const [{ id, kind, title, date, minutes, planId, corpus, topicKey, editionId, startOffset }, navigate] = [task, useNavigate()];
  const [isDone, setDone] = useState(task.isDone);
  useEffect(() => setDone(task.isDone), [task.isDone]);
  const tick = (isSo: boolean) => (setDone(isSo), mutate("TickTask", { taskId: id, isDone: isSo }).then(onChanged, (error) => (setDone(!isSo), complain(error))));
  const practise = () => mutate("StartRound", { corpusId: corpus!.id, topicKey, length: 5 }).then((round) => navigate(studyAddress(corpus!, { round: round.id })), complain);
  const about = planId ? `${translate(`plan.task.${kind}`)} · ${formatDuration(60 * minutes)}` : date && formatDay(date);
  return (
    <li className="flex items-center gap-1">
      <label className="flex min-h-11 min-w-0 flex-1 cursor-pointer items-center gap-3 py-1 text-sm">
        <input type="checkbox" checked={isDone} onChange={({ target }) => tick(target.checked)} className="size-4.5 shrink-0 accent-(--accent-9)" />
        <span className="min-w-0 wrap-anywhere"><span className={isDone ? "text-(--gray-11) line-through" : "font-medium"}>{title}</span>{about && <span className="block text-xs text-(--gray-11)">{about}</span>}</span>
      </label>
      {editionId && <Tool icon={BookOpen} label={`${translate("study.read")}: ${title}`} onClick={() => onCite(editionId, startOffset!, startOffset! + 1)} />}
      {corpus && topicKey && <Tool icon={Play} label={`${translate("study.practiseTopic")}: ${title}`} onClick={practise} />}
      {!planId && <Tool icon={X} label={`${translate("common.remove")}: ${title}`} onClick={() => call("DeleteTask", { id }).then(onChanged, complain)} />}
    </li>
  );
}
