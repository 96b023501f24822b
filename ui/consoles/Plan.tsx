import { type ReactNode, useEffect } from "react";
import { useSearchParams } from "react-router";

import { formatDay, formatNumber, translate } from "../browser/i18n";
import type { Page } from "../items/api";
import { Awaited } from "../items/Awaited";
import { complain } from "../studio/api";
import { type Choice, MUTED, Notice } from "../studio/parts";
import { call, formatMoney, joined, mutate, useAnswer, useOwnId } from "./api";
import { Orders } from "./Orders";
import { Line, Lines, Mark, Panel, Screen, Soft } from "./parts";

export type Plan = { id: string; name: string; audience: string; amount: number; currency: string; monthlyTokens: number | null; seats: number | null; isDefault: boolean; isOffered: boolean; stripePriceId: string | null };
export type Period = { id: string; createdAt: string; endsAt: string; isRunning: boolean; amount: number; currency: string; invoiceNumber: string | null; stripeStatus: string | null; customerName: string | null; plan: { name: string } };
export type Billing = { hasLapsed: boolean; seats: number | null; memberCount: number; takesCards: boolean; plan: Plan | null; subscription: Period | null; history: Page<Period> };

export const termsOf = (plan: Plan) => joined(
  translate("plans.monthly", { price: formatMoney(plan) }),
  plan.monthlyTokens === null ? translate("plans.unlimited") : translate("plans.tokens", { number: formatNumber(plan.monthlyTokens) }),
  plan.seats && translate("plans.seats", { number: plan.seats }),
);

export function PeriodLine({ period, title, choices }: { period: Period; title: string; choices?: (Choice | false)[] }) {
  return <Line title={title} detail={joined(period.invoiceNumber ?? "Stripe", formatMoney(period), `${formatDay(period.createdAt)} – ${formatDay(period.endsAt)}`)} choices={choices}><Mark colour={period.isRunning ? "green" : "gray"}>{period.isRunning ? translate("plans.running") : translate("plans.ended")}</Mark></Line>;
}

/** An organisation's, or with no id, the viewer's own. */
export function PlanPanels({ id, children }: { id?: string; children?: ReactNode }) {
  const [billing, plans, isBack] = [useAnswer<Billing>("OwnBilling", { id }), useAnswer<Plan[]>("PlansOnOffer"), useSearchParams()[0].has("paid")];
  const own = billing.value;
  const isAtStripe = !!own?.subscription?.stripeStatus && own.subscription.isRunning;
  const isAwaited = isBack && !!own && !isAtStripe;
  useEffect(() => {
    const timer = isAwaited ? setInterval(billing.reload, 3000) : undefined;
    return () => clearInterval(timer);
  }, [isAwaited]);
  const leave = (asking: Promise<{ url: string }>) => asking.then(({ url }) => location.assign(url), complain);
  const offered = plans.value?.filter(({ audience, isOffered }) => isOffered && audience === (id ? "ORGANIZATION" : "PERSON")) ?? [];
  const periods = own?.history.edges.map(({ node }) => node) ?? [];
  return (
    <>
      <Panel title={translate("plans.plan")} action={periods.some((each) => each.stripeStatus) && <Soft onClick={() => leave(call("OpenBillingPortal", { id }))}>{translate("plans.manage")}</Soft>}>
        {isAwaited && <Notice colour="green">{translate("plans.awaited")}</Notice>}
        <Awaited fetched={billing}>
          {({ plan, hasLapsed, subscription }) => (
            <>
              {hasLapsed && <Notice colour="amber">{translate("plans.lapsed", { day: formatDay(subscription!.endsAt) })}</Notice>}
              {plan ? <div><p className="text-lg font-semibold">{plan.name}</p><p className={MUTED}>{termsOf(plan)}</p></div> : !hasLapsed && <p className={MUTED}>{translate("plans.none")}</p>}
            </>
          )}
        </Awaited>
        {children}
      </Panel>
      {own && !!offered.length && (
        <Panel title={translate("plans.offered")} hint={translate("plans.byInvoice")}>
          <Lines>{offered.map((each) => <Line key={each.id} title={each.name} detail={termsOf(each)}>{each.id === own.plan?.id ? <Mark colour="green">{translate("plans.current")}</Mark> : own.takesCards && each.stripePriceId && !isAtStripe && <Soft onClick={() => leave(mutate("StartCheckout", { organizationId: id, planId: each.id }))}>{translate("plans.pay")}</Soft>}</Line>)}</Lines>
        </Panel>
      )}
      {!!periods.length && <Panel title={translate("plans.invoices")}><Lines>{periods.map((each) => <PeriodLine key={each.id} period={each} title={each.plan.name} />)}</Lines></Panel>}
    </>
  );
}

export function BillingPage() {
  const id = useOwnId();
  return (
    <Screen title={translate("billing.title")} hint={translate("billing.hint")}>
      <PlanPanels id={id} />
      <Orders side="BOUGHT" id={id} title={translate("billing.licences")} empty={translate("billing.noLicences")} />
    </Screen>
  );
}
