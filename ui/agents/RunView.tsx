import { Button } from "@radix-ui/themes";
import { Download } from "lucide-react";
import { useEffect, useRef } from "react";

import { formatNumber, translate } from "../browser/i18n";
import { useFetched } from "../items/api";
import { Awaited } from "../items/Awaited";
import type { Opened } from "../library/api";
import { complain, isOver, type Run } from "../studio/api";
import { CARD, MUTED, Notice, PAGE, RunProgress } from "../studio/parts";
import { useShown } from "../study/api";
import { Return, TITLE } from "../study/parts";
import { call, follow } from "./api";
import { Proposals } from "./InboxPage";
import { asMarkdown } from "./markdown";
import { type Findings, Report } from "./Report";

type Step = { position: number; text: string; tool: string | null; arguments: unknown; result: unknown; hasFailed: boolean; seconds: number };
type AgentRun = { workflow: string; topic: string; tokens: number; cost: number; tokenBudget: number; costBudget: number; run: Run; steps: Step[]; report: Findings | null };

export function RunView({ id, courseId: libraryId, canEdit, onCite }: Opened & { id: string }) {
  const [steps, [, show]] = [useRef<Step[]>([]), useShown()];
  const fetched = useFetched(async () => {
    const own = await call<AgentRun>("OneAgentRun", { id, after: steps.current.length - 1 });
    for (const step of own.steps) steps.current[step.position] = step;
    return { ...own, steps: [...steps.current] };
  }, [id]);
  const isGoing = !!fetched.value && !isOver(fetched.value.run);
  useEffect(() => (isGoing ? follow("AgentMoved", id, fetched.reload) : undefined), [isGoing]);
  const act = (name: string) => call(name, { id }).then(fetched.reload, complain);
  return (
    <div className="min-h-0 flex-1 overflow-y-auto">
      <div className={`${PAGE} ${fetched.value?.report?.rows.length ? "max-w-6xl" : "max-w-3xl"}`}>
        <Return onClick={() => show({})}>{translate("libraries.agents")}</Return>
        <Awaited fetched={fetched}>
          {({ workflow, topic, tokens, cost, tokenBudget, costBudget, run, steps, report }) => (
            <>
              <header className="flow-root">
                {report && <Button asChild variant="soft" color="gray" className="float-right ml-3!"><a download={`${topic.slice(0, 80)}.md`} href={`data:text/markdown;charset=utf-8,${encodeURIComponent(asMarkdown(topic, report))}`}><Download size={14} /> Markdown</a></Button>}
                <h2 className={TITLE}>{topic}</h2>
                <p className={MUTED}>{translate(`agents.names.${workflow}`)} · {tokens ? translate("agents.spent", { tokens: formatNumber(tokens), tokenBudget: formatNumber(tokenBudget), cost: formatNumber(cost, 4), costBudget: formatNumber(costBudget) }) : translate("agents.free")}</p>
              </header>
              {isGoing && <div className={`${CARD} flex items-center gap-3 p-3`}><RunProgress run={run} />{canEdit && <Button variant="soft" color="gray" onClick={() => act("StopLibraryRun")}>{translate("common.cancel")}</Button>}</div>}
              {!isGoing && !report && <Notice colour={run.error ? "red" : "amber"}>{run.error ?? translate("run.cancelled")}{canEdit && <div><Button variant="soft" onClick={() => act("RepeatLibraryRun")}>{translate("common.retry")}</Button></div>}</Notice>}
              {report && <Report report={report} libraryId={libraryId} onCite={onCite} />}
              {report && <Proposals libraryId={libraryId} runId={id} canEdit={canEdit} />}
              <details open={!report} className="text-sm">
                <summary className="min-h-8 cursor-pointer text-base font-semibold">{translate("agents.log")}</summary>
                <div role="log" aria-label={translate("agents.log")} className={`${CARD} divide-y divide-(--gray-4) empty:hidden`}>{steps.map((step) => <Logged key={step.position} step={step} />)}</div>
              </details>
            </>
          )}
        </Awaited>
      </div>
    </div>
  );
}

function Logged({ step }: { step: Step }) {
  if (!step.tool) return <p className="px-4 py-2.5 wrap-anywhere">{step.text}</p>;
  return (
    <details className="px-4">
      <summary className="cursor-pointer py-2.5 wrap-anywhere"><span className={step.hasFailed ? "text-(--red-11)" : ""}>{step.text}</span> <code className="text-xs whitespace-nowrap text-(--gray-11)">{step.tool} · {formatNumber(step.seconds, 1)} s</code></summary>
      <pre tabIndex={0} className="mb-3 max-h-72 overflow-auto rounded-lg bg-(--gray-a2) p-3 text-xs whitespace-pre-wrap wrap-anywhere">{JSON.stringify({ arguments: step.arguments, result: step.result }, null, 2)}</pre>
    </details>
  );
}
