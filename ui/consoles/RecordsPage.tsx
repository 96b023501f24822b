import { useState } from "react";

import { formatMoment, translate } from "../browser/i18n";
import { Awaited } from "../items/Awaited";
import { Select } from "../studio/fields";
import { joined, mutate, useAnswer, useList, useOwnId } from "./api";
import { useForm } from "./forms";
import { type Colour, Line, Lines, Listing, Mark, Panel, Screen, Soft } from "./parts";

type Entry = { id: string; createdAt: string; event: string; action: string; actorId: string | null; actorName: string | null; subjectName: string | null; details: Record<string, string>; address: string | null };
type Retention = { conversationDays: number | null; answerLogDays: number };

const EVENTS: Record<string, Colour> = { SIGNED_IN: "gray", SIGN_IN_FAILED: "red", REFUSED: "amber", RATE_LIMITED: "amber", ADMIN_ACTION: "green", DATA_EXPORTED: "gray", ACCOUNT_ERASED: "gray" };

/** The log has the API's names. */
const spaced = (name: string) => name.replace(/(?<=[a-z])[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`).replace(/\b(ai|api|lti)\b/g, (word) => word.toUpperCase());

export function RecordsPage() {
  const [id, [form, open]] = [useOwnId(), useForm()];
  const [kept, title] = [useAnswer<Retention>("KeptFor", { id }), translate("records.retention")];
  const fields = [
    { name: "conversationDays" as const, kind: "number" as const, label: translate("records.conversations"), hint: translate("console.emptyNoLimit") },
    { name: "answerLogDays" as const, kind: "number" as const, label: translate("records.logs") },
  ];
  const change = () => open({ title, hint: translate("records.retentionHint"), fields, values: kept.value, save: (values) => mutate("SetRetention", { organizationId: id, ...values, answerLogDays: values.answerLogDays ?? 0 }).then(kept.reload) });
  return (
    <Screen title={translate("records.title")} hint={translate("records.hint")}>
      <Panel title={title} action={<Soft color="gray" disabled={!kept.value} onClick={change}>{translate("console.change")}</Soft>}>
        <Awaited fetched={kept}>{(own) => <Lines>{fields.map(({ name, label }) => <Line key={name} title={label}><Mark>{own[name] ?? translate("records.noLimit")}</Mark></Line>)}</Lines>}</Awaited>
      </Panel>
      <AuditLog id={id} />
      {form}
    </Screen>
  );
}

export function AllRecordsPage() {
  const [[form, open], [erased, setErased]] = [useForm(), useState(0)];
  const title = translate("records.erase");
  const erase = () => open({ title, hint: translate("members.eraseHint"), action: translate("account.erase"), fields: [{ name: "person", label: translate("account.signInName") }], save: (values) => mutate("ErasePerson", values).then(() => setErased(erased + 1)) });
  return (
    <Screen title={translate("records.title")} hint={translate("records.hint")}>
      <Panel title={translate("records.requests")} hint={translate("records.requestsHint")} action={<Soft color="red" onClick={erase}>{title}</Soft>} />
      <AuditLog key={erased} />
      {form}
    </Screen>
  );
}

function AuditLog({ id }: { id?: string }) {
  const [event, setEvent] = useState("");
  const entries = useList<Entry>("AuditLog", { id, event: event || null });
  const events = [["", translate("audit.all")], ...Object.keys(EVENTS).map((each) => [each, translate(`audit.event.${each}`)])];
  const factsOf = ({ details }: Entry) => Object.entries(details).filter(([name]) => !/(^id|Id)$/.test(name)).map(([name, value]) => `${spaced(name)}: ${value}`);
  return (
    <Panel title={translate("audit.title")} hint={translate("audit.hint")} action={<Select label={translate("audit.show")} isQuiet value={event} options={events} onChange={setEvent} />}>
      <Listing of={entries} empty={event ? translate("audit.none") : translate("margins.none")}>
        {(each) => (
          <Line key={each.id} title={joined(each.actorName ?? (each.actorId ? translate("audit.erased") : translate("audit.guest")), spaced(each.action))} detail={joined(formatMoment(each.createdAt), each.address, each.subjectName, ...factsOf(each))}>
            <Mark colour={EVENTS[each.event]}>{translate(`audit.event.${each.event}`)}</Mark>
          </Line>
        )}
      </Listing>
    </Panel>
  );
}
