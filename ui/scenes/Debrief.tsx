import { Badge } from "@radix-ui/themes";
import { type ReactNode, useEffect, useRef } from "react";

import { formatClock, formatPercent, translate } from "../browser/i18n";
import { useFetched } from "../items/api";
import { Awaited } from "../items/Awaited";
import { Sources } from "../items/ItemCard";
import { Verdict } from "../items/Verdict";
import type { OpenSource } from "../richtext/types";
import { CARD, MUTED } from "../studio/parts";
import { call } from "./api";
import type { Attempt, Remark } from "./types";
import { Replay } from "./Watching";

type Found = { steps: Remark[]; mistakes: Remark[]; criteria: { title: string; isMet: boolean; isRequired: boolean }[] };

export function Debrief({ attempt, onCite, children }: { attempt: Attempt; onCite: OpenSource; children: ReactNode }) {
  const fetched = useFetched(() => call<{ debrief: Found | null }>("SceneDebrief", { id: attempt.id }), [attempt.id]);
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => heading.current?.focus(), []);
  const { passed, score, view } = attempt;
  const cost = (penalty: number) => <Badge color="red">−{formatPercent(100 * penalty)}</Badge>;
  const remark = (each: Remark, at: number, mark: number, badge: ReactNode) => (
    <li key={at} className="flex gap-2.5">
      <span className="mt-px"><Verdict share={mark} /></span>
      <div className="flex min-w-0 flex-1 flex-col gap-1.5 text-sm wrap-anywhere">
        <p><b className="mr-2 font-medium">{each.title}</b>{badge}</p>
        {mark < 1 && each.text && <p className="text-(--gray-11)">{each.text}</p>}
        {mark < 1 && <Sources citations={each.citations} onCite={onCite} />}
      </div>
    </li>
  );
  const section = (title: string, rows: ReactNode[]) => rows.length > 0 && (
    <section className={`${CARD} p-4`}>
      <h3 className="mb-3 font-semibold tracking-tight">{title}</h3>
      <ul className="flex flex-col gap-3">{rows}</ul>
    </section>
  );
  return (
    <>
      <section className={`${CARD} flex flex-wrap items-center gap-4 p-4`}>
        <span className={`grid size-20 shrink-0 place-items-center rounded-full border-4 text-lg font-semibold tabular-nums ${passed ? "border-(--green-9) bg-(--green-3)" : "border-(--amber-9) bg-(--amber-3)"}`}>{formatPercent(Math.round(100 * score!))}</span>
        <div className="min-w-0 flex-1 basis-40">
          <h2 ref={heading} tabIndex={-1} className="text-xl font-semibold tracking-tight outline-none">{passed ? translate("scene.passed") : translate("scene.notPassed")}</h2>
          <p className={`${MUTED} wrap-anywhere`}>{[!attempt.isMine && attempt.student.name, attempt.title, translate(`scene.mode.${attempt.mode}`), formatClock(view.clock)].filter(Boolean).join(" · ")}</p>
        </div>
        {children}
      </section>
      <Awaited fetched={fetched}>
        {({ debrief }) =>
          debrief ? (
            <>
              {section(translate("scene.mistakes"), debrief.mistakes.map((each, at) => remark(each, at, 0, each.isCritical ? <Badge color="red">{translate("scene.critical")}</Badge> : cost(each.penalty))))}
              {section(translate("scene.criteria"), debrief.criteria.map(({ title, isMet, isRequired }, at) => remark({ title, citations: [] } as unknown as Remark, at, +isMet, isRequired && <Badge color="gray">{translate("scene.required")}</Badge>)))}
              {section(translate("scene.steps"), debrief.steps.flatMap((each, at) => (each.isDone || each.penalty || !each.isOptional ? remark(each, at, each.isDone ? (each.penalty ? 0.5 : 1) : 0, each.penalty > 0 && <><Badge color="amber" className="mr-1">{translate("scene.tooEarly")}</Badge>{cost(each.penalty)}</>) : [])))}
              <Replay attempt={attempt} />
            </>
          ) : (
            <p className={MUTED}>{translate("scene.debriefLater")}</p>
          )
        }
      </Awaited>
    </>
  );
}
