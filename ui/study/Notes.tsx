import { Button } from "@radix-ui/themes";
import { Clapperboard, Lightbulb, ListTree, ScrollText } from "lucide-react";
import { useState } from "react";

import { translate } from "../browser/i18n";
import { type Page, usePages } from "../items/api";
import { Awaited } from "../items/Awaited";
import { ROW, Select, TextInput } from "../studio/fields";
import { CARD, Empty } from "../studio/parts";
import { call, mutate, type Place, useAction, useShown } from "./api";
import { Entry, Failure, FromWhich, More } from "./parts";
import type { Profile } from "./profile";

type Listed = { id: string; kind: keyof typeof ICONS; title: string; level: string | null };

const ICONS = { SUMMARY: ScrollText, OUTLINE: ListTree, EXPLANATION: Lightbulb };

export const levelChoices = () => ["CHILD", "BEGINNER", "INTERMEDIATE", "ADVANCED"].map((each) => [each, translate(`notes.level.${each}`)]);
export const aboutNote = ({ kind, level }: { kind: string; level: string | null }) => [translate(`notes.kind.${kind}`), level && translate(`notes.level.${level}`)].filter(Boolean).join(" · ");

export function Notes({ corpusId, materials, profile }: Place & { profile: Profile }) {
  const [pages, [, show], { isBusy, error, act }] = [usePages((after) => call<Page<Listed>>("MyNotes", { corpusId, after }), [corpusId]), useShown(), useAction()];
  const [[materialId, setMaterialId], [concept, setConcept], [level, setLevel]] = [useState<string>(), useState(""), useState(profile.defaults.depth)];
  const make = (kind: string, more = {}) => act(() => mutate("GenerateNote", { corpusId, materialId, kind, ...more }).then(({ id }) => show({ note: id })));
  const videos = materials.filter(({ format }) => ["VIDEO", "AUDIO", "CAPTIONS"].includes(format!));
  return (
    <>
      <div className={`${CARD} flex flex-col gap-4 p-4`}>
        <div className={ROW}>
          <FromWhich materials={materials} value={materialId} onChange={setMaterialId} />
          <Button disabled={isBusy} onClick={() => make("SUMMARY")}><ScrollText size={14} /> {translate("notes.sumUp")}</Button>
          <Button disabled={isBusy} variant="soft" onClick={() => make("OUTLINE")}><ListTree size={14} /> {translate("notes.outline")}</Button>
        </div>
        <form className={ROW} onSubmit={(event) => (event.preventDefault(), concept.trim() && make("EXPLANATION", { concept, level }))}>
          <TextInput label={translate("notes.concept")} limit={200} className="flex-2 basis-48" value={concept} onChange={setConcept} />
          <Select label={translate("notes.depth")} className="flex-1 basis-32" value={level} options={levelChoices()} onChange={setLevel} />
          <Button type="submit" variant="soft" disabled={isBusy || !concept.trim()}><Lightbulb size={14} /> {translate("notes.explain")}</Button>
        </form>
      </div>
      <Failure error={error} />
      {videos.map(({ id, title }) => <Entry key={id} icon={Clapperboard} title={title} about={translate("video.about")} onClick={() => show({ video: id })} />)}
      <Awaited fetched={pages}>
        {({ rows }) =>
          rows.length || videos.length ? rows.map((each) => <Entry key={each.id} icon={ICONS[each.kind]} title={each.title} about={aboutNote(each)} onClick={() => show({ note: each.id })} />) : <Empty icon={ScrollText} title={translate("notes.emptyTitle")} hint={translate("notes.emptyHint")} />
        }
      </Awaited>
      <More pages={pages} />
    </>
  );
}
