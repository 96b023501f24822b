import { Badge, Button } from "@radix-ui/themes";
import { Mail } from "lucide-react";
import { useState } from "react";

import { formatMoment, translate } from "../browser/i18n";
import { TextBox } from "../studio/fields";
import { CARD, MUTED } from "../studio/parts";
import { useAction } from "../study/api";
import { Failure } from "../study/parts";
import { mutate } from "./api";

type Status = "OPEN" | "IN_HAND" | "RESOLVED" | "FALSE_ALARM";
type Alert = { contactName: string | null; status: string; tries: number; sentAt: string | null };
export type Incident = {
  id: string;
  category: string;
  severity: keyof typeof COLOURS;
  status: Status;
  coveredById: string | null;
  message: { text: string; createdAt: string };
  student: { name: string; signInName: string } | null;
  alerts: Alert[];
  history: { at: string; by: string; status: Status; note: string | null }[];
};

const COLOURS = { HIGH: "red", MEDIUM: "amber", LOW: "gray" } as const;
const ONWARD: Record<Status, Status[]> = { OPEN: ["IN_HAND", "RESOLVED", "FALSE_ALARM"], IN_HAND: ["RESOLVED", "FALSE_ALARM"], RESOLVED: ["OPEN"], FALSE_ALARM: ["OPEN"] };

export function IncidentCard({ incident: { id, category, severity, status, coveredById, message, student, alerts, history }, onChanged }: { incident: Incident; onChanged: () => unknown }) {
  const [[note, setNote], { isBusy, error, act }] = [useState(""), useAction()];
  const update = (next?: Status) => act(() => mutate("UpdateIncident", { id, status: next, note }).then(() => (setNote(""), onChanged())));
  const name = student?.name ?? translate("safety.left");
  return (
    <article aria-label={name} className={`${CARD} flex flex-col gap-3 p-4 wrap-anywhere`}>
      <header className="flex flex-wrap items-start gap-2">
        <div className="min-w-0 flex-1 basis-48">
          <h2 className="font-semibold tracking-tight">{name}</h2>
          <p className={MUTED}>{[student?.signInName, formatMoment(message.createdAt)].filter(Boolean).join(" · ")}</p>
        </div>
        <div className="flex flex-wrap gap-1.5">
          <Badge color={COLOURS[severity]}>{translate(`safety.categories.${category}`)} · {translate(`safety.severities.${severity}`)}</Badge>
          <Badge color={status === "OPEN" ? undefined : "gray"}>{translate(`safety.statuses.${status}`)}</Badge>
        </div>
      </header>
      <blockquote dir="auto" className="rounded-lg bg-(--gray-3) p-3 whitespace-pre-wrap">{message.text}</blockquote>
      <ul className="flex flex-col gap-1.5 text-xs text-(--gray-11) empty:hidden">
        {alerts.map((each, at) => <li key={at} className="flex gap-1.5"><Mail size={14} className="shrink-0" />{fateOf(each)}</li>)}
        {coveredById && <li>{translate("safety.covered")}</li>}
        {history.map((each, at) => <li key={at}>{formatMoment(each.at)} · {each.by} · {translate(`safety.statuses.${each.status}`)}{each.note && <p dir="auto" className="text-sm whitespace-pre-wrap text-(--gray-12)">{each.note}</p>}</li>)}
      </ul>
      <TextBox label={translate("safety.note")} isQuiet value={note} onChange={setNote} />
      <Failure error={error} />
      <div className="flex flex-wrap gap-2">
        {ONWARD[status].map((each, at) => <Button key={each} variant={at ? "soft" : "solid"} color={at ? "gray" : undefined} disabled={isBusy} onClick={() => update(each)}>{translate(`safety.moves.${each}`)}</Button>)}
        {note.trim() && <Button variant="soft" disabled={isBusy} onClick={() => update()}>{translate("safety.addNote")}</Button>}
      </div>
    </article>
  );
}

function fateOf({ contactName, status, tries, sentAt }: Alert) {
  const name = contactName ?? translate("safety.left");
  if (sentAt) return translate("safety.sent", { name, when: formatMoment(sentAt) });
  if (status === "HELD" || status === "FAILED") return translate("safety.unsent", { name });
  return translate("safety.trying", { name, tries });
}
