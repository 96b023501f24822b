import { useState } from "react";

import { formatDate, translate } from "../browser/i18n";
import { Awaited } from "../items/Awaited";
import { complain } from "../studio/api";
import { MUTED } from "../studio/parts";
import { More } from "../study/parts";
import { courseChoices, formatMoney, inMinorUnits, joined, mutate, unitOf, useAnswer, useList, useOwnId } from "./api";
import { type Offer, priceOf } from "./CataloguePage";
import { useForm } from "./forms";
import { Orders } from "./Orders";
import { Grid, Line, Listing, Mark, Panel, Screen, Soft } from "./parts";

type Identity = { legalName: string; taxId: string; country: string };
type Balance = { organizationId: string; name: string; currency: string; owed: number; fees: number };
type Entry = { id: string; createdAt: string; movement: string; account: string; amount: number; currency: string; reference: string; taxIdentity: Identity | null };

export function SalesPage() {
  const [id, [form, open]] = [useOwnId(), useForm()];
  const [offers, identity] = [useAnswer<Offer[]>("OwnOffers", { id }), useAnswer<Identity | null>("TaxIdentity", { id })];
  const [adding, tax] = [translate("sales.offer"), translate("sales.tax")];
  async function offer(old?: Offer) {
    open({
      title: old?.title ?? adding,
      fields: [
        { name: "courseId", label: translate("console.course"), options: await courseChoices(id), isShown: () => !old },
        { name: "summary", kind: "box", label: translate("sales.summary") },
        { name: "price", kind: "number", label: translate("sales.price"), hint: translate("sales.priceHint") },
        { name: "currency", label: translate("console.currency") },
        { name: "accessDays", kind: "number", label: translate("sales.days"), hint: translate("console.emptyNoLimit") },
        { name: "isOnSale", kind: "check", label: translate("sales.onSale") },
      ],
      values: old ? { ...old, price: old.amount / unitOf(old.currency) } : { currency: "EUR", isOnSale: true },
      save: ({ courseId, summary, price, currency, accessDays, isOnSale }) => mutate("SaveOffer", { courseId, summary, currency, accessDays, isOnSale, amount: inMinorUnits(price, currency) }).then(offers.reload),
    });
  }
  const fields = [{ name: "legalName", label: translate("sales.legalName") }, { name: "taxId", label: translate("sales.taxId") }, { name: "country", label: translate("sales.country") }];
  const identify = () => open({ title: tax, fields, values: identity.value ?? {}, save: (values) => mutate("SetTaxIdentity", { organizationId: id, ...values }).then(identity.reload) });
  return (
    <Screen title={translate("sales.title")} hint={translate("sales.hint")}>
      <Panel title={tax} action={<Soft color="gray" onClick={identify}>{translate("console.change")}</Soft>}>
        <Awaited fetched={identity}>{(own) => <p className={MUTED}>{own ? joined(own.legalName, own.taxId, own.country) : translate("sales.noTax")}</p>}</Awaited>
      </Panel>
      <Panel title={translate("sales.offers")} hint={translate("sales.offersHint")} action={<Soft onClick={() => offer().catch(complain)}>{adding}</Soft>}>
        <Listing of={offers} empty={translate("catalogue.none")}>
          {(each) => <Line key={each.courseId} title={each.title} detail={priceOf(each)} choices={[{ label: translate("console.change"), run: () => offer(each).catch(complain) }]}>{!each.isOnSale && <Mark>{translate("console.hidden")}</Mark>}</Line>}
        </Listing>
      </Panel>
      <Orders side="SOLD" id={id} title={translate("orders.title")} empty={translate("orders.none")} />
      <Books id={id} />
      {form}
    </Screen>
  );
}

export function AllSalesPage() {
  const [changes, setChanges] = useState(0);
  return (
    <Screen title={translate("sales.title")} hint={translate("sales.hint")}>
      <Orders side="ALL" title={translate("orders.title")} empty={translate("orders.none")} onChanged={() => setChanges(changes + 1)} />
      <Books key={changes} />
    </Screen>
  );
}

/** One seller's, or with no id, everyone's. */
function Books({ id }: { id?: string }) {
  const [balances, entries, [form, open]] = [useAnswer<Balance[]>("Balances", { id }), useList<Entry>("Ledger", { id }), useForm()];
  const [title, paying] = [translate("ledger.title"), translate("ledger.payOut")];
  function payOut({ organizationId, currency, owed }: Balance) {
    open({
      title: paying,
      fields: [{ name: "sum", kind: "number", label: `${translate("ledger.amount")}, ${currency}` }, { name: "reference", label: translate("ledger.reference") }],
      values: { sum: owed / unitOf(currency) },
      save: ({ sum, reference }) => mutate("RecordPayout", { organizationId, currency, reference, amount: inMinorUnits(sum, currency) }).then(() => (balances.reload(), entries.reload())),
    });
  }
  const heads = [translate("ledger.entry"), translate("ledger.account"), translate("ledger.debit"), translate("ledger.credit")];
  const cellsOf = ({ amount, currency, ...each }: Entry) => [joined(formatDate(each.createdAt), translate(`ledger.movement.${each.movement}`), each.reference, !id && each.taxIdentity?.legalName), translate(`ledger.account.${each.account}`), ...[amount, -amount].map((side) => side > 0 && formatMoney({ amount: side, currency }))];
  return (
    <Panel title={title} hint={translate("ledger.hint")}>
      <Listing of={balances} empty={translate("ledger.none")}>
        {({ currency, ...each }) => (
          <Line key={each.organizationId + currency} title={translate("ledger.owed", { name: each.name, sum: formatMoney({ amount: each.owed, currency }) })} detail={translate("ledger.fees", { sum: formatMoney({ amount: each.fees, currency }) })}>
            {!id && each.owed > 0 && <Soft onClick={() => payOut({ currency, ...each })}>{paying}</Soft>}
          </Line>
        )}
      </Listing>
      {!!entries.value?.rows.length && <Grid label={title} heads={heads} rows={entries.value.rows.map(cellsOf)} />}
      <More pages={entries} />
      {form}
    </Panel>
  );
}
