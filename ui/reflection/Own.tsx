import { Button } from "@radix-ui/themes";
import { CircleCheck, CircleDashed, Sprout } from "lucide-react";
import { useState } from "react";
import { useNavigate } from "react-router";
import { toast } from "sonner";

import { formatDate, translate } from "../browser/i18n";
import { type Page, useFetched, usePages } from "../items/api";
import { Awaited } from "../items/Awaited";
import { complain } from "../studio/api";
import { CARD, Empty, MUTED } from "../studio/parts";
import { useAction, useShown } from "../study/api";
import { Entry, Failure, More } from "../study/parts";
import { begin, call, HEADING, type InCourse, mutate } from "./api";
import { DueReflections } from "./Due";

type Row = { id: string; occasion: string; createdAt: string; summary: { nextGoal: string } | null };

export function Own({ courseId, isStudent }: InCourse & { isStudent?: boolean }) {
  const pages = usePages((after) => call<Page<Row>>("MyReflections", { courseId, after }), [courseId]);
  const [[, show], navigate, { isBusy, error, act }] = [useShown(), useNavigate(), useAction()];
  const start = <Button size="3" loading={isBusy} onClick={() => act(() => begin(courseId).then(navigate))}>{translate("reflect.start")}</Button>;
  const hint = isStudent
    ? translate("reflect.about")
    : translate("reflect.tryHint");
  return (
    <>
      {isStudent && <DueReflections courseId={courseId} />}
      <Awaited fetched={pages}>
        {({ rows }) =>
          rows.length ? (
            <>
              <header className="flex flex-wrap items-center justify-between gap-2"><h2 className={HEADING}>{translate("reflect.own")}</h2>{start}</header>
              {rows.map(({ id, occasion, createdAt, summary }) => (
                <Entry key={id} icon={summary ? CircleCheck : CircleDashed} title={summary?.nextGoal || occasion} about={`${formatDate(createdAt)} · ${summary ? translate("reflect.finished") : translate("reflect.unfinished")}`} onClick={() => show({ session: id })} />
              ))}
            </>
          ) : (
            <Empty icon={Sprout} title={translate("reflect.none")} hint={hint}>{start}</Empty>
          )
        }
      </Awaited>
      <Failure error={error} />
      <More pages={pages} />
      {isStudent && <Consent courseId={courseId} />}
    </>
  );
}

function Consent({ courseId }: InCourse) {
  const [stored, [chosen, setChosen]] = [useFetched(() => call<string | null>("MyConsent", { courseId }), [courseId]), useState<string>()];
  function choose(consent: string) {
    setChosen(consent);
    mutate("SetConsent", { courseId, consent }).then(() => toast(translate("common.saved")), complain).then(stored.reload).then(() => setChosen(undefined));
  }
  return (
    <fieldset className={`${CARD} mt-2 flex min-w-0 flex-col gap-2 p-4`}>
      <legend className={`${HEADING} float-left`}>{translate("consent.title")}</legend>
      <p className={MUTED}>{translate("consent.hint")}</p>
      <Awaited fetched={stored}>
        {(consent) => ["NONE", "PSEUDONYMOUS", "NAMED"].map((each) => (
          <label key={each} className="flex min-h-9 cursor-pointer items-center gap-2.5 text-sm">
            <input type="radio" name="consent" checked={(chosen ?? consent ?? "NONE") === each} onChange={() => choose(each)} className="size-4 shrink-0 accent-(--accent-9)" />
            {translate(`consent.choices.${each}`)}
          </label>
        ))}
      </Awaited>
    </fieldset>
  );
}
