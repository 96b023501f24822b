import { Button } from "@radix-ui/themes";
import { Download } from "lucide-react";
import { useState } from "react";

import { formatNumber, formatPercent, translate } from "../browser/i18n";
import { type Page, useFetched, usePages } from "../items/api";
import { Awaited } from "../items/Awaited";
import { Check, NumberInput, ROW, Select, TextBox, TextInput } from "../studio/fields";
import { FormDialog } from "../studio/FormDialog";
import { CARD, MUTED } from "../studio/parts";
import { type Activity, call, type Grade, mutate, type Row, type Section } from "./api";
import { GradeMark, History } from "./History";

const FIRST = "sticky left-0 z-1 max-w-36 bg-(--color-panel-solid) px-3 py-2 text-left sm:max-w-56";

export function Table({ courseId, activities, onWeighed }: Section & { onWeighed: () => void }) {
  const [search, setSearch] = useState<string>();
  const [groupId, setGroupId] = useState("");
  const [showsPractice, setShowsPractice] = useState(!activities.some((each) => each.isGraded));
  const [open, setOpen] = useState<{ activity: Activity; row?: Row; grade?: Grade }>();
  const groups = useFetched(() => call<{ id: string; name: string }[]>("GradeGroups", { courseId }), [courseId]).value ?? [];
  const fetched = usePages((after) => call<Page<Row>>("GradeRows", { courseId, search, groupId: groupId || null, after }), [courseId, search, groupId], 200);
  const columns = activities.filter((each) => each.isGraded || showsPractice).toSorted((a, b) => Number(b.isGraded) - Number(a.isGraded));
  const close = () => (setOpen(undefined), fetched.reload(), onWeighed());
  return (
    <>
      <div className={`${ROW} items-center!`}>
        <TextInput type="search" label={translate("grades.search")} isQuiet className="flex-1 basis-40 sm:max-w-64" value={search} onChange={setSearch} />
        {groups.length > 0 && <Select label={translate("widget.groups")} isQuiet value={groupId} onChange={setGroupId} options={[["", translate("grades.everyone")], ...groups.map(({ id, name }) => [id, name])]} />}
        <Check label={translate("grades.showPractice")} value={showsPractice} onChange={setShowsPractice} />
        <Button asChild variant="soft" color="gray" className="ml-auto!"><a href={`/reports/grades.csv?course=${courseId}&group=${groupId}`} download><Download size={14} /> CSV</a></Button>
      </div>
      <Awaited fetched={fetched}>
        {({ rows, hasMore }) => (
          <>
            <div tabIndex={0} role="region" aria-label={translate("course.grades")} className={`${CARD} relative overflow-x-auto`}>
              <table className="w-full text-sm">
                <thead>
                  <tr className="align-bottom text-xs">
                    <th scope="col" className={`${FIRST} font-medium text-(--gray-11)`}>{translate("grades.student")}</th>
                    <th scope="col" className="px-3 py-2 text-right font-semibold">{translate("grades.total")}</th>
                    {columns.map((activity) => (
                      <th key={activity.blockId} scope="col" className="p-1 text-right">
                        <button type="button" title={activity.title} onClick={() => setOpen({ activity })} className="w-32 cursor-pointer rounded-lg px-2 py-1 text-right hover:bg-(--gray-a3)">
                          <span className="line-clamp-3 font-medium wrap-anywhere">{activity.title}</span>
                          <span className="font-normal text-(--gray-11)">{termsOf(activity)}</span>
                        </button>
                      </th>
                    ))}
                  </tr>
                </thead>
                <tbody>
                  {rows.map((row) => (
                    <tr key={row.enrolmentId} className="border-t border-(--gray-4)">
                      <th scope="row" className={`${FIRST} font-medium`}>
                        <span className="block truncate">{row.student.name}</span>
                        <span className="block truncate text-xs font-normal text-(--gray-11)">{row.student.email}</span>
                      </th>
                      <td className="px-3 text-right font-semibold tabular-nums">{formatPercent(row.total)}</td>
                      {columns.map((activity) => {
                        const grade = row.grades.find(({ blockId }) => blockId === activity.blockId);
                        return (
                          <td key={activity.blockId} className="p-1 text-right">
                            {grade && <button type="button" onClick={() => setOpen({ activity, row, grade })} className="min-h-9 min-w-14 cursor-pointer rounded-lg px-2 text-right hover:bg-(--gray-a3)"><GradeMark grade={grade} /></button>}
                          </td>
                        );
                      })}
                    </tr>
                  ))}
                </tbody>
              </table>
              {!rows.length && <p className={`${MUTED} border-t border-(--gray-4) p-6 text-center`}>{translate("grades.noStudents")}</p>}
            </div>
            {hasMore && <div className="text-center"><Button variant="soft" color="gray" onClick={fetched.more}>{translate("common.showMore")}</Button></div>}
            <p className={MUTED}>{translate("grades.how")}</p>
          </>
        )}
      </Awaited>
      {open && (open.row ? <Override courseId={courseId} activity={open.activity} row={open.row} grade={open.grade!} onClose={close} /> : <Weigh courseId={courseId} activity={open.activity} onClose={close} />)}
    </>
  );
}

export function termsOf({ isGraded, isSelfReported, weight, counting }: Activity): string {
  const weighs = isGraded ? translate("grades.weighs", { weight: formatNumber(weight) }) : translate("quiz.practice");
  return [weighs, counting === "LAST" && translate("grades.counting.LAST"), isSelfReported && translate("grades.selfReported")].filter(Boolean).join(" · ");
}

type DialogProps = { courseId: string; activity: Activity; onClose: () => void };

function Weigh({ courseId, activity, onClose }: DialogProps) {
  const [weight, setWeight] = useState<number | undefined>(activity.weight);
  const [counting, setCounting] = useState(activity.counting);
  return (
    <FormDialog title={activity.title} width={460} onSave={() => mutate("WeighActivity", { courseId, blockId: activity.blockId, weight, counting })} onClose={onClose}>
      {activity.isGraded ? (
        <NumberInput label={translate("form.weight")} hint={translate("grades.weightHint")} className="" isRequired value={weight} onChange={setWeight} />
      ) : (
        <p className={MUTED}>{translate("grades.practiceHint")}</p>
      )}
      <Select label={translate("grades.countingLabel")} value={counting} onChange={setCounting} options={["BEST", "LAST"].map((each) => [each, translate(`grades.counting.${each}`)])} />
    </FormDialog>
  );
}

function Override({ courseId, activity, row, grade, onClose }: DialogProps & { row: Row; grade: Grade }) {
  const given = grade.isOverridden ? grade.percent! : undefined;
  const [percent, setPercent] = useState(given);
  const [reason, setReason] = useState<string>();
  const ids = { enrolmentId: row.enrolmentId, blockId: activity.blockId };
  const save = async () => (percent !== given || (reason && percent !== undefined)) && mutate("OverrideGrade", { ...ids, percent, reason });
  return (
    <FormDialog title={`${row.student.name} · ${activity.title}`} width={560} onSave={save} onClose={onClose}>
      <History courseId={courseId} {...ids} />
      <NumberInput label={translate("grades.override")} hint={translate("grades.overrideHint")} className="" value={percent} onChange={setPercent} />
      <TextBox label={translate("grades.reason")} limit={1000} value={reason} onChange={setReason} />
    </FormDialog>
  );
}
