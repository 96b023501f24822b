import { Button, Progress } from "@radix-ui/themes";
import { Settings2 } from "lucide-react";
import { useState } from "react";
import { useLocation, useNavigate } from "react-router";

import { formatDay, formatDuration, language, translate } from "../browser/i18n";
import type { OpenSource } from "../richtext/types";
import { complain, type Run } from "../studio/api";
import { CARD, Menu, MUTED, Notice } from "../studio/parts";
import { call, useMade } from "./api";
import { CalendarLink } from "./CalendarLink";
import { Made, Return, Scrolling, TITLE } from "./parts";
import { PlanForm, type Terms } from "./PlanForm";
import { type Task, TaskRow } from "./Tasks";

type Week = { beginsOn: string; endsOn: string; finishes: string[]; minutes: number; minutesDone: number };
type Plan = Terms & { leftOut: string[]; minutesLacking: number; replannedOn: string | null; run: Run | null; milestones: Week[]; days: { date: string; tasks: Task[] }[] };

const dayIn = (day: string, parts: Intl.DateTimeFormatOptions = {}) => new Date(`${day}T12:00`).toLocaleDateString(language, { day: "numeric", month: "short", ...parts });

export function PlanPage({ onCite }: { onCite: OpenSource }) {
  const [id, navigate] = [useLocation().pathname.split("/")[2]!, useNavigate()];
  const [made, [isChanging, setChanging]] = [useMade<Plan>("OnePlan", id), useState(false)];
  const remove = () => call("DeletePlan", { id }).then(() => navigate("/today"), complain);
  return (
    <Scrolling>
      <Return onClick={() => navigate("/today")}>{translate("today.title")}</Return>
      <Made made={made} failed={<Button variant="soft" color="gray" onClick={remove}>{translate("common.delete")}</Button>}>
        {(plan) => (
          <>
            <header className="flex flex-wrap items-center gap-2">
              <div className="min-w-0 flex-1 basis-60">
                <h1 className={TITLE}>{plan.title}</h1>
                <p className={MUTED}>{translate("plan.examOn", { day: formatDay(plan.examDate) })} · {translate("plan.upTo", { time: formatDuration(60 * plan.dailyMinutes) })}</p>
              </div>
              <CalendarLink />
              <Button variant="soft" color="gray" onClick={() => setChanging(true)}><Settings2 size={14} /> {translate("common.edit")}</Button>
              <Menu label={translate("common.more")} choices={[{ label: translate("common.delete"), isDanger: true, run: () => confirm(translate("common.deleteNamed", { name: plan.title })) && remove() }]} />
            </header>
            {plan.leftOut.length > 0 && (
              <Notice colour="amber">
                <p className="font-medium">{translate("plan.tooMuch", { time: formatDuration(60 * plan.minutesLacking) })}</p>
                <p className="line-clamp-6 wrap-anywhere">{translate("plan.leftOut", { titles: plan.leftOut.join("; ") })}</p>
              </Notice>
            )}
            {plan.replannedOn && <p className={MUTED}>{translate("plan.replanned", { day: formatDay(plan.replannedOn) })}</p>}
            {plan.milestones.map((week) => <Milestone key={week.beginsOn} plan={plan} week={week} onCite={onCite} onChanged={made[0].reload} />)}
            {isChanging && <PlanForm plan={plan} onSaved={made[0].reload} onClose={() => setChanging(false)} />}
          </>
        )}
      </Made>
    </Scrolling>
  );
}

function Milestone({ plan, week, onCite, onChanged }: { plan: Plan; week: Week; onCite: OpenSource; onChanged: () => void }) {
  const [isOpen, setOpen] = useState(week === plan.milestones.find((each) => each.minutesDone < each.minutes));
  const span = [...new Set([dayIn(week.beginsOn), dayIn(week.endsOn)])].join(" – ");
  return (
    <details open={isOpen} onToggle={({ currentTarget }) => setOpen(currentTarget.open)} className={CARD}>
      <summary className="flex cursor-pointer flex-col gap-2 p-4">
        <span className="flex items-baseline justify-between gap-2"><span className="font-semibold tracking-tight">{span}</span><span className={MUTED}>{formatDuration(60 * week.minutes)}</span></span>
        <span className={`${MUTED} line-clamp-2`}>{week.finishes.length ? translate("plan.finishes", { titles: week.finishes.join(", ") }) : translate("plan.carriesOn")}</span>
        <Progress size="1" value={(100 * week.minutesDone) / week.minutes} aria-label={span} className="grow-0!" />
      </summary>
      {isOpen && plan.days.filter(({ date }) => week.beginsOn <= date && date <= week.endsOn).map(({ date, tasks }) => (
        <section key={date} className="border-t border-(--gray-4) px-4 py-2">
          <h2 className="pt-1 text-xs font-medium text-(--gray-11) first-letter:uppercase">{dayIn(date, { weekday: "long" })}</h2>
          <ul>{tasks.map((each) => <TaskRow key={each.id} task={each} onCite={onCite} onChanged={onChanged} />)}</ul>
        </section>
      ))}
    </details>
  );
}
