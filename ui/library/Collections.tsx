import { Folder, FolderPlus, LibraryBig } from "lucide-react";
import { useState } from "react";
import { useNavigate } from "react-router";

import { translate } from "../browser/i18n";
import { complain } from "../studio/api";
import { Select, TextInput } from "../studio/fields";
import { FormDialog } from "../studio/FormDialog";
import { Menu, Tool } from "../studio/parts";
import { call, type Collection, collectionChoices, mutate, pathOf, type Shelves, useHomes } from "./api";

type Props = { libraryId: string; shelves: Shelves; value?: string; canEdit: boolean; onChoose: (id?: string) => void; onChanged: () => Promise<unknown> };

/** A tree where there is room for one, and otherwise a list to choose from. */
export function Collections({ libraryId, shelves: { collections, paperCount }, value, canEdit, onChoose, onChanged }: Props) {
  const [[edited, edit], navigate] = [useState<{ id?: string; title: string; parentId: string | null }>(), useNavigate()];
  const [schools, current] = [useHomes()?.filter(({ viewerRole }) => viewerRole !== "STUDENT") ?? [], collections.find(({ id }) => id === value)];
  const save = ({ id, title, parentId }: NonNullable<typeof edited>) => (id ? mutate("UpdateCollection", { collectionId: id, title, parentId }) : mutate("CreateCollection", { libraryId, title, parentId })).then(onChanged);
  function menuOf({ id, title, parentId }: Collection) {
    const remove = () => confirm(translate("collections.confirmDelete", { title })) && call("DeleteCollection", { id }).then(() => (onChoose(), onChanged()), complain);
    const choices = [
      { label: translate("collections.ask"), run: () => navigate(`/libraries/${libraryId}/ask?collection=${id}`) },
      ...schools.map((school) => ({ label: translate("collections.seed", { name: school.name }), run: () => mutate("SeedCourse", { collectionId: id, organizationId: school.id }).then((course) => navigate(`/courses/${course.id}`), complain) })),
      { label: translate("collections.edit"), isDisabled: !canEdit, run: () => edit({ id, title, parentId }) },
      { label: translate("common.delete"), isDisabled: !canEdit, isDanger: true, run: remove },
    ];
    return <Menu label={`${translate("common.more")}: ${title}`} choices={choices} />;
  }
  function row(id: string | undefined, title: string, count: number, depth: number) {
    const Icon = id ? Folder : LibraryBig;
    return (
      <li key={id ?? ""} className={`flex items-center rounded-lg ${id === value ? "bg-(--accent-a3)" : "hover:bg-(--gray-a3)"}`}>
        <button type="button" aria-current={id === value} title={title} onClick={() => onChoose(id)} style={{ paddingLeft: `${0.5 + 0.75 * depth}rem` }} className="flex min-h-9 min-w-0 flex-1 cursor-pointer items-center gap-2 pr-2 text-left text-sm">
          <Icon size={15} className="shrink-0 text-(--gray-11)" /><span className="flex-1 truncate">{title}</span><span className="text-xs text-(--gray-11) tabular-nums">{count || ""}</span>
        </button>
        {current && id === value && menuOf(current)}
      </li>
    );
  }
  const [all, heading] = [translate("collections.all"), translate("collections.title")];
  const adder = canEdit && <Tool icon={FolderPlus} label={translate("collections.new")} onClick={() => edit({ title: "", parentId: value ?? null })} />;
  return (
    <nav aria-label={heading} className="shrink-0 @3xl:w-52">
      <div className="@max-3xl:hidden">
        <div className="flex min-h-9 items-center justify-between pl-2 text-xs font-medium text-(--gray-11)">{heading}{adder}</div>
        <ul>{row(undefined, all, paperCount, 0)}{collections.map((each) => row(each.id, each.title, each.paperCount, pathOf(collections, each.parentId).length))}</ul>
      </div>
      <div className="flex items-center gap-1 @3xl:hidden">
        <Select label={translate("collections.one")} isQuiet className="flex-1" value={value ?? ""} options={[["", all], ...collectionChoices(collections)]} onChange={(id) => onChoose(id || undefined)} />
        {current && menuOf(current)}{adder}
      </div>
      {edited && (
        <FormDialog title={translate(edited.id ? "collections.edit" : "collections.new")} width={440} onSave={() => save(edited)} onClose={() => edit(undefined)}>
          <TextInput label={translate("studio.title")} limit={200} value={edited.title} onChange={(title) => edit({ ...edited, title })} />
          {collections.length > 0 && <Select label={translate("collections.inside")} value={edited.parentId ?? ""} options={[["", "—"], ...collectionChoices(collections).filter(([id]) => id !== edited.id)]} onChange={(id) => edit({ ...edited, parentId: id || null })} />}
        </FormDialog>
      )}
    </nav>
  );
}
