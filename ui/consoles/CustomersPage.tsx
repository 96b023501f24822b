import { useState } from "react";

import { formatNumber, translate } from "../browser/i18n";
import { TextInput } from "../studio/fields";
import { LevelMark } from "./Allowance";
import { call, formatDollars, inMinorUnits, joined, mutate, unitOf, useAnswer, useList } from "./api";
import { useForm } from "./forms";
import { doing, Line, Listing, Mark, Panel, Screen, Soft } from "./parts";
import { type Billing, type Period, PeriodLine, type Plan, termsOf } from "./Plan";

type Tenant = { id: string; name: string; aiUsage: { tokens: number; cost: number; level: string }; billing: Billing };

export function CustomersPage() {
  const [[search, setSearch], [form, open]] = [useState(""), useForm()];
  const [tenants, plans, periods] = [useList<Tenant>("Tenants", { search }), useAnswer<Plan[]>("PlansOnOffer"), useList<Period>("AllSubscriptions")];
  const reload = () => Promise.all([tenants, plans, periods].map((each) => each.reload()));
  const plansFor = (audience: string) => plans.value?.filter((each) => each.audience === audience) ?? [];
  const [invoicing, adding] = [translate("customers.invoice"), translate("plans.new")];
  const audiences = [["ORGANIZATION", translate("plans.forOrganizations")], ["PERSON", translate("plans.forPeople")]];
  function invoice(tenant?: Tenant) {
    const suited = plansFor(tenant ? "ORGANIZATION" : "PERSON");
    open({
      title: joined(invoicing, tenant?.name),
      fields: [
        { name: "person", label: translate("account.signInName"), isShown: () => !tenant },
        { name: "planId", label: translate("plans.plan"), options: suited.map((each) => [each.id, `${each.name} (${each.currency})`]) },
        { name: "number", label: translate("orders.invoice") },
        { name: "sum", kind: "number", label: translate("ledger.amount"), hint: translate("customers.sumHint") },
        { name: "paidThrough", kind: "date", label: translate("customers.through") },
      ],
      values: { paidThrough: new Date(Date.now() + 31 * 86_400_000).toISOString().slice(0, 10) },
      save: ({ sum, ...values }) => mutate("RecordInvoice", { ...values, organizationId: tenant?.id, amount: sum && inMinorUnits(sum, suited.find(({ id }) => id === values.planId)!.currency) }).then(reload),
    });
  }
  function edit(old?: Plan) {
    const noLimit = translate("console.emptyNoLimit");
    open({
      title: old?.name ?? adding,
      fields: [
        { name: "name", label: translate("console.name") },
        { name: "audience", label: translate("catalogue.for"), options: audiences, isShown: () => !old },
        { name: "price", kind: "number", label: translate("plans.price") },
        { name: "currency", label: translate("console.currency") },
        { name: "monthlyTokens", kind: "number", label: translate("plans.allowance"), hint: noLimit },
        { name: "seats", kind: "number", label: translate("console.seats"), hint: noLimit, isShown: ({ audience }) => audience === "ORGANIZATION" },
        { name: "stripePriceId", label: translate("plans.stripe") },
        { name: "isDefault", kind: "check", label: translate("plans.default"), hint: translate("plans.defaultHint") },
        { name: "isOffered", kind: "check", label: translate("plans.isOffered") },
      ],
      values: old ? { ...old, price: old.amount / unitOf(old.currency) } : { currency: "EUR", isOffered: true },
      save: ({ id, price, ...values }) => mutate("SavePlan", { ...values, planId: id, amount: inMinorUnits(price, values.currency) }).then(reload),
    });
  }
  return (
    <Screen title={translate("customers.title")} hint={translate("customers.hint")}>
      <Panel title={translate("plans.forOrganizations")}>
        <TextInput label={translate("customers.search")} isQuiet type="search" value={search} onChange={setSearch} />
        <Listing of={tenants} empty={translate("members.none")}>
          {({ billing: { plan, seats, memberCount, hasLapsed }, aiUsage, ...each }) => (
            <Line key={each.id} title={each.name} choices={[{ label: invoicing, isDisabled: !plansFor("ORGANIZATION").length, run: () => invoice(each as Tenant) }]} detail={joined(`${translate("organization.members")}: ${memberCount}${seats === null ? "" : ` / ${seats}`}`, translate("plans.tokens", { number: formatNumber(aiUsage.tokens) }), formatDollars(aiUsage.cost))}>
              <LevelMark level={aiUsage.level} />
              {hasLapsed && <Mark colour="amber">{translate("customers.lapsed")}</Mark>}
              {plan && <Mark>{plan.name}</Mark>}
            </Line>
          )}
        </Listing>
      </Panel>
      <Panel title={translate("plans.all")} action={<Soft onClick={() => edit()}>{adding}</Soft>}>
        <Listing of={plans} empty={translate("console.noneYet")}>
          {(each) => <Line key={each.id} title={each.name} detail={joined(audiences.find(([key]) => key === each.audience)![1], termsOf(each))} choices={[{ label: translate("console.change"), run: () => edit(each) }]}>{each.isDefault && <Mark colour="green">{translate("plans.default")}</Mark>}{!each.isOffered && <Mark>{translate("console.hidden")}</Mark>}</Line>}
        </Listing>
      </Panel>
      <Panel title={translate("plans.invoices")} action={!!plansFor("PERSON").length && <Soft onClick={() => invoice()}>{translate("customers.invoicePerson")}</Soft>}>
        <Listing of={periods} empty={translate("console.noneYet")}>
          {(each) => <PeriodLine key={each.id} period={each} title={joined(each.customerName, each.plan.name)} choices={[each.isRunning && !each.stripeStatus && doing(translate("customers.end"), () => call("EndPlanSubscription", { id: each.id }), reload, translate("customers.confirmEnd"))]} />}
        </Listing>
      </Panel>
      {form}
    </Screen>
  );
}
