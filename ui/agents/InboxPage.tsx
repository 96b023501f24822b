import { Badge, Button } from "@radix-ui/themes";
import { Inbox } from "lucide-react";
import { useState } from "react";
import { Link } from "react-router";

import { translate } from "../browser/i18n";
import { type Page, usePages } from "../items/api";
import { Awaited } from "../items/Awaited";
import { byline, type Opened, pathOf, useChanges, useShelves, type Work } from "../library/api";
import type { Design } from "../projects/api";
import { DesignFacts } from "../projects/Experiments";
import { complain } from "../studio/api";
import { Check, TextInput } from "../studio/fields";
import { Switcher } from "../studio/FormDialog";
import { CARD, Empty } from "../studio/parts";
import { More, Scrolling } from "../study/parts";
import { call, mutate } from "./api";
import { WorkTitle } from "./Report";

type Proposal = { id: string; tasks: string[]; reason: string; quote: string; collectionId: string | null; projectId: string | null; paperId: string | null; decision: string; decider: string | null; remark: string | null; work: Work; design: Design | null; origin: { id: string; workflow: string; topic: string } };

const AT_ONCE = 100;

export function InboxPage({ courseId, canEdit }: Opened) {
  const [decision, setDecision] = useState("PENDING");
  return (
    <Scrolling>
      <Switcher value={decision} onChange={setDecision} options={["PENDING", "APPROVED", "REJECTED"].map((each) => [each, translate(`inbox.decisions.${each}`)])} />
      <Proposals key={decision} libraryId={courseId} decision={decision} canEdit={canEdit} />
    </Scrolling>
  );
}

/** Those with one decision, or all of one run's. */
export function Proposals({ libraryId, decision, runId, canEdit }: { libraryId: string; decision?: string; runId?: string; canEdit: boolean }) {
  const pages = usePages((after) => call<{ proposals: Page<Proposal> }>("LibraryProposals", { id: libraryId, decision, runId, after }).then(({ proposals }) => proposals), [libraryId]);
  const [shelves, [ticked, tick], [remark, setRemark]] = [useShelves(libraryId).value, useState<string[]>([]), useState("")];
  useChanges(libraryId, pages.reload);
  const waiting = pages.value?.rows.filter((each) => each.decision === "PENDING").map(({ id }) => id) ?? [];
  const chosen = ticked.filter((id) => waiting.includes(id));
  const decide = (proposalIds: string[], as: string, why = "") => mutate("DecideProposals", { proposalIds, decision: as, remark: why }).then(() => (setRemark(""), pages.reload()), complain);
  const [approve, reject] = [translate("inbox.approve"), translate("inbox.reject")];
  function card(each: Proposal) {
    const title = each.design?.title ?? each.work.title;
    const target = pathOf(shelves?.collections ?? [], each.collectionId).join(" / ") || shelves?.projects.find(({ id }) => id === each.projectId)?.title || translate("libraries.wholeLibrary");
    const source = <><WorkTitle {...each} libraryId={libraryId} /><span className="block text-xs text-(--gray-11)">{byline(each.work)}</span></>;
    return (
      <article key={each.id} aria-label={title} className={`${CARD} flex gap-3 p-4 text-sm`}>
        {canEdit && each.decision === "PENDING" && waiting.length > 1 && <label className="-m-3 grid h-11 w-10 shrink-0 cursor-pointer place-items-center"><input type="checkbox" aria-label={title} checked={chosen.includes(each.id)} onChange={({ target }) => tick(target.checked ? [...chosen, each.id] : chosen.filter((id) => id !== each.id))} className="size-4 accent-(--accent-9)" /></label>}
        <div className="flex min-w-0 flex-1 flex-col gap-2">
          {each.design ? <><h4 className="font-semibold wrap-anywhere">{title}</h4><DesignFacts design={each.design} /><ul aria-label={translate("projects.tasks")} className="list-disc pl-5 wrap-anywhere">{each.tasks.map((task) => <li key={task}>{task}</li>)}</ul></> : <><div>{source}</div><p className="wrap-anywhere">{each.reason}</p></>}
          {each.quote && <blockquote className="border-l-2 border-(--amber-8) pl-3 wrap-anywhere"><p className="text-(--gray-11)">{each.quote}</p>{each.design && source}</blockquote>}
          <div className="flex flex-wrap items-center justify-end gap-2">
            <p className="min-w-0 flex-1 basis-48 text-xs text-(--gray-11) wrap-anywhere">
              {translate("inbox.for", { target })}
              {!runId && <> · <Link to={`/libraries/${libraryId}/agents?run=${each.origin.id}`} className="text-(--accent-11) underline">{translate(`agents.names.${each.origin.workflow}`)}: {each.origin.topic.slice(0, 60)}</Link></>}
              {[each.decision !== "PENDING" && each.decider, each.remark].filter(Boolean).map((text) => ` · ${text}`)}
            </p>
            {each.decision !== "PENDING" && <Badge color={each.decision === "APPROVED" ? "green" : "gray"}>{translate(`inbox.decisions.${each.decision}`)}</Badge>}
            {canEdit && each.decision === "REJECTED" && <Button variant="soft" color="gray" onClick={() => decide([each.id], "PENDING")}>{translate("studio.undo")}</Button>}
            {canEdit && each.decision === "PENDING" && <><Button variant="soft" color="gray" onClick={() => decide([each.id], "REJECTED")}>{reject}</Button><Button onClick={() => decide([each.id], "APPROVED")}>{approve}</Button></>}
          </div>
        </div>
      </article>
    );
  }
  return (
    <Awaited fetched={pages}>
      {({ rows }) => rows.length ? (
        <section aria-label={translate("libraries.inbox")} className="flex flex-col gap-2">
          {runId && <h3 className="font-semibold">{translate("libraries.inbox")}</h3>}
          {canEdit && waiting.length > 1 && (
            <div className="sticky top-0 z-1 flex flex-wrap items-center gap-2 rounded-xl bg-(--gray-2) px-4 py-1.5">
              <Check label={chosen.length ? translate("papers.chosen", { number: chosen.length }) : translate("papers.chooseAll")} value={chosen.length >= Math.min(waiting.length, AT_ONCE)} onChange={(isOn) => tick(isOn ? waiting.slice(0, AT_ONCE) : [])} />
              {chosen.length > 0 && <><TextInput label={translate("inbox.why")} isQuiet limit={500} className="flex-1 basis-40" value={remark} onChange={setRemark} /><Button variant="soft" color="gray" onClick={() => decide(chosen, "REJECTED", remark)}>{translate("inbox.rejectChosen")}</Button><Button onClick={() => decide(chosen, "APPROVED", remark)}>{translate("inbox.approveChosen")}</Button></>}
            </div>
          )}
          {rows.map(card)}
          <More pages={pages} />
        </section>
      ) : !runId && <Empty icon={Inbox} title={translate("inbox.noneTitle")} hint={translate("inbox.noneHint")} />}
    </Awaited>
  );
}
