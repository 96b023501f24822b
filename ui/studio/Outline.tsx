import { AlertDialog, Button } from "@radix-ui/themes";
import { ListTree } from "lucide-react";
import { useEffect, useState } from "react";
import { Link, useNavigate } from "react-router";

import { translate } from "../browser/i18n";
import type { OpenSource } from "../richtext/types";
import { addressOf } from "../scenes/api";
import { Suggested } from "../scenes/Describe";
import { call, complain, follow, isOver, mutate, type Run } from "./api";
import { Coverage } from "./Coverage";
import { lessonFor, newId, OutlineTree, type PlannedModule, type Section } from "./OutlineTree";
import { CARD, Empty, Loading, MUTED, Notice, RunProgress, SaveStatus } from "./parts";
import { saverFor, useSaving } from "./saving";

type Plan = { revision: number; notice: string | null; run: Run | null; modules: PlannedModule[] };
type Drafted = { draft: { modules: { lessons: { id: string; title: string; isEdited: boolean }[] }[] } };
type Props = { courseId: string; hasMaterials: boolean; onCite: OpenSource };

export function Outline({ courseId, hasMaterials, onCite }: Props) {
  const [plan, setPlan] = useState<Plan>();
  const [sections, setSections] = useState<Section[]>([]);
  const [edited, setEdited] = useState(new Map<string, string>());
  const [run, setRun] = useState<Run | null>(null);
  const [problem, setProblem] = useState("");
  const saver = saverFor<PlannedModule[]>(`outline ${courseId}`, 0, (modules, revision) => mutate<Plan>("UpdateOutline", { courseId, revision, modules }));
  const navigate = useNavigate();
  useSaving();

  async function load() {
    try {
      await saver.flush();
      const ask = <T,>(name: string) => call<T>(name, { courseId });
      const [found, parts, { draft }] = await Promise.all([ask<Plan>("PlannedOutline"), ask<Section[]>("PlannedSections"), ask<Drafted>("EditedLessons")]);
      setEdited(new Map(draft.modules.flatMap(({ lessons }) => lessons.filter(({ isEdited }) => isEdited)).map(({ id, title }) => [id, title])));
      if (saver.unsaved === undefined) saver.revision = found.revision;
      setPlan({ ...found, modules: saver.unsaved ?? found.modules });
      setSections(parts);
      setRun(found.run);
      setProblem("");
    } catch (error) {
      setProblem((error as Error).message);
    }
  }
  useEffect(() => void load(), [courseId]);

  const busyWith = run && !isOver(run) ? run : undefined;
  useEffect(() => busyWith && follow<Run>("RunStateUpdated", busyWith.id, (news) => (isOver(news) ? void load() : setRun(news))), [busyWith?.id]);

  if (problem) return <div className="p-6"><Notice colour="red">{problem}<div><Button onClick={load}>{translate("common.retry")}</Button></div></Notice></div>;
  if (!plan) return <Loading />;
  const { modules } = plan;
  const planned = new Set(modules.flatMap((module) => module.lessons).flatMap((lesson) => lesson.sectionIds));

  function change(modules: PlannedModule[]) {
    setPlan({ ...plan!, modules });
    setRun(null); // its outcome no longer describes this outline
    saver.change(modules);
  }
  async function start(name: string, more = {}) {
    if (await saver.flush()) mutate<Run>(name, { courseId, ...more }).then(setRun, complain);
    else complain(new Error(translate("studio.saveFirst")));
  }
  /** After the lesson that teaches what comes before it in the materials. */
  function planLesson(section: Section) {
    const before = sections.slice(0, sections.indexOf(section)).findLast(({ id }) => planned.has(id));
    const [first = { id: newId(), title: section.materialTitle, lessons: [] }, ...rest] = modules;
    const follows = (ids: string[]) => ids.includes(before?.id ?? "");
    if (!before) change([{ ...first, lessons: [lessonFor(section), ...first.lessons] }, ...rest]);
    else change(modules.map((each) => ({ ...each, lessons: each.lessons.flatMap((old) => (follows(old.sectionIds) ? [old, lessonFor(section)] : old)) })));
  }
  const keepMine = () => call<Plan>("PlannedOutline", { courseId }).then(({ revision }) => saver.overwrite(revision), complain);
  const isWritten = run?.status === "SUCCEEDED" && run.kind !== "outline";
  const hasLessons = sections.some(({ coverage }) => coverage > 0);

  return (
    <div className="min-h-0 flex-1 overflow-y-auto">
      <div className="mx-auto flex max-w-4xl flex-col gap-5 p-4 sm:p-8">
        {modules.length > 0 && (
          <div className="flex flex-wrap items-start justify-between gap-3">
            <div className="min-w-60 flex-1">
              <h2 className="flex items-center gap-3 text-xl font-semibold tracking-tight">{translate("course.outline")} <SaveStatus /></h2>
              <p className={MUTED}>{translate(hasLessons ? "outline.hintAgain" : "outline.hint")}</p>
            </div>
            <div className="flex flex-wrap gap-2">
              <StartOver isDisabled={!!busyWith} onConfirm={() => (saver.discard(), start("GenerateOutline", { startsOver: true }))} />
              <Button disabled={!!busyWith} onClick={() => start("GenerateCourse")}>{translate(hasLessons ? "outline.writeAgain" : "outline.write")}</Button>
            </div>
          </div>
        )}
        {busyWith && (
          <div className={`${CARD} flex flex-wrap items-center gap-3 p-4`}>
            <RunProgress run={busyWith} />
            <Button variant="soft" color="gray" onClick={() => call("StopRun", { id: busyWith.id }).catch(complain)}>{translate("chat.stop")}</Button>
            {busyWith.status === "QUEUED" && <p className={`w-full ${MUTED}`}>{translate("outline.waiting")}</p>}
          </div>
        )}
        {run?.status === "FAILED" && <Notice colour="red">{run.error}</Notice>}
        {plan.notice && !busyWith && <Notice colour="amber">{translate("outline.quotedInstead", { reason: plan.notice })}</Notice>}
        {isWritten && (
          <Notice colour="green">
            <div className="flex flex-wrap items-center justify-between gap-2">
              {translate("outline.written")}
              <Button asChild><Link to={`/courses/${courseId}/edit`}>{translate("outline.open")}</Link></Button>
            </div>
          </Notice>
        )}
        {hasLessons && !busyWith && <Suggested courseId={courseId} refreshKey={run?.id} onMade={(block) => navigate(addressOf(courseId, { block }))} />}
        {saver.isStuck && (
          <Notice colour="red">
            {saver.error?.message}
            <div className="flex flex-wrap gap-2">
              {saver.isConflict && <Button onClick={keepMine}>{translate("conflict.mine")}</Button>}
              <Button variant="soft" color="gray" onClick={() => (saver.discard(), load())}>{translate("conflict.discard")}</Button>
            </div>
          </Notice>
        )}
        {!modules.length && !busyWith && (
          <Empty icon={ListTree} title={translate("outline.emptyTitle")} hint={translate(hasMaterials ? "outline.emptyHint" : "outline.noMaterials")}>
            {hasMaterials ? (
              <Button onClick={() => start("GenerateOutline", { startsOver: true })}>{translate("outline.plan")}</Button>
            ) : (
              <Button asChild><Link to={`/courses/${courseId}`}>{translate("chat.addMaterials")}</Link></Button>
            )}
          </Empty>
        )}
        {modules.length > 0 && (
          <div inert={!!busyWith} className={`flex flex-col gap-5 ${busyWith ? "opacity-50" : ""}`}>
            <Coverage sections={sections} planned={planned} onPlan={planLesson} onCite={onCite} />
            <OutlineTree modules={modules} edited={edited} sections={new Map(sections.map((each) => [each.id, each]))} onChange={change} onCite={onCite} />
          </div>
        )}
      </div>
    </div>
  );
}

function StartOver({ isDisabled, onConfirm }: { isDisabled: boolean; onConfirm: () => void }) {
  return (
    <AlertDialog.Root>
      <AlertDialog.Trigger><Button variant="soft" color="gray" disabled={isDisabled}>{translate("outline.startOver")}</Button></AlertDialog.Trigger>
      <AlertDialog.Content maxWidth="440px">
        <AlertDialog.Title>{translate("outline.startOver")}</AlertDialog.Title>
        <AlertDialog.Description size="2" color="gray">{translate("outline.startOverHint")}</AlertDialog.Description>
        <div className="mt-5 flex justify-end gap-2">
          <AlertDialog.Cancel><Button size="3" variant="soft" color="gray">{translate("common.cancel")}</Button></AlertDialog.Cancel>
          <AlertDialog.Action><Button size="3" onClick={onConfirm}>{translate("common.continue")}</Button></AlertDialog.Action>
        </div>
      </AlertDialog.Content>
    </AlertDialog.Root>
  );
}
