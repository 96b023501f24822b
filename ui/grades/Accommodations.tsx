import { Button } from "@radix-ui/themes";
import { Plus, Timer, Trash2 } from "lucide-react";
import { useState } from "react";

import { formatDue, translate } from "../browser/i18n";
import { type Page, useFetched } from "../items/api";
import { Awaited } from "../items/Awaited";
import { complain } from "../studio/api";
import { NumberInput, ROW, Select, TextInput } from "../studio/fields";
import { FormDialog } from "../studio/FormDialog";
import { CARD, Empty, Tool } from "../studio/parts";
import { call, mutate, type Row, type Section } from "./api";

type Extras = { enrolmentId?: string; blockId?: string; extraPercent?: number; extraMinutes?: number; extraAttempts?: number; closesAt?: string };
type Granted = Extras & { id: string; studentName: string | null };

export function Accommodations({ courseId, activities }: Section) {
  const fetched = useFetched(() => call<Granted[]>("Accommodations", { courseId }), [courseId]);
  const [isGranting, setGranting] = useState(false);
  const add = <Button onClick={() => setGranting(true)}><Plus size={14} /> {translate("extra.add")}</Button>;
  const terms = ({ blockId, extraPercent, extraMinutes, extraAttempts, closesAt }: Granted) => [
    blockId ? activities.find((each) => each.blockId === blockId)?.title : translate("extra.allQuizzes"),
    extraPercent && translate("extra.percent", { value: extraPercent }),
    extraMinutes && translate("extra.minutes", { value: extraMinutes }),
    extraAttempts && `+${translate("quiz.attempts", { count: extraAttempts })}`,
    closesAt && translate("quiz.closes", { time: formatDue(closesAt.slice(0, 10), closesAt.slice(11)) }),
  ];
  return (
    <>
      <Awaited fetched={fetched}>
        {(rows) =>
          !rows.length ? (
            <Empty icon={Timer} title={translate("extra.emptyTitle")} hint={translate("extra.emptyHint")}>{add}</Empty>
          ) : (
            <>
              <div>{add}</div>
              <ul className={`${CARD} divide-y divide-(--gray-4)`}>
                {rows.map((each) => (
                  <li key={each.id} className="flex items-center gap-2 p-3 text-sm">
                    <div className="min-w-0 flex-1 wrap-anywhere">
                      <p className="font-medium">{each.enrolmentId ? (each.studentName ?? "—") : translate("grades.everyone")}</p>
                      <p className="text-(--gray-11)">{terms(each).filter(Boolean).join(" · ")}</p>
                    </div>
                    <Tool icon={Trash2} label={translate("common.remove")} onClick={() => call("WithdrawAccommodation", { id: each.id }).then(fetched.reload, complain)} />
                  </li>
                ))}
              </ul>
            </>
          )
        }
      </Awaited>
      {isGranting && <Grant courseId={courseId} activities={activities} onClose={() => (setGranting(false), fetched.reload())} />}
    </>
  );
}

function Grant({ courseId, activities, onClose }: Section & { onClose: () => void }) {
  const [extras, setExtras] = useState<Extras>({});
  const [search, setSearch] = useState<string>();
  const [chosen, setChosen] = useState<string[]>();
  const found = useFetched(() => call<Page<Row>>("GradeRows", { courseId, search }), [search], 200).value;
  const set = (changes: Extras) => setExtras({ ...extras, ...changes });
  const listed = (found?.edges ?? []).map(({ node }) => [node.enrolmentId, `${node.student.name} (${node.student.email})`]);
  const students = chosen && !listed.some(([id]) => id === chosen[0]) ? [chosen, ...listed] : listed;
  const timed = activities.filter(({ kind }) => kind === "QUIZ" || kind === "SCENE");
  // A practical has no time limit to add minutes to, and no closing time.
  const isScene = (id?: string) => timed.some(({ blockId, kind }) => blockId === id && kind === "SCENE");
  const choose = (id: string) => set({ blockId: id || undefined, closesAt: undefined, extraMinutes: isScene(id) ? undefined : extras.extraMinutes });
  return (
    <FormDialog title={translate("extra.add")} width={520} onSave={() => mutate("GrantAccommodation", { courseId, ...extras, enrolmentId: chosen?.[0] })} onClose={onClose}>
      {(found?.pageInfo.hasNextPage || search !== undefined) && <TextInput type="search" label={translate("grades.search")} value={search} onChange={setSearch} />}
      <Select label={translate("grades.student")} value={chosen?.[0] ?? ""} onChange={(id) => setChosen(students.find(([each]) => each === id))} options={[["", translate("grades.everyone")], ...students]} />
      <Select label={translate("extra.activity")} value={extras.blockId ?? ""} onChange={choose} options={[["", translate("extra.allQuizzes")], ...timed.map((each) => [each.blockId, each.title])]} />
      <div className={ROW}>
        <NumberInput label={translate("extra.percentLabel")} className="flex-1 basis-28" value={extras.extraPercent} onChange={(extraPercent) => set({ extraPercent })} />
        {!isScene(extras.blockId) && <NumberInput label={translate("extra.minutesLabel")} className="flex-1 basis-28" value={extras.extraMinutes} onChange={(extraMinutes) => set({ extraMinutes })} />}
        <NumberInput label={translate("extra.attemptsLabel")} className="flex-1 basis-28" value={extras.extraAttempts} onChange={(extraAttempts) => set({ extraAttempts })} />
      </div>
      {extras.blockId && !isScene(extras.blockId) && <TextInput type="datetime-local" label={translate("extra.closesLabel")} hint={translate("quiz.zone")} value={extras.closesAt} onChange={(time) => set({ closesAt: time || undefined })} />}
    </FormDialog>
  );
}
