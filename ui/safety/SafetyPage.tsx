import { ShieldCheck } from "lucide-react";
import { useEffect, useState } from "react";
import { toast } from "sonner";

import { translate } from "../browser/i18n";
import { type Page, useFetched, usePages } from "../items/api";
import { Awaited } from "../items/Awaited";
import { Check } from "../studio/fields";
import { Switcher } from "../studio/FormDialog";
import { CARD, Empty, MUTED, Notice } from "../studio/parts";
import { More, Scrolling, TITLE } from "../study/parts";
import { call, follow, useOrganizationId } from "./api";
import { type Help, HelpForm } from "./Contacts";
import { type Incident, IncidentCard } from "./Incident";

const STATUSES: Record<string, string[]> = { waiting: ["OPEN", "IN_HAND"], closed: ["RESOLVED", "FALSE_ALARM"] };

export function SafetyPage() {
  const [id, [view, setView], [isUrgent, setUrgent]] = [useOrganizationId(), useState("waiting"), useState(false)];
  const ask = (after: string | null) => call<{ safetyIncidents: Page<Incident> }>("Incidents", { id, after, statuses: STATUSES[view], severity: isUrgent ? "HIGH" : null });
  const pages = usePages((after) => ask(after).then(({ safetyIncidents }) => safetyIncidents), [id, view, isUrgent]);
  const [help, mail] = [useFetched(() => call<Help>("OwnHelp", { id }), [id]).value, useFetched(() => call<{ sendsMail: boolean }>("AlertsAreMailed", {}), []).value];
  useEffect(() => (toast.dismiss(`/safety/${id}`), follow("QueueMoved", id, pages.reload)), [pages.reload]);
  return (
    <Scrolling>
      <header><h1 className={TITLE}>{translate("safety.title")}</h1><p className={MUTED}>{help?.name}</p></header>
      <Awaited fetched={pages}>
        {({ rows }) => (
          <>
            {mail?.sendsMail === false && <Notice colour="amber">{translate("safety.noMail")}</Notice>}
            <div className="flex flex-wrap items-center justify-between gap-2">
              <Switcher value={view} onChange={setView} options={Object.keys(STATUSES).map((each) => [each, translate(`safety.views.${each}`)])} />
              <Check label={translate("safety.urgent")} value={isUrgent} onChange={setUrgent} />
            </div>
            {rows.map((each) => <IncidentCard key={each.id} incident={each} onChanged={pages.reload} />)}
            {!rows.length && <Empty icon={ShieldCheck} title={translate("safety.none")} hint={translate("safety.noneHint")} />}
            <More pages={pages} />
            {help && <div className={`${CARD} mt-2 p-4`}><HelpForm key={id} id={id} stored={help.helpContacts} /></div>}
          </>
        )}
      </Awaited>
    </Scrolling>
  );
}
