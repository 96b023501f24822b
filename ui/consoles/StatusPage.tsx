import { useEffect } from "react";

import { formatDuration, formatMoment, translate } from "../browser/i18n";
import { Awaited } from "../items/Awaited";
import { MUTED } from "../studio/parts";
import { call, joined, useAnswer } from "./api";
import { doing, Grid, Line, Lines, Mark, Panel, Screen } from "./parts";

type Status = {
  parts: { name: string; isUp: boolean }[];
  queues: { name: string; waiting: number; running: number; oldestAt: string | null }[];
  failedRuns: { id: string; kind: string; organizationName: string | null; finishedAt: string; error: string }[];
};

export function StatusPage() {
  const status = useAnswer<Status>("PlatformStatus");
  useEffect(() => {
    const timer = setInterval(status.reload, 5000);
    return () => clearInterval(timer);
  }, []);
  const queued = translate("status.queues");
  const heads = [translate("status.queue"), translate("status.waiting"), translate("status.running"), translate("status.longest")];
  return (
    <Screen title={translate("status.title")} hint={translate("status.hint")}>
      <Awaited fetched={status}>
        {({ parts, queues, failedRuns }) => (
          <>
            <Panel title={translate("status.health")}>
              <div className="flex flex-wrap gap-2">{parts.map(({ name, isUp }) => <Mark key={name} colour={isUp ? "green" : "red"}>{name}: {isUp ? translate("status.up") : translate("status.down")}</Mark>)}</div>
            </Panel>
            <Panel title={queued}>
              {queues.length ? <Grid label={queued} heads={heads} rows={queues.map(({ name, waiting, running, oldestAt }) => [name, waiting, running, oldestAt ? formatDuration(Math.max(0, Date.now() - Date.parse(oldestAt)) / 1000) : "—"])} /> : <p className={MUTED}>{translate("status.idle")}</p>}
            </Panel>
            <Panel title={translate("status.failed")} hint={translate("status.failedHint")}>
              <Lines empty={translate("status.noneFailed")}>
                {failedRuns.map((each) => <Line key={each.id} title={each.error} detail={joined(each.kind, each.organizationName, formatMoment(each.finishedAt), each.id)} choices={[doing(translate("common.retry"), () => call("RequeueFailedRun", { id: each.id }), status.reload)]} />)}
              </Lines>
            </Panel>
          </>
        )}
      </Awaited>
    </Screen>
  );
}
