import { Badge } from "@radix-ui/themes";
import { ChartColumn } from "lucide-react";
import { useState } from "react";

import { BarChart } from "../browser/BarChart";
import { formatNumber, formatPercent, translate } from "../browser/i18n";
import { useFetched } from "../items/api";
import { Awaited } from "../items/Awaited";
import { bare, Brief } from "../items/Plain";
import { Select } from "../studio/fields";
import { CARD, Empty, MUTED } from "../studio/parts";
import { call, type Section } from "./api";

type Figures = { questionId: string; kind: string; prompt: string; answerCount: number; facility: number; discrimination: number | null; answers: { text: string; count: number; isRight: boolean }[] };
type Found = { attemptCount: number; mean: number | null; median: number | null; reliability: number | null; bands: number[]; questions: Figures[] };

export function Analysis({ courseId, activities }: Section) {
  const quizzes = activities.filter(({ kind }) => kind === "QUIZ");
  const [blockId, setBlockId] = useState((quizzes.find((each) => each.isGraded) ?? quizzes[0])?.blockId ?? "");
  const fetched = useFetched(() => call<Found>("QuizAnalysis", { courseId, blockId }), [blockId]);
  return (
    <>
      <Select label={translate("studio.add.QUIZ")} isQuiet className="sm:max-w-md" value={blockId} onChange={setBlockId} options={quizzes.map((each) => [each.blockId, each.title])} />
      <Awaited fetched={fetched}>
        {(found) =>
          !found.attemptCount ? (
            <Empty icon={ChartColumn} title={translate("analysis.emptyTitle")} hint={translate("analysis.emptyHint")} />
          ) : (
            <>
              <dl className="grid grid-cols-2 gap-2 sm:grid-cols-4">
                <Figure name={translate("analysis.attempts")} value={formatNumber(found.attemptCount)} />
                <Figure name={translate("analysis.mean")} value={formatPercent(found.mean)} />
                <Figure name={translate("analysis.median")} value={formatPercent(found.median)} />
                <Figure name={translate("analysis.reliability")} value={found.reliability === null ? "—" : formatNumber(found.reliability)} />
              </dl>
              <div className="grid items-start gap-2 md:grid-cols-2">
                <Chart title={translate("analysis.bands")} isUpright bars={found.bands.map((value, at) => ({ label: `${10 * at}+`, value }))} />
                <Chart title={translate("analysis.facilities")} isUpright bars={found.questions.map((each, at) => ({ label: `${at + 1}`, value: Math.round(100 * each.facility) }))} />
              </div>
              <ol className={`${CARD} divide-y divide-(--gray-4)`}>{found.questions.map((each, at) => <Question key={each.questionId} figures={each} number={at + 1} />)}</ol>
              <p className={MUTED}>{translate("analysis.how")}</p>
            </>
          )
        }
      </Awaited>
    </>
  );
}

function Figure({ name, value }: { name: string; value: string }) {
  return (
    <div className={`${CARD} p-3`}>
      <dt className="text-xs text-(--gray-11)">{name}</dt>
      <dd className="text-2xl font-semibold tracking-tight tabular-nums">{value}</dd>
    </div>
  );
}

function Chart(props: Parameters<typeof BarChart>[0]) {
  return (
    <figure className={`${CARD} min-w-0 p-3`}>
      <figcaption className="mb-2 text-sm font-medium">{props.title}</figcaption>
      <BarChart {...props} />
    </figure>
  );
}

function Question({ figures, number }: { figures: Figures; number: number }) {
  const { prompt, kind, facility, discrimination, answers, answerCount } = figures;
  const facts = [
    translate(`item.kind.${kind}`),
    translate("analysis.facility", { percent: formatPercent(100 * facility) }),
    discrimination !== null && translate("analysis.discrimination", { value: formatNumber(discrimination) }),
  ];
  return (
    <li className="flex flex-col gap-2 p-3 text-sm">
      <p className="line-clamp-3 font-medium wrap-anywhere">{number}. <Brief prompt={prompt} /></p>
      <p className="text-xs text-(--gray-11)">
        {facts.filter(Boolean).join(" · ")} {discrimination !== null && discrimination < 0 && <Badge color="amber">{translate("analysis.suspect")}</Badge>}
      </p>
      {answers.map(({ text, count, isRight }, at) => (
        <div key={at} className="relative flex justify-between gap-3 overflow-hidden rounded-md bg-(--gray-a2) px-2 py-1">
          <span style={{ width: `${(100 * count) / answerCount}%` }} className={`absolute inset-y-0 left-0 ${isRight ? "bg-(--green-a5)" : "bg-(--gray-a4)"}`} />
          <span className="relative min-w-0 truncate">{isRight && <span role="img" aria-label={translate("item.right")}>✓ </span>}{bare(text)}</span>
          <span className="relative tabular-nums">{count}</span>
        </div>
      ))}
    </li>
  );
}
