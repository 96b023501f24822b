import { useEffect } from "react";

import { formatDate, formatMoment, translate } from "../browser/i18n";
import { call, joined, mutate, useAnswer, useList, useOwnId } from "./api";
import { useForm } from "./forms";
import { type Colour, Copied, doing, Line, Lines, Listing, Mark, Panel, Screen, Soft } from "./parts";

type Key = { id: string; name: string; access: string; ending: string; expiresAt: string | null; revokedAt: string | null; lastUsedAt: string | null };
type Webhook = { id: string; url: string; events: string[]; isActive: boolean; secret: string };
type Delivery = { id: string; createdAt: string; type: string; url: string; body: object; status: string; nextTryAt: string | null; tries: { at: string; status: number | null; error: string | null }[] };

const EVENTS = ["ENROLMENT_CREATED", "ENROLMENT_REMOVED", "LESSON_COMPLETED", "COURSE_COMPLETED", "GRADE_CHANGED", "CERTIFICATE_ISSUED", "COURSE_PUBLISHED"];
const COLOURS: Record<string, Colour> = { WAITING: "amber", DELIVERED: "green", FAILED: "red" };

const nameOf = (event: string) => event.toLowerCase().replace("_", ".");

export function PartnersPage() {
  return (
    <Screen title={translate("partners.title")} hint={translate("partners.hint")}>
      <Keys />
      <Webhooks />
    </Screen>
  );
}

function Keys() {
  const [id, [form, open]] = [useOwnId(), useForm()];
  const [keys, adding] = [useList<Key>("ApiKeys", { id }), translate("keys.new")];
  async function create(values: object) {
    const { secret } = await mutate<{ secret: string }>("CreateApiKey", { organizationId: id, ...values });
    void keys.reload();
    open({ title: translate("keys.made"), hint: translate("keys.once"), above: <Copied label={translate("keys.secret")} value={secret} /> });
  }
  const fields = [
    { name: "name", label: translate("console.name") },
    { name: "access", label: translate("keys.access"), options: ["READ", "ENROL", "WRITE"].map((each) => [each, translate(`keys.access.${each}`)]) },
    { name: "expiresInDays", kind: "number" as const, label: translate("keys.days"), hint: translate("console.emptyNoLimit") },
  ];
  return (
    <Panel title={translate("keys.title")} hint={translate("keys.hint")} action={<Soft onClick={() => open({ title: adding, action: translate("common.create"), fields, save: create })}>{adding}</Soft>}>
      <Listing of={keys} empty={translate("console.noneYet")}>
        {(each) => (
          <Line key={each.id} title={each.name} detail={joined(`…${each.ending}`, translate(`keys.access.${each.access}`), each.lastUsedAt ? translate("keys.used", { moment: formatMoment(each.lastUsedAt) }) : translate("keys.unused"), each.expiresAt && translate("console.until", { day: formatDate(each.expiresAt) }))} choices={[!each.revokedAt && doing(translate("keys.revoke"), () => call("RevokeApiKey", { id: each.id }), keys.reload, translate("keys.confirmRevoke"))]}>
            {each.revokedAt && <Mark>{translate("keys.revoked")}</Mark>}
          </Line>
        )}
      </Listing>
      {form}
    </Panel>
  );
}

function Webhooks() {
  const [id, [form, open]] = [useOwnId(), useForm()];
  const [webhooks, deliveries] = [useAnswer<Webhook[]>("Webhooks", { id }), useList<Delivery>("Deliveries", { id })];
  const isWaiting = deliveries.value?.rows.some(({ status }) => status === "WAITING");
  useEffect(() => {
    const timer = isWaiting ? setInterval(deliveries.reload, 3000) : undefined;
    return () => clearInterval(timer);
  }, [isWaiting, deliveries.reload]);
  const [adding, signing] = [translate("webhooks.add"), translate("webhooks.secret")];
  const reveal = ({ secret }: { secret: string }) => open({ title: signing, hint: translate("webhooks.secretHint"), above: <Copied label={translate("keys.secret")} value={secret} /> });
  const update = ({ id: webhookId, url, events, isActive }: Webhook) => mutate("UpdateWebhook", { webhookId, url, events, isActive });
  function edit(old?: Webhook) {
    open({
      title: old ? translate("console.change") : adding,
      fields: [{ name: "url", kind: "url", label: translate("webhooks.url") }, ...EVENTS.map((name) => ({ name, kind: "check" as const, label: nameOf(name) }))],
      values: { url: old?.url ?? "", ...Object.fromEntries((old?.events ?? EVENTS).map((each) => [each, true])) },
      save(values) {
        const wish = { url: values.url, events: EVENTS.filter((each) => values[each]) };
        return (old ? update({ ...old, ...wish }) : mutate<{ secret: string }>("CreateWebhook", { organizationId: id, ...wish }).then(reveal)).then(webhooks.reload);
      },
    });
  }
  function inspect({ type, body, tries }: Delivery) {
    open({ title: nameOf(type), above: <><pre className="rounded-lg bg-(--gray-a3) p-3 text-xs whitespace-pre-wrap wrap-anywhere">{JSON.stringify(body, null, 2)}</pre><Lines>{tries.map((each) => <Line key={each.at} title={each.error ?? `HTTP ${each.status}`} detail={formatMoment(each.at)} />)}</Lines></> });
  }
  return (
    <>
      <Panel title={translate("webhooks.title")} action={<Soft onClick={() => edit()}>{adding}</Soft>}>
        <Listing of={webhooks} empty={translate("console.noneYet")}>
          {(each) => (
            <Line key={each.id} title={each.url} detail={each.events.map(nameOf).join(", ")} choices={[
              doing(translate("webhooks.ping"), () => call("PingWebhook", { id: each.id }), deliveries.reload),
              { label: signing, run: () => reveal(each) },
              { label: translate("console.change"), run: () => edit(each) },
              doing(each.isActive ? translate("webhooks.pause") : translate("webhooks.resume"), () => update({ ...each, isActive: !each.isActive }), webhooks.reload),
              doing(translate("common.delete"), () => call("DeleteWebhook", { id: each.id }), () => (webhooks.reload(), deliveries.reload()), translate("webhooks.confirmDelete")),
            ]}>
              {!each.isActive && <Mark>{translate("webhooks.paused")}</Mark>}
            </Line>
          )}
        </Listing>
      </Panel>
      <Panel title={translate("deliveries.title")} hint={translate("deliveries.hint")}>
        <Listing of={deliveries} empty={translate("deliveries.none")}>
          {(each) => (
            <Line key={each.id} title={nameOf(each.type)} detail={joined(formatMoment(each.createdAt), each.url, each.tries.map(({ error, status }) => error ?? `HTTP ${status}`).at(-1))} choices={[{ label: translate("deliveries.details"), run: () => inspect(each) }, doing(translate("deliveries.again"), () => call("ResendDelivery", { id: each.id }), deliveries.reload)]}>
              <Mark colour={COLOURS[each.status]}>{translate(`deliveries.status.${each.status}`)}</Mark>
            </Line>
          )}
        </Listing>
      </Panel>
      {form}
    </>
  );
}
