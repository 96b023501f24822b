import { Button } from "@radix-ui/themes";
import { BookOpen, Eye, ListTree, TriangleAlert } from "lucide-react";
import { useEffect, useState } from "react";
import { useNavigate, useSearchParams } from "react-router";

import { translate } from "../browser/i18n";
import type { OpenSource } from "../richtext/types";
import { complain, follow, type Module, mutate } from "./api";
import { Contents } from "./Contents";
import { LessonEditor } from "./LessonEditor";
import { Empty, Loading, SaveStatus } from "./parts";
import { saveEverything } from "./saving";

type Props = { courseId: string; hasModel: boolean; onCite: OpenSource };

/** The editor: the course's contents, one lesson, and the co-pilot. */
export function Studio({ courseId, hasModel, onCite }: Props) {
  const [draft, setDraft] = useState<{ modules: Module[]; news: number }>();
  const [isListing, setListing] = useState(false);
  const [copilotOn, setCopilotOn] = useState<string>();
  const [address, setAddress] = useSearchParams();
  const navigate = useNavigate();

  useEffect(() => {
    const hear = (course: { draft: { modules: Module[] } }) => setDraft((old) => ({ ...course.draft, news: (old?.news ?? 0) + 1 }));
    return follow("DraftUpdated", courseId, hear);
  }, [courseId]);

  const lessons = draft?.modules.flatMap((module) => module.lessons) ?? [];
  const lessonId = address.get("lesson") ?? undefined;
  const firstId = (lessons.find((lesson) => lesson.staleCount > 0) ?? lessons[0])?.id;
  // Named in the address at once, so that another author's reordering never swaps the lesson being typed in.
  useEffect(() => void (!lessonId && firstId && setAddress({ lesson: firstId }, { replace: true })), [lessonId, firstId]);
  if (!draft) return <Loading />;

  const stale = lessons.filter((lesson) => lesson.staleCount > 0);
  const hasPanel = address.has("source") || !!copilotOn;

  function open(id: string) {
    setAddress({ lesson: id });
    setListing(false);
    setCopilotOn(undefined);
  }
  function showCopilot(blockId?: string) {
    setCopilotOn(blockId);
    if (blockId && address.has("source")) setAddress({ lesson: lessonId! }, { replace: true });
  }
  async function leaveFor(path: string) {
    if (await saveEverything()) void navigate(`/courses/${courseId}/${path}`);
    else complain(new Error(translate("studio.saveFirst")));
  }
  async function startBlank() {
    const moduleId = draft?.modules[0]?.id ?? (await mutate("AddModule", { courseId, title: translate("studio.firstModule") })).id;
    open((await mutate("AddLesson", { moduleId, title: translate("studio.firstLesson") })).id);
  }

  if (!lessonId && !lessons.length) {
    return (
      <div className="min-h-0 flex-1 overflow-y-auto">
        <Empty icon={BookOpen} title={translate("studio.emptyTitle")} hint={translate("studio.emptyHint")}>
          <Button onClick={() => leaveFor("outline")}>{translate("outline.plan")}</Button>
          <Button variant="soft" color="gray" onClick={() => startBlank().catch(complain)}>{translate("studio.blank")}</Button>
        </Empty>
      </div>
    );
  }

  return (
    <div className="flex min-h-0 min-w-0 flex-1 flex-col">
      <div className="flex min-h-12 shrink-0 flex-wrap items-center gap-x-2 gap-y-1 border-b border-(--gray-4) px-3 py-1.5">
        <span className={hasPanel ? "" : "lg:hidden"}>
          <Button variant="soft" color="gray" aria-expanded={isListing} onClick={() => setListing(!isListing)}>
            <ListTree size={16} /> <span className="max-sm:sr-only">{translate("learn.contents")}</span>
          </Button>
        </span>
        <SaveStatus />
        <span className="flex-1" />
        {stale.length > 0 && (
          <span className="max-sm:order-last">
            <Button color="amber" variant="soft" onClick={() => open(stale[(stale.findIndex(({ id }) => id === lessonId) + 1) % stale.length]!.id)}>
              <TriangleAlert size={14} /> {translate("stale.lessons", { count: stale.length })}
            </Button>
          </span>
        )}
        <Button variant="soft" color="gray" onClick={() => leaveFor(`lesson?draft=1&lesson=${lessonId}`)}>
          <Eye size={16} /> <span className={hasPanel ? "sr-only" : "max-sm:sr-only"}>{translate("studio.preview")}</span>
        </Button>
        <Button onClick={() => leaveFor("publish")}>{translate("course.publish")}</Button>
      </div>
      <div className="flex min-h-0 flex-1">
        <div className={`overflow-y-auto border-(--gray-4) ${isListing ? "flex-1" : hasPanel ? "hidden" : "hidden w-72 shrink-0 border-r lg:block"}`}>
          <Contents courseId={courseId} modules={draft.modules} lessonId={lessonId} onOpen={open} onArranged={(modules) => setDraft({ ...draft, modules })} />
        </div>
        <div className={isListing ? "hidden" : "flex min-w-0 flex-1 flex-col"}>
          {lessonId && (
            <LessonEditor
              key={lessonId}
              courseId={courseId}
              lessonId={lessonId}
              news={draft.news}
              hasModel={hasModel}
              copilotOn={address.has("source") ? undefined : copilotOn}
              onCopilot={showCopilot}
              onCite={onCite}
            />
          )}
        </div>
      </div>
    </div>
  );
}
