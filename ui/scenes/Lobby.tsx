// Before a play: a student's choices and past attempts, or an author's proof and class.
import { Badge, Button } from "@radix-ui/themes";
import { type ReactNode, useEffect, useState } from "react";
import { Link } from "react-router";

import { formatMoment, formatPercent, translate } from "../browser/i18n";
import { type Page, useFetched, usePages } from "../items/api";
import { Awaited } from "../items/Awaited";
import { Switcher } from "../studio/FormDialog";
import { CARD, MUTED, Notice } from "../studio/parts";
import { addressOf, call, follow } from "./api";
import { Findings, Omissions } from "./Findings";
import { hasWebGl } from "./graphics";
import { progressOf } from "./Hud";
import { rememberView, usualView, viewChoices } from "./Player";
import { SceneHead } from "./SceneCard";
import type { Check, Cover, Mode, SceneDocument, Summary, View } from "./types";
import { Overlook } from "./Watching";

type Props = { courseId: string; sceneId: string; onStart: (mode: Mode) => void };
type Sitting = { cover: Cover; lessonId: string; attemptsLeft: number | null; practiceObstacle: string | null; assessmentObstacle: string | null; attempts: Summary[] };
type Draft = { lessonId: string; document: SceneDocument; unfoundQuotes: string[]; check: Check };
type Listed = Summary & { view?: View; student?: { name: string } };

export const Back = ({ to, children }: { to: string; children: ReactNode }) => <Link to={to} className="self-start text-sm text-(--accent-11) hover:underline">← {children}</Link>;

export function StudentLobby({ courseId, sceneId, onStart }: Props) {
  const fetched = useFetched(() => call<Sitting>("SceneSitting", { sceneId }), [sceneId]);
  const [view, setView] = useState(usualView);
  return (
    <Awaited fetched={fetched}>
      {({ cover, lessonId, attemptsLeft, practiceObstacle, assessmentObstacle, attempts }) => {
        const way = (mode: Mode, about: string, action: string, obstacle: string | null) => (
          <section aria-label={translate(`scene.mode.${mode}`)} className="flex flex-1 basis-60 flex-col items-start gap-2 rounded-xl bg-(--gray-a2) p-3">
            <h3 className="text-sm font-semibold">{translate(`scene.mode.${mode}`)}</h3>
            <p className={`${MUTED} flex-1`}>{obstacle ?? about}</p>
            {!obstacle && <Button variant={mode === "ASSESSED" && cover.allowsPractice ? "soft" : "solid"} onClick={() => onStart(mode)}>{attempts.some((each) => each.mode === mode && !each.finishedAt) ? translate("common.continue") : action}</Button>}
          </section>
        );
        const left = attemptsLeft === null ? "" : translate("scene.attemptsLeft", { count: attemptsLeft });
        return (
          <>
            <Back to={`/courses/${courseId}/lesson?lesson=${lessonId}`}>{translate("quiz.back")}</Back>
            <SceneHead cover={cover}>
              {hasWebGl() ? <Switcher value={view} onChange={(each) => (setView(each), rememberView(each))} options={viewChoices()} /> : <p className={MUTED}>{translate("scene.noWebGl")}</p>}
              <div className="flex flex-wrap gap-3">
                {cover.allowsPractice && way("PRACTICE", translate("scene.aboutPractice"), translate("scene.practise"), practiceObstacle)}
                {way("ASSESSED", `${translate("scene.aboutAssessed")} ${left}`, translate("scene.beAssessed"), assessmentObstacle)}
              </div>
            </SceneHead>
            {attempts.some((each) => each.finishedAt) && <Plays title={translate("scene.yourAttempts")} courseId={courseId} plays={attempts.filter((each) => each.finishedAt)} />}
          </>
        );
      }}
    </Awaited>
  );
}

export function AuthorLobby({ courseId, sceneId, onStart }: Props) {
  const fetched = useFetched(() => call<Draft>("DraftScene", { id: sceneId }), [sceneId]);
  const plays = usePages((after) => call<Page<Listed>>("ScenePlays", { sceneId, after }), [sceneId]);
  useEffect(() => follow("ScenePlayed", sceneId, plays.reload), [plays.reload]);
  return (
    <Awaited fetched={fetched}>
      {({ lessonId, document, unfoundQuotes, check }) => (
        <>
          <Back to={`/courses/${courseId}/edit?lesson=${lessonId}`}>{translate("quiz.back")}</Back>
          <section className={`${CARD} flex flex-col gap-3 p-4`}>
            <header className="flex flex-wrap items-center justify-between gap-2">
              <h2 className="min-w-0 font-semibold tracking-tight wrap-anywhere">{document.title}</h2>
              {check.stage && <Button onClick={() => onStart("PREVIEW")}>{translate("scene.playDraft")}</Button>}
            </header>
            {check.stage && <Overlook layout={check.stage} view={check.view!} />}
            <Findings check={check} />
            <Omissions sentences={document.omissions} />
            {unfoundQuotes.length > 0 && (
              <Notice colour="amber">
                <details>
                  <summary className="cursor-pointer">{translate("scene.unfound", { number: unfoundQuotes.length })}</summary>
                  <ul className="mt-2 flex list-disc flex-col gap-1 pl-5 wrap-anywhere">{unfoundQuotes.map((each) => <li key={each}>{each}</li>)}</ul>
                </details>
              </Notice>
            )}
          </section>
          <Awaited fetched={plays}>
            {({ rows, hasMore }) => (
              <Plays title={translate("scene.studentsAttempts")} courseId={courseId} plays={rows}>
                {!rows.length && <p className={MUTED}>{translate("scene.noAttempts")}</p>}
                {hasMore && <div><Button variant="soft" color="gray" onClick={plays.more}>{translate("common.showMore")}</Button></div>}
              </Plays>
            )}
          </Awaited>
        </>
      )}
    </Awaited>
  );
}

function Plays({ title, courseId, plays, children }: { title: string; courseId: string; plays: Listed[]; children?: ReactNode }) {
  return (
    <section className={`${CARD} flex flex-col gap-2 p-4`}>
      <h2 className="font-semibold tracking-tight">{title}</h2>
      <ul className="-mx-2 empty:hidden">
        {plays.map(({ id, student, mode, startedAt, finishedAt, score, passed, view }) => (
          <li key={id}>
            <Link to={addressOf(courseId, { attempt: id })} className="flex items-center gap-3 rounded-lg p-2 text-sm hover:bg-(--gray-a3)">
              <span className="min-w-0 flex-1 wrap-anywhere">
                <b className="block font-medium">{[student?.name, translate(`scene.mode.${mode}`)].filter(Boolean).join(" · ")}</b>
                <span className="text-(--gray-11)">{formatMoment(startedAt)}</span>
              </span>
              {finishedAt ? <Badge color={passed ? "green" : "amber"}>{translate(passed ? "scene.passed" : "scene.notPassed")} · {formatPercent(Math.round(100 * score!))}</Badge> : <Badge>{progressOf(view!)}</Badge>}
            </Link>
          </li>
        ))}
      </ul>
      {children}
    </section>
  );
}
