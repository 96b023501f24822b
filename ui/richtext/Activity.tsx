import { Button } from "@radix-ui/themes";
import { useState } from "react";

import { translate } from "../browser/i18n";
import { mutate as ask } from "../items/api";
import type { Item } from "../items/types";
import { QuizHead } from "../quizzes/QuizHead";
import { QuizSitting } from "../quizzes/QuizSitting";
import { Trial } from "../quizzes/Trial";
import type { Quiz } from "../quizzes/types";
import { SceneCard } from "../scenes/SceneCard";
import type { Cover } from "../scenes/types";
import { MUTED } from "../studio/parts";
import { type Embed, mutate, type Outcome, type Play, type Widget } from "../widgets/api";
import { EmbedFrame } from "../widgets/EmbedFrame";
import { WidgetPlayer } from "../widgets/WidgetPlayer";
import type { OpenSource, ShownBlock } from "./types";

/** With no course it is in a preview. An author has the block's `studentView`, and `version` unless it is the draft. */
export type Props = { block: ShownBlock; courseId?: string; version?: number; previewCode?: string; onCite?: OpenSource };

/** A quiz, widget, embed or scene. What an author does in one is never recorded. */
export default function Activity({ block, courseId, version, previewCode, onCite }: Props) {
  const [isTrying, setTrying] = useState(false);
  const [view, ids] = [block.studentView ?? block.document, { courseId, blockId: block.id }];
  const isStudent = !!courseId && !block.studentView;

  if (block.kind === "SCENE") return <SceneCard cover={view as Cover} courseId={courseId} sceneId={block.id} />;
  if (block.kind === "EMBED") return <EmbedFrame key={JSON.stringify(view)} embed={view as Embed} send={isStudent ? (report) => mutate("ReportEmbed", { ...ids, ...report }) : undefined} />;
  if (block.kind === "WIDGET") {
    const play: Play = (response) => (isStudent ? mutate<Outcome>("PlayWidget", { ...ids, response }) : mutate<Outcome>("TryWidget", { courseId, document: block.document, response }));
    return <WidgetPlayer key={JSON.stringify(view)} widget={view as Widget} play={courseId ? play : undefined} previewCode={previewCode} onCite={onCite} />;
  }
  if (isStudent) return <QuizSitting courseId={courseId} blockId={block.id} onCite={onCite} />;
  return (
    <div className="flex flex-col gap-3">
      <QuizHead quiz={view as Quiz}>
        {courseId ? (
          <div><Button variant="soft" aria-expanded={isTrying} onClick={() => setTrying(!isTrying)}>{translate(isTrying ? "common.close" : "form.try")}</Button></div>
        ) : (
          <p className={MUTED}>{translate("widget.joinFirst")}</p>
        )}
      </QuizHead>
      {isTrying && <Trial key={JSON.stringify(block.document)} deal={(seed, responses) => ask<Item[]>("TryQuiz", { ...ids, number: version || null, seed, responses })} onCite={onCite} />}
    </div>
  );
}
