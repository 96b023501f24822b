import { Button } from "@radix-ui/themes";
import { CalendarClock, Plus, Trash2 } from "lucide-react";
import { useState } from "react";

import { language, translate } from "../browser/i18n";
import { useFetched } from "../items/api";
import { Awaited } from "../items/Awaited";
import { complain } from "../studio/api";
import { Select, TextInput } from "../studio/fields";
import { FormDialog } from "../studio/FormDialog";
import { CARD, Empty, MUTED, Tool } from "../studio/parts";
import { call, type InCourse, mutate } from "./api";

type Schedule = { id: string; trigger: string; title: string; weekday: number | null };
type Occasion = { trigger: string; partId: string; title: string };

const nameOfDay = (at: number) => new Date(2024, 0, 1 + at).toLocaleDateString(language, { weekday: "long" }); // from a Monday

export function Schedules({ courseId }: InCourse) {
  const [fetched, [isAdding, setAdding]] = [useFetched(() => call<Schedule[]>("ReflectionSchedules", { courseId }), [courseId]), useState(false)];
  const hint = translate("reflect.scheduleHint");
  const add = <Button onClick={() => setAdding(true)}><Plus size={14} /> {translate("reflect.schedule")}</Button>;
  return (
    <>
      <Awaited fetched={fetched}>
        {(rows) =>
          rows.length ? (
            <>
              <header className="flex flex-wrap items-center gap-3"><p className={`${MUTED} flex-1 basis-60`}>{hint}</p>{add}</header>
              <ul className={`${CARD} divide-y divide-(--gray-4)`}>
                {rows.map(({ id, trigger, title, weekday }) => (
                  <li key={id} className="flex items-center gap-3 p-3">
                    <p className="min-w-0 flex-1 text-sm font-semibold wrap-anywhere">{title}<span className={`${MUTED} block font-normal`}>{translate(`reflect.triggers.${trigger}`)}{weekday !== null && ` · ${nameOfDay(weekday)}`}</span></p>
                    <Tool icon={Trash2} label={translate("common.remove")} onClick={() => call("UnscheduleReflection", { id }).then(fetched.reload, complain)} />
                  </li>
                ))}
              </ul>
            </>
          ) : (
            <Empty icon={CalendarClock} title={translate("reflect.unscheduled")} hint={hint}>{add}</Empty>
          )
        }
      </Awaited>
      {isAdding && <NewSchedule courseId={courseId} onClose={() => setAdding(false)} onSaved={fetched.reload} />}
    </>
  );
}

function NewSchedule({ courseId, onClose, onSaved }: InCourse & { onClose: () => void; onSaved: () => unknown }) {
  const occasions = useFetched(() => call<Occasion[]>("ReflectionOccasions", { courseId }), [courseId]).value ?? [];
  const [typed, setTyped] = useState({ trigger: "WEEKLY", title: "", weekday: 4, partId: "" });
  const fitting = occasions.filter(({ trigger }) => trigger === typed.trigger);
  const partId = (fitting.find((each) => each.partId === typed.partId) ?? fitting[0])?.partId;
  const triggers = [...new Set(["WEEKLY", ...occasions.map(({ trigger }) => trigger)])];
  return (
    <FormDialog title={translate("reflect.schedule")} width={480} onClose={onClose} onSave={() => mutate("ScheduleReflection", { ...typed, courseId, partId }).then(onSaved)}>
      <Select label={translate("reflect.when")} value={typed.trigger} options={triggers.map((each) => [each, translate(`reflect.triggers.${each}`)])} onChange={(trigger) => setTyped({ ...typed, trigger })} />
      {partId ? (
        <Select label={translate("reflect.which")} value={partId} options={fitting.map((each) => [each.partId, each.title])} onChange={(chosen) => setTyped({ ...typed, partId: chosen })} />
      ) : (
        <Select label={translate("reflect.day")} value={`${typed.weekday}`} options={[0, 1, 2, 3, 4, 5, 6].map((at) => [`${at}`, nameOfDay(at)])} onChange={(day) => setTyped({ ...typed, weekday: Number(day) })} />
      )}
      <TextInput label={translate("reflect.subject")} hint={translate("reflect.subjectHint")} limit={200} value={typed.title} onChange={(title) => setTyped({ ...typed, title })} />
    </FormDialog>
  );
}
