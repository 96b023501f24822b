import { Button } from "@radix-ui/themes";
import { LibraryBig, Plus, X } from "lucide-react";
import { useState } from "react";
import { useNavigate } from "react-router";

import { translate } from "../browser/i18n";
import { type Page, usePages } from "../items/api";
import { Awaited } from "../items/Awaited";
import { complain } from "../studio/api";
import { ROW, Select, TextInput } from "../studio/fields";
import { FormDialog } from "../studio/FormDialog";
import { type Choice, Empty, Menu, MUTED, Tool } from "../studio/parts";
import { useAction } from "../study/api";
import { Entry, Failure, More, Scrolling, TITLE } from "../study/parts";
import { call, mutate, useHomes } from "./api";

type Member = { name: string; signInName: string; role: string; isOwner: boolean; isViewer: boolean };
type Library = { id: string; title: string; organizationId: string | null; paperCount: number; pendingProposalCount: number; members: Member[] };

export function LibrariesPage() {
  const [pages, homes, navigate] = [usePages((after) => call<Page<Library>>("MyLibraries", { after }), []), useHomes(), useNavigate()];
  const [[named, setNamed], [sharedId, setSharedId]] = [useState<{ id?: string; title: string; home?: string }>(), useState<string>()];
  const adder = <Button disabled={!homes} onClick={() => setNamed({ title: "", home: homes![0]?.id })}><Plus size={14} /> {translate("libraries.new")}</Button>;
  const save = ({ id, title, home }: NonNullable<typeof named>) => (id ? mutate("RenameLibrary", { libraryId: id, title }).then(pages.reload) : mutate("CreateLibrary", { title, organizationId: home || null }).then((made) => navigate(`/libraries/${made.id}`)));
  function choices(library: Library): Choice[] {
    const [{ id, title }, me] = [library, library.members.find(({ isViewer }) => isViewer)!];
    const rename = { label: translate("common.rename"), isDisabled: me.role !== "AUTHOR", run: () => setNamed({ id, title }) };
    if (!me.isOwner) return [rename, { label: translate("libraries.leave"), isDanger: true, run: () => mutate("ShareLibrary", { libraryId: id, person: me.signInName, role: null }).then(pages.reload, complain) }];
    const remove = () => confirm(translate("libraries.confirmDelete", { title })) && call("DeleteLibrary", { id }).then(pages.reload, complain);
    return [{ label: translate("libraries.share"), isDisabled: !library.organizationId, run: () => setSharedId(id) }, rename, { label: translate("common.delete"), isDanger: true, run: remove }];
  }
  const about = ({ paperCount, members, pendingProposalCount }: Library) => [translate("papers.count", { count: paperCount }), members.length > 1 ? translate("libraries.shared") : translate("libraries.private"), pendingProposalCount && translate("libraries.waiting", { number: pendingProposalCount })].filter(Boolean).join(" · ");
  const shared = pages.value?.rows.find(({ id }) => id === sharedId);
  return (
    <Scrolling>
      <header className="flex flex-wrap items-start justify-between gap-3">
        <div><h1 className={TITLE}>{translate("libraries.title")}</h1><p className={MUTED}>{translate("libraries.hint")}</p></div>
        {!!pages.value?.rows.length && adder}
      </header>
      <Awaited fetched={pages}>
        {({ rows }) => rows.length ? rows.map((each) => (
          <div key={each.id} className="flex items-center gap-1">
            <Entry icon={LibraryBig} title={each.title} about={about(each)} onClick={() => navigate(`/libraries/${each.id}`)} />
            <Menu label={`${translate("common.more")}: ${each.title}`} choices={choices(each)} />
          </div>
        )) : <Empty icon={LibraryBig} title={translate("libraries.emptyTitle")} hint={translate("libraries.emptyHint")}>{adder}</Empty>}
      </Awaited>
      <More pages={pages} />
      {named && (
        <FormDialog title={translate(named.id ? "common.rename" : "libraries.new")} width={440} action={named.id ? undefined : translate("common.create")} onSave={() => save(named)} onClose={() => setNamed(undefined)}>
          <TextInput label={translate("studio.title")} limit={200} value={named.title} onChange={(title) => setNamed({ ...named, title })} />
          {!named.id && !!homes?.length && <Select label={translate("libraries.home")} value={named.home ?? ""} options={[...homes.map(({ id, name }) => [id, name]), ["", translate("libraries.noHome")]]} onChange={(home) => setNamed({ ...named, home })} />}
        </FormDialog>
      )}
      {shared && <Sharing library={shared} onChanged={pages.reload} onClose={() => setSharedId(undefined)} />}
    </Scrolling>
  );
}

function Sharing({ library, onChanged, onClose }: { library: Library; onChanged: () => Promise<void>; onClose: () => void }) {
  const [[person, setPerson], [role, setRole], { act, error, isBusy }] = [useState(""), useState("AUTHOR"), useAction()];
  const share = (who: string, as: string | null) => act(() => mutate("ShareLibrary", { libraryId: library.id, person: who, role: as }).then(onChanged).then(() => setPerson("")));
  const roles = [["AUTHOR", translate("libraries.canEdit")], ["READER", translate("libraries.canRead")]];
  return (
    <FormDialog title={`${translate("libraries.share")}: ${library.title}`} width={520} onClose={onClose}>
      <div className={ROW} onKeyDown={({ key, target }) => key === "Enter" && target instanceof HTMLInputElement && share(person, role)}>
        <TextInput label={translate("libraries.person")} className="flex-1 basis-48" value={person} onChange={setPerson} />
        <Select label={translate("libraries.access")} value={role} options={roles} onChange={setRole} />
        <Button type="button" loading={isBusy} disabled={!person.trim()} onClick={() => share(person, role)}>{translate("libraries.share")}</Button>
      </div>
      <Failure error={error} />
      <ul className="flex flex-col gap-2">
        {library.members.map((each) => (
          <li key={each.signInName} className="flex items-center gap-2 text-sm">
            <span className="min-w-0 flex-1"><span className="block truncate font-medium">{each.name}</span><span className="block truncate text-xs text-(--gray-11)">{each.signInName}</span></span>
            {each.isOwner ? <span className={MUTED}>{translate("libraries.owner")}</span> : <><Select label={`${translate("libraries.access")}: ${each.name}`} isQuiet value={each.role} options={roles} onChange={(as) => share(each.signInName, as)} /><Tool icon={X} label={`${translate("common.remove")}: ${each.name}`} onClick={() => share(each.signInName, null)} /></>}
          </li>
        ))}
      </ul>
    </FormDialog>
  );
}
