import { Progress } from "@radix-ui/themes";
import { useLocation } from "react-router";

import { formatNumber, translate } from "../browser/i18n";
import { useFetched } from "../items/api";
import { MUTED } from "../studio/parts";
import { call } from "./api";
import { Mark } from "./parts";

export type Allowance = { tokens: number; cost: number; level: string; capTokens: number | null; planTokens: number | null; hardCapTokens: number | null; softCapPercent: number; gracePercent: number; costAlertCents: number | null; isPastCostAlert: boolean };

export function Gauge({ tokens, capTokens, level }: Allowance) {
  if (capTokens === null) return <p className={MUTED}>{translate("usage.uncapped", { used: formatNumber(tokens) })}</p>;
  const said = translate("usage.ofCap", { used: formatNumber(tokens), cap: formatNumber(capTokens) });
  return (
    <div className="flex flex-col gap-2">
      <Progress size="3" aria-label={said} value={capTokens ? Math.min(100, (100 * tokens) / capTokens) : 100} color={level === "WITHIN" ? undefined : level === "AT_HARD_CAP" ? "red" : "amber"} />
      <p className={MUTED}>{said}</p>
    </div>
  );
}

export function LevelMark({ level, isPastCostAlert }: { level: string; isPastCostAlert?: boolean }) {
  if (level === "AT_HARD_CAP") return <Mark colour="red">{translate("usage.atCap")}</Mark>;
  if (level === "PAST_SOFT_CAP") return <Mark colour="amber">{translate("usage.nearCap")}</Mark>;
  return isPastCostAlert && <Mark colour="amber">{translate("usage.costMark")}</Mark>;
}

/** In the sidebar, so that an admin is warned even where no mail is sent. */
export function AllowanceMark({ organizationId }: { organizationId: string }) {
  const { value } = useFetched(() => call<{ aiUsage: Allowance }>("OrganizationAllowance", { id: organizationId }), [organizationId, useLocation().pathname]);
  return value && <LevelMark {...value.aiUsage} />;
}
