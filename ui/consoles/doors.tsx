// For people who are not signed in.
import { Button } from "@radix-ui/themes";
import { useState } from "react";
import { useSearchParams } from "react-router";

import { translate } from "../browser/i18n";
import { Awaited } from "../items/Awaited";
import { complain } from "../studio/api";
import { Select } from "../studio/fields";
import { MUTED } from "../studio/parts";
import { mutate, useAnswer, useOwnId } from "./api";
import { Line, Listing, Soft } from "./parts";

type Choice = { id: string; title: string; kind: string | null };

export function SignInChoices() {
  const next = encodeURIComponent(useSearchParams()[0].get("next") ?? "/");
  return useAnswer<{ id: string; name: string }[]>("SignInChoices").value?.map(({ id, name }) => (
    <Button key={id} asChild size="3" variant="outline" color="gray"><a href={`/sso/${id}/start?next=${next}`}><span className="truncate">{translate("sso.with", { name })}</span></a></Button>
  ));
}

export function ContentChooser() {
  const [ticket, [chosen, choose]] = [useOwnId(), useState<string>()];
  return (
    <Awaited fetched={useAnswer<Choice[]>("LtiCourses", { ticket })}>
      {(courses) => !courses.length ? <p className={MUTED}>{translate("lti.noCourses")}</p> : (
        <>
          <Select label={translate("console.course")} value={chosen ?? courses[0]!.id} options={courses.map(({ id, title }) => [id, title])} onChange={choose} />
          <Contents key={chosen} ticket={ticket} courseId={chosen ?? courses[0]!.id} />
        </>
      )}
    </Awaited>
  );
}

function Contents({ ticket, courseId }: { ticket: string; courseId: string }) {
  async function send(choiceId: string) {
    const { returnUrl, jwt } = await mutate<{ returnUrl: string; jwt: string }>("ChooseLtiContent", { ticket, courseId, choiceId });
    const form = Object.assign(document.createElement("form"), { method: "post", action: returnUrl });
    form.append(Object.assign(document.createElement("input"), { type: "hidden", name: "JWT", value: jwt }));
    document.body.appendChild(form).submit();
  }
  const select = translate("lti.select");
  return (
    <Listing of={useAnswer<Choice[]>("LtiChoices", { ticket, id: courseId })} empty={translate("console.noneYet")}>
      {({ id, title, kind }) => <Line key={id} title={title} detail={kind ? translate(`studio.add.${kind}`) : translate("lesson.title")}><Soft aria-label={`${select}: ${title}`} onClick={() => send(id).catch(complain)}>{select}</Soft></Line>}
    </Listing>
  );
}
