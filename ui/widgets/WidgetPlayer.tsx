import { GitFork, Milestone, Shapes, SlidersHorizontal, Tags } from "lucide-react";
import { useRef } from "react";

import { translate } from "../browser/i18n";
import { ActivityCard } from "../quizzes/QuizHead";
import { attachmentUrl } from "../richtext/extensions";
import type { OpenSource } from "../richtext/types";
import type { Play, Widget } from "./api";
import { Exercise, Scenario } from "./exercises";
import { Diagram, Timeline } from "./exploring";
import { Sliders } from "./Sliders";

const ICONS = { SLIDERS: SlidersHorizontal, SORTING: Shapes, TIMELINE: Milestone, DIAGRAM: Tags, SCENARIO: GitFork };

type Props = { widget: Widget; play: Play; previewCode?: string; onCite?: OpenSource };

/** `widget` is what students get, which holds no answers. */
export function WidgetPlayer({ widget, play, previewCode, onCite }: Props) {
  const isUsed = useRef(false);
  const fileUrl = (id: string) => attachmentUrl(id, previewCode);
  function onUsed() {
    if (!isUsed.current) play?.({}).catch(() => (isUsed.current = false));
    isUsed.current = true;
  }
  return (
    <ActivityCard icon={ICONS[widget.type as keyof typeof ICONS]} title={widget.title} isGraded={widget.isGraded} facts={[translate(`widget.type.${widget.type}`)]} instructions={widget.instructions}>
      {widget.exercise && <Exercise view={widget.exercise} {...{ fileUrl, play, onCite }} />}
      {widget.scene && <Scenario {...{ widget, play, onCite }} />}
      {widget.sliders && <Sliders {...{ widget, onUsed }} />}
      {widget.events && <Timeline events={widget.events} onUsed={onUsed} />}
      {widget.pins && <Diagram widget={widget} url={fileUrl(widget.picture!.attachmentId)} onUsed={onUsed} />}
    </ActivityCard>
  );
}
