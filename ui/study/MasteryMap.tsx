import { Button } from "@radix-ui/themes";
import { BookOpen, CalendarPlus, Play } from "lucide-react";
import { useState } from "react";

import { translate } from "../browser/i18n";
import { useFetched } from "../items/api";
import { Awaited } from "../items/Awaited";
import { CARD, MUTED } from "../studio/parts";
import { call, mutate, type Place, useAction, useShown } from "./api";
import { Failure, FromWhich } from "./parts";
import { PlanForm } from "./PlanForm";
import type { Profile } from "./profile";

type Topic = { key: string; title: string; editionId: string; startOffset: number; wordCount: number; level: keyof typeof LOOKS; origins: string[]; material: { id: string; title: string } };

const LOOKS = { NEW: "border-(--gray-6) bg-(--gray-2) border-dashed", LEARNING: "border-(--amber-7) bg-(--amber-3)", FAMILIAR: "border-(--blue-7) bg-(--blue-3)", MASTERED: "border-(--green-8) bg-(--green-5)" };

/** Each topic is a tile, as large as it is long. */
export function MasteryMap({ corpusId, materials, onCite, profile }: Place & { profile: Profile }) {
  const [fetched, [address, show], { isBusy, error, act }] = [useFetched(() => call<Topic[]>("MyMastery", { corpusId }), [corpusId]), useShown(), useAction()];
  const [[materialId, setMaterialId], [chosenKey, setChosenKey], [isPlanning, setPlanning]] = [useState<string>(), useState(address.get("topic")), useState(false)];
  const begin = (more: object) => act(() => mutate("StartRound", { corpusId, ...more }).then(({ id }) => show({ round: id })));
  const particulars = ({ key, level, origins, editionId, startOffset }: Topic) => (
    <div className="flex basis-full flex-wrap items-center gap-2 rounded-lg bg-(--gray-a2) p-2.5">
      <span className={`${MUTED} flex-1 basis-40`}>{origins.length ? translate("study.restsOn", { level: translate(`study.level.${level}`), origins: origins.map((each) => translate(`study.origin.${each}`)).join(", ") }) : translate("study.untried")}</span>
      <Button variant="soft" color="gray" onClick={() => onCite(editionId, startOffset, startOffset + 1)}><BookOpen size={14} /> {translate("study.read")}</Button>
      <Button variant="soft" disabled={isBusy} onClick={() => begin({ topicKey: key })}><Play size={14} /> {translate("study.practiseTopic")}</Button>
    </div>
  );
  return (
    <>
      <section className={`${CARD} flex flex-wrap items-end gap-3 p-4`}>
        <div className="min-w-0 flex-2 basis-56">
          <h2 className="font-semibold tracking-tight">{translate("study.roundTitle")}</h2>
          <p className={MUTED}>{translate("study.roundHint")}</p>
        </div>
        <FromWhich materials={materials} value={materialId} onChange={setMaterialId} />
        <Button size="3" loading={isBusy} onClick={() => begin({ materialId })}><Play size={16} /> {translate("study.begin")}</Button>
      </section>
      <Failure error={error} />
      <header className="flex flex-wrap items-center justify-between gap-2 pt-2">
        <h2 className="font-semibold tracking-tight">{translate("study.mapTitle")}</h2>
        <Button variant="soft" color="gray" onClick={() => setPlanning(true)}><CalendarPlus size={14} /> {translate("plan.new")}</Button>
      </header>
      <Awaited fetched={fetched}>
        {(topics) =>
          [...new Map(topics.map(({ material }) => [material.id, material.title]))].map(([id, title]) => (
            <section key={id} aria-label={title} className="flex flex-col gap-1.5">
              <h3 className="truncate text-xs font-medium text-(--gray-11)">{title}</h3>
              <div className="flex flex-wrap gap-1.5">
                {topics.filter(({ material }) => material.id === id).map((each) => (
                  <button key={each.key} type="button" aria-pressed={each.key === chosenKey} onClick={() => setChosenKey(each.key === chosenKey ? null : each.key)} style={{ flex: `${each.wordCount} 1 ${Math.min(100 + 3 * Math.sqrt(each.wordCount), 260)}px` }} className={`flex min-h-18 min-w-0 cursor-pointer flex-col justify-between gap-1 rounded-lg border p-2.5 text-left aria-pressed:ring-2 aria-pressed:ring-(--accent-9) ${LOOKS[each.level]}`}>
                    <span className="line-clamp-2 text-sm leading-tight font-medium wrap-anywhere">{each.title}</span>
                    <span className="text-xs text-(--gray-11)">{translate(`study.level.${each.level}`)}</span>
                  </button>
                ))}
              </div>
              {topics.filter(({ key, material }) => key === chosenKey && material.id === id).map((each) => <div key={each.key} className="sticky bottom-2 flex rounded-lg border border-(--gray-5) bg-(--color-panel-solid) shadow-sm">{particulars(each)}</div>)}
            </section>
          ))
        }
      </Awaited>
      {isPlanning && <PlanForm corpusId={corpusId} profile={profile} onClose={() => setPlanning(false)} />}
    </>
  );
}
