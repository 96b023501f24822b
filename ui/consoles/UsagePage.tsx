import { useState } from "react";

import { BarChart } from "../browser/BarChart";
import { formatNumber, formatPercent, language, translate } from "../browser/i18n";
import { Awaited } from "../items/Awaited";
import { Select } from "../studio/fields";
import { Switcher } from "../studio/FormDialog";
import { MUTED, Notice } from "../studio/parts";
import { type Allowance, Gauge } from "./Allowance";
import { formatDollars, mutate, useAnswer, useOwnId } from "./api";
import { useForm } from "./forms";
import { Figures, Grid, Panel, Screen, Soft } from "./parts";

type Used = { key: string | null; name: string | null; calls: number; inputTokens: number; outputTokens: number; cachedTokens: number; cost: number };
type Report = { answers: number; cacheHitRate: number | null; days: Used[]; lines: Used[] };

const tokensOf = (each: Used) => each.inputTokens + each.outputTokens;

function months() {
  const today = new Date();
  const firsts = Array.from({ length: 12 }, (_, back) => new Date(Date.UTC(today.getUTCFullYear(), today.getUTCMonth() - back)));
  return firsts.map((each) => [each.toISOString().slice(0, 10), each.toLocaleDateString(language, { month: "long", year: "numeric", timeZone: "UTC" })]);
}

function daysOf(month: string, used: Used[], measure: (each: Used) => number) {
  const length = new Date(Date.UTC(Number(month.slice(0, 4)), Number(month.slice(5, 7)), 0)).getUTCDate();
  const labels = Array.from({ length }, (_, at) => month.slice(0, 8) + String(at + 1).padStart(2, "0"));
  return labels.map((label) => ({ label, value: used.filter(({ key }) => key === label).map(measure)[0] ?? 0 }));
}

export function UsagePage() {
  const [id, [month, setMonth], [by, setBy]] = [useOwnId(), useState(months()[0]![0]!), useState("TASK")];
  const report = useAnswer<Report>("UsageReport", { id, month, by });
  const [tokens, cost, cached] = [translate("usage.tokens"), translate("usage.cost"), translate("usage.cached")];
  const groupings = [["TASK", translate("usage.task")], ["MODEL", translate("usage.model")], ["USER", translate("usage.person")]];
  const nameOf = ({ key, name }: Used) => name || (!key || by === "USER" ? translate("usage.nobody") : by === "TASK" ? translate(`usage.task.${key}`, { defaultValue: key }) : key);
  return (
    <Screen title={translate("usage.title")} hint={translate("usage.hint")}>
      <Limits />
      <Panel title={translate("usage.byDay")} action={<Select label={translate("usage.month")} isQuiet value={month} options={months()} onChange={setMonth} />}>
        <Awaited fetched={report}>
          {({ days, cacheHitRate }) => {
            const sum = (measure: (each: Used) => number) => days.reduce((total, each) => total + measure(each), 0);
            return !days.length ? <p className={MUTED}>{translate("usage.none")}</p> : (
              <>
                <Figures figures={[[tokens, formatNumber(sum(tokensOf))], [cost, formatDollars(sum((each) => each.cost))], [cached, formatNumber(sum((each) => each.cachedTokens))], [translate("usage.hits"), formatPercent(cacheHitRate === null ? null : 100 * cacheHitRate)]]} />
                <BarChart title={tokens} isByDay bars={daysOf(month, days, tokensOf)} />
                {days.some((each) => each.cost) && <><h3 className={MUTED}>{translate("usage.dollars")}</h3><BarChart title={cost} isByDay bars={daysOf(month, days, (each) => each.cost)} /></>}
              </>
            );
          }}
        </Awaited>
      </Panel>
      {!!report.value?.lines.length && (
        <Panel title={translate("usage.where")}>
          <Switcher value={by} onChange={setBy} options={groupings} />
          <BarChart title={tokens} bars={report.value.lines.slice(0, 8).map((each) => ({ label: nameOf(each).split("/").at(-1)!, value: tokensOf(each) }))} />
          <Grid label={translate("usage.where")} heads={[groupings.find(([key]) => key === by)![1]!, translate("usage.calls"), tokens, cached, cost]} rows={report.value.lines.map((each) => [nameOf(each), formatNumber(each.calls), formatNumber(tokensOf(each)), formatNumber(each.cachedTokens), formatDollars(each.cost)])} />
        </Panel>
      )}
    </Screen>
  );
}

function Limits() {
  const [id, [form, open]] = [useOwnId(), useForm()];
  const fetched = useAnswer<{ aiUsage: Allowance }>("OrganizationAllowance", { id });
  const title = translate("usage.setLimits");
  function change({ hardCapTokens, softCapPercent, gracePercent, costAlertCents, planTokens }: Allowance) {
    open({
      title,
      fields: [
        { name: "hardCapTokens", kind: "number", label: translate("usage.hardCap"), hint: planTokens === null ? translate("console.emptyNoLimit") : translate("usage.planCap", { cap: formatNumber(planTokens) }) },
        { name: "softCapPercent", kind: "number", label: translate("usage.softCap") },
        { name: "gracePercent", kind: "number", label: translate("usage.grace"), hint: translate("usage.graceHint") },
        { name: "alert", kind: "number", label: translate("usage.alert") },
      ],
      values: { hardCapTokens, softCapPercent, gracePercent, alert: costAlertCents && costAlertCents / 100 },
      save: ({ alert, ...values }) => mutate("SetAiBudget", { organizationId: id, ...values, costAlertCents: alert && Math.round(alert * 100) }).then(fetched.reload),
    });
  }
  return (
    <Panel title={translate("usage.allowance")} action={fetched.value && <Soft onClick={() => change(fetched.value!.aiUsage)}>{title}</Soft>}>
      <Awaited fetched={fetched}>
        {({ aiUsage }) => (
          <>
            <Gauge {...aiUsage} />
            {aiUsage.level === "AT_HARD_CAP" && <Notice colour="red">{translate("usage.paused")}</Notice>}
            {aiUsage.level === "PAST_SOFT_CAP" && <Notice colour="amber">{translate("usage.warned")}</Notice>}
            {aiUsage.isPastCostAlert && <Notice colour="amber">{translate("usage.costly", { cost: formatDollars(aiUsage.cost) })}</Notice>}
          </>
        )}
      </Awaited>
      {form}
    </Panel>
  );
}
