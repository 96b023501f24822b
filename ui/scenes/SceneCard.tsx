import { Button } from "@radix-ui/themes";
import { Box } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "react-router";

import { formatPercent, translate } from "../browser/i18n";
import { ActivityCard } from "../quizzes/QuizHead";
import { MUTED } from "../studio/parts";
import { addressOf } from "./api";
import type { Cover } from "./types";

export function SceneHead({ cover, children }: { cover: Cover; children: ReactNode }) {
  const facts = [
    translate("studio.add.SCENE"),
    translate("scene.stepCount", { count: cover.stepCount }),
    translate("quiz.toPass", { percent: formatPercent(100 * cover.passMark) }),
  ];
  return <ActivityCard icon={Box} title={cover.title} isGraded={cover.isGraded} facts={facts} instructions={cover.briefing}>{children}</ActivityCard>;
}

/** In a lesson. The practical itself has a page of its own. */
export function SceneCard({ cover, courseId, sceneId }: { cover: Cover; courseId?: string; sceneId: string }) {
  return (
    <SceneHead cover={cover}>
      {courseId ? <div><Button asChild><Link to={addressOf(courseId, { block: sceneId })}>{translate("scene.open")}</Link></Button></div> : <p className={MUTED}>{translate("widget.joinFirst")}</p>}
    </SceneHead>
  );
}
