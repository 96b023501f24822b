import { Badge, Button } from "@radix-ui/themes";
import { CalendarDays, CalendarPlus, Layers, Plus } from "lucide-react";
import { useState } from "react";
import { Link, useNavigate } from "react-router";

import { formatDay, formatMoment, language, translate } from "../browser/i18n";
import { type Page, useFetched, usePages } from "../items/api";
import { Awaited } from "../items/Awaited";
import { DueReflections } from "../reflection/Due";
import type { OpenSource } from "../richtext/types";
import { complain } from "../studio/api";
import { TextInput } from "../studio/fields";
import { CARD, MUTED } from "../studio/parts";
import { call, mutate, useAction, useShown } from "./api";
import { CalendarLink } from "./CalendarLink";
import { Onboarded } from "./Onboarding";
import { Entry, Failure, More, Return, Scrolling, TITLE } from "./parts";
import { PlanForm, type Terms } from "./PlanForm";
import type { Profile } from "./profile";
import { Review } from "./Review";
import { type Task, TaskRow } from "./Tasks";

type Duty = { status: string; assignment: { id: string; title: string; dueAt: string; courseId: string; courseTitle: string } };

const MOST_COUNTED = 500;

export function TodayPage({ onCite }: { onCite: OpenSource }) {
  const [address, show] = useShown();
  const reviewing = <><Return onClick={() => show({})}>{translate("today.title")}</Return><Review onCite={onCite} onDone={() => show({})} /></>;
  return <Scrolling><Onboarded>{(profile) => (address.has("review") ? reviewing : <Day profile={profile} onCite={onCite} onReview={() => show({ review: "1" })} />)}</Onboarded></Scrolling>;
}

function Day({ profile, onCite, onReview }: { profile: Profile; onCite: OpenSource; onReview: () => void }) {
  const day = useFetched(() => call<{ date: string; dueCardCount: number; newCardCount: number; duties: Duty[] }>("MyDay", {}), []);
  const [plans, navigate, [isPlanning, setPlanning]] = [usePages((after) => call<Page<Terms>>("MyPlans", { after }), []), useNavigate(), useState(false)];
  return (
    <Awaited fetched={day}>
      {({ date, dueCardCount: due, newCardCount: fresh, duties }) => (
        <>
          <header>
            <h1 className={TITLE}>{translate("today.hello", { name: profile.displayName })}</h1>
            <p className={`${MUTED} first-letter:uppercase`}>{new Date(`${date}T12:00`).toLocaleDateString(language, { weekday: "long", day: "numeric", month: "long" })}</p>
          </header>
          <DueReflections />
          {duties.length > 0 && <Duties duties={duties} />}
          <section aria-label={translate("study.cards")} className={`${CARD} flex flex-wrap items-center gap-3 p-4`}>
            <span className="grid size-10 shrink-0 place-items-center rounded-lg bg-(--accent-3) text-(--accent-11)"><Layers size={18} /></span>
            <div className="min-w-0 flex-1 basis-40">
              <h2 className="font-semibold tracking-tight">{translate("study.cards")}</h2>
              <p className={MUTED}>{due + fresh ? translate("today.waiting", { due: due < MOST_COUNTED ? due : `${due}+`, fresh }) : translate("today.noCards")}</p>
            </div>
            {due + fresh ? <Button size="3" onClick={onReview}>{translate("cards.review")}</Button> : <Button asChild variant="soft" color="gray"><Link to="/notebooks">{translate("notebooks.title")}</Link></Button>}
          </section>
          <TaskList onCite={onCite} />
          <header className="flex flex-wrap items-center gap-2 pt-2">
            <h2 className="mr-auto font-semibold tracking-tight">{translate("today.plans")}</h2>
            <CalendarLink />
            <Button variant="soft" onClick={() => setPlanning(true)}><CalendarPlus size={14} /> {translate("plan.new")}</Button>
          </header>
          <Awaited fetched={plans}>
            {({ rows }) => (rows.length ? rows.map(({ id, title, examDate }) => <Entry key={id} icon={CalendarDays} title={title} about={translate("plan.examOn", { day: formatDay(examDate) })} onClick={() => navigate(`/plans/${id}`)} />) : <p className={MUTED}>{translate("today.noPlans")}</p>)}
          </Awaited>
          <More pages={plans} />
          {isPlanning && <PlanForm profile={profile} onClose={() => setPlanning(false)} />}
        </>
      )}
    </Awaited>
  );
}

function Duties({ duties }: { duties: Duty[] }) {
  const line = ({ status, assignment: { id, title, dueAt, courseId, courseTitle } }: Duty) => (
    <li key={id}>
      <Link to={`/courses/${courseId}/learn`} className="-mx-2 flex min-h-11 items-center gap-3 rounded-lg px-2 py-1 text-sm hover:bg-(--gray-a3)">
        <span className="min-w-0 flex-1 wrap-anywhere"><span className="font-medium">{title}</span><span className="block text-xs text-(--gray-11)">{courseTitle} · {translate("assignment.due", { moment: formatMoment(dueAt) })}</span></span>
        {status === "OVERDUE" && <Badge color="red">{translate("assignment.status.OVERDUE")}</Badge>}
      </Link>
    </li>
  );
  return (
    <section aria-label={translate("course.assignments")} className={`${CARD} flex flex-col gap-2 p-4`}>
      <h2 className="font-semibold tracking-tight">{translate("course.assignments")}</h2>
      <ul>{duties.map(line)}</ul>
    </section>
  );
}

function TaskList({ onCite }: { onCite: OpenSource }) {
  const [pages, [title, setTitle], { isBusy, error, act }] = [usePages((after) => call<Page<Task>>("MyTasks", { after }), []), useState(""), useAction()];
  const add = () => mutate("AddTask", { title }).then(() => (setTitle(""), pages.value?.hasMore ? pages.more() : pages.reload()));
  return (
    <section aria-label={translate("today.tasks")} className={`${CARD} flex flex-col gap-2 p-4`}>
      <header className="flex min-h-8 items-center justify-between gap-2">
        <h2 className="font-semibold tracking-tight">{translate("today.tasks")}</h2>
        {pages.value?.rows.some(({ isDone }) => isDone) && <Button variant="soft" color="gray" onClick={() => call("ClearTasks", {}).then(pages.reload, complain)}>{translate("today.clear")}</Button>}
      </header>
      <Awaited fetched={pages}>{({ rows }) => (rows.length ? <ul>{rows.map((each) => <TaskRow key={each.id} task={each} onCite={onCite} onChanged={pages.reload} />)}</ul> : <p className={MUTED}>{translate("today.noTasks")}</p>)}</Awaited>
      <More pages={pages} />
      <form className="flex gap-2" onSubmit={(event) => (event.preventDefault(), title.trim() && act(add))}>
        <TextInput label={translate("today.addTask")} isQuiet className="flex-1" value={title} onChange={setTitle} />
        <Button type="submit" variant="soft" aria-label={translate("today.addTask")} loading={isBusy} className="h-9!"><Plus size={16} /></Button>
      </form>
      <Failure error={error} />
    </section>
  );
}
