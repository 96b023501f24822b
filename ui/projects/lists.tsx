import { Button } from "@radix-ui/themes";
import { Plus, X } from "lucide-react";
import { type FormEvent, useState } from "react";
import { Link } from "react-router";

import { formatDay, translate } from "../browser/i18n";
import { type Page, useFetched, usePages } from "../items/api";
import { Awaited } from "../items/Awaited";
import { byline, type Listed, nodesOf } from "../library/api";
import { complain } from "../studio/api";
import { ROW, TextInput } from "../studio/fields";
import { MUTED, Tool } from "../studio/parts";
import { More } from "../study/parts";
import { call, mutate, type Task } from "./api";

export const SECTION = "mt-2 flex flex-col gap-2";

export function Tasks({ projectId, tasks, canEdit, onChanged }: { projectId: string; tasks: Task[]; canEdit: boolean; onChanged: () => unknown }) {
  const [[title, setTitle], [due, setDue], heading] = [useState(""), useState(""), translate("projects.tasks")];
  const add = (event: FormEvent) => (event.preventDefault(), mutate("AddProjectTask", { projectId, title, due: due || null }).then(() => (setTitle(""), setDue(""), onChanged()), complain));
  return (
    <section aria-label={heading} className={SECTION}>
      <h3 className="font-semibold">{heading}</h3>
      <ul>
        {tasks.map(({ id, ...task }) => (
          <li key={id} className="flex items-center gap-1">
            <label className="flex min-h-11 min-w-0 flex-1 cursor-pointer items-center gap-3 text-sm">
              <input type="checkbox" key={String(task.isDone)} defaultChecked={task.isDone} disabled={!canEdit} onChange={({ target }) => mutate("UpdateProjectTask", { taskId: id, ...task, isDone: target.checked }).then(onChanged, (error) => ((target.checked = task.isDone), complain(error)))} className="size-4.5 shrink-0 accent-(--accent-9)" />
              <span className={`wrap-anywhere ${task.isDone ? "text-(--gray-11) line-through" : ""}`}>{task.title}{task.due && <span className="block text-xs text-(--gray-11)">{formatDay(task.due)}</span>}</span>
            </label>
            {canEdit && <Tool icon={X} label={`${translate("common.remove")}: ${task.title}`} onClick={() => call("DeleteProjectTask", { id }).then(onChanged, complain)} />}
          </li>
        ))}
      </ul>
      {canEdit ? (
        <form onSubmit={add} className={`${ROW} items-center!`}>
          <TextInput label={translate("projects.newTask")} isQuiet className="flex-1 basis-48" value={title} onChange={setTitle} />
          <TextInput type="date" label={translate("projects.due")} isQuiet value={due} onChange={setDue} />
          <Button type="submit" variant="soft" color="gray" disabled={!title.trim()}><Plus size={14} /> {translate("importing.go")}</Button>
        </form>
      ) : !tasks.length && <p className={MUTED}>{translate("margins.none")}</p>}
    </section>
  );
}

export function Linked({ libraryId, projectId, canEdit }: { libraryId: string; projectId: string; canEdit: boolean }) {
  const ask = (filter: object, after: string | null = null) => call<{ papers: Page<Listed> }>("LibraryPapers", { id: libraryId, filter, after }).then(({ papers }) => papers);
  const [pages, [search, setSearch]] = [usePages((after) => ask({ projectId }, after), [projectId]), useState("")];
  const found = useFetched(async () => (search.trim() ? nodesOf(await ask({ search })).slice(0, 6) : undefined), [search], 200).value;
  const change = (id: string, wish: object) => mutate("ChangePapers", { papers: { libraryId, paperIds: [id] }, ...wish }).then(() => (setSearch(""), pages.reload()), complain);
  const row = (paper: Listed, tool: false | React.ReactElement) => (
    <li key={paper.id} className="flex items-center gap-1 py-1.5 text-sm">
      <Link to={`/libraries/${libraryId}?paper=${paper.id}`} className="min-w-0 flex-1 wrap-anywhere hover:underline"><span className="font-medium">{paper.title}</span><span className="block text-xs text-(--gray-11)">{byline(paper)}</span></Link>{tool}
    </li>
  );
  return (
    <section aria-label={translate("libraries.papers")} className={SECTION}>
      <h3 className="font-semibold">{translate("libraries.papers")}</h3>
      <Awaited fetched={pages}>{({ rows }) => <ul>{rows.map((each) => row(each, canEdit && <Tool icon={X} label={`${translate("common.remove")}: ${each.title}`} onClick={() => change(each.id, { removeFrom: projectId })} />))}</ul>}</Awaited>
      <More pages={pages} />
      {canEdit && <TextInput type="search" label={translate("projects.link")} isQuiet value={search} onChange={setSearch} />}
      {found && (found.length ? <ul className="rounded-xl bg-(--gray-a2) px-3">{found.map((each) => row(each, <Tool icon={Plus} label={`${translate("importing.go")}: ${each.title}`} onClick={() => change(each.id, { addTo: projectId })} />))}</ul> : <p className={MUTED}>{translate("papers.noneTitle")}</p>)}
    </section>
  );
}
