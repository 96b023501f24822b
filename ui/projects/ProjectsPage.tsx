import { Button } from "@radix-ui/themes";
import { Bot, FlaskConical, Plus } from "lucide-react";
import { useState } from "react";
import { useNavigate } from "react-router";

import { formatDate, translate } from "../browser/i18n";
import { type Page, useFetched, usePages } from "../items/api";
import { Awaited } from "../items/Awaited";
import type { Opened } from "../library/api";
import { Notes } from "../library/Notes";
import { complain } from "../studio/api";
import { TextBox, TextInput } from "../studio/fields";
import { FormDialog } from "../studio/FormDialog";
import { Empty, Menu, MUTED } from "../studio/parts";
import { useShown } from "../study/api";
import { Entry, More, Return, Scrolling, TITLE } from "../study/parts";
import { call, mutate, type Project } from "./api";
import { Experiments } from "./Experiments";
import { Linked, Tasks } from "./lists";

type Named = { title: string; description: string };

export function ProjectsPage(opened: Opened) {
  const id = useShown()[0].get("project");
  return <Scrolling>{id ? <ProjectView key={id} id={id} {...opened} /> : <Listing {...opened} />}</Scrolling>;
}

function Listing({ courseId: libraryId, canEdit }: Opened) {
  const pages = usePages((after) => call<{ projects: Page<Project & { createdAt: string }> }>("LibraryProjects", { id: libraryId, after }).then(({ projects }) => projects), [libraryId]);
  const [[, show], [isAdding, setAdding]] = [useShown(), useState(false)];
  const adder = canEdit && <Button onClick={() => setAdding(true)}><Plus size={14} /> {translate("projects.new")}</Button>;
  return (
    <>
      <Awaited fetched={pages}>
        {({ rows }) => rows.length ? (
          <>
            <header className="flex items-center justify-between"><h2 className={TITLE}>{translate("libraries.projects")}</h2>{adder}</header>
            {rows.map((each) => <Entry key={each.id} icon={FlaskConical} title={each.title} about={each.description.slice(0, 140) || formatDate(each.createdAt)} onClick={() => show({ project: each.id })} />)}
          </>
        ) : <Empty icon={FlaskConical} title={translate("projects.emptyTitle")} hint={translate("projects.emptyHint")}>{adder}</Empty>}
      </Awaited>
      <More pages={pages} />
      {isAdding && <Naming heading={translate("projects.new")} first={{ title: "", description: "" }} onSave={(own) => mutate("CreateProject", { libraryId, ...own }).then((made) => show({ project: made.id }))} onClose={() => setAdding(false)} />}
    </>
  );
}

function ProjectView({ id, courseId: libraryId, canEdit, onCite }: Opened & { id: string }) {
  const [fetched, [, show], [isEditing, setEditing], navigate] = [useFetched(() => call<Project>("OneProject", { id }), [id]), useShown(), useState(false), useNavigate()];
  const agents = ["EXPERIMENT_DESIGN", "GAP_ANALYSIS"].map((each) => ({ label: translate(`agents.names.${each}`), run: () => navigate(`/libraries/${libraryId}/agents?start=${each}&project=${id}`) }));
  const remove = (title: string) => confirm(translate("projects.confirmDelete", { title })) && call("DeleteProject", { id }).then(() => show({}, true), complain);
  return (
    <>
      <Return onClick={() => show({})}>{translate("libraries.projects")}</Return>
      <Awaited fetched={fetched}>
        {({ title, description, experiments, tasks }) => (
          <>
            <header className="flex flex-wrap items-start gap-2">
              <div className="min-w-0 flex-1 basis-56"><h2 className={TITLE}>{title}</h2><p className={`${MUTED} whitespace-pre-line wrap-anywhere`}>{description}</p></div>
              {canEdit && <Menu label={translate("projects.askAgent")} choices={agents}><Button variant="soft"><Bot size={14} /> {translate("projects.askAgent")}</Button></Menu>}
              {canEdit && <Menu label={translate("common.more")} choices={[{ label: translate("common.edit"), run: () => setEditing(true) }, { label: translate("common.delete"), isDanger: true, run: () => remove(title) }]} />}
            </header>
            <Experiments libraryId={libraryId} projectId={id} experiments={experiments} canEdit={canEdit} onChanged={fetched.reload} />
            <Tasks projectId={id} tasks={tasks} canEdit={canEdit} onChanged={fetched.reload} />
            <Linked libraryId={libraryId} projectId={id} canEdit={canEdit} />
            <Notes of="Project" id={id} canEdit={canEdit} onCite={onCite} />
            {isEditing && <Naming heading={translate("common.edit")} first={{ title, description }} onSave={(own) => mutate("UpdateProject", { projectId: id, ...own }).then(fetched.reload)} onClose={() => setEditing(false)} />}
          </>
        )}
      </Awaited>
    </>
  );
}

function Naming({ heading, first, onSave, onClose }: { heading: string; first: Named; onSave: (own: Named) => Promise<unknown>; onClose: () => void }) {
  const [own, setOwn] = useState(first);
  return (
    <FormDialog title={heading} width={520} onSave={() => onSave(own)} onClose={onClose}>
      <TextInput label={translate("studio.title")} limit={200} value={own.title} onChange={(title) => setOwn({ ...own, title })} />
      <TextBox label={translate("projects.description")} hint={translate("projects.descriptionHint")} limit={5000} box="min-h-20" value={own.description} onChange={(description) => setOwn({ ...own, description })} />
    </FormDialog>
  );
}
