import { Badge, Button } from "@radix-ui/themes";
import { BookOpen, ExternalLink, FileDown, Plus, X } from "lucide-react";
import { type ReactNode, useState } from "react";

import { translate } from "../browser/i18n";
import { Transfers } from "../browser/Transfers";
import { enqueue } from "../browser/uploads";
import { useFetched } from "../items/api";
import { Awaited } from "../items/Awaited";
import { chooseFile, complain, isOver, type Run } from "../studio/api";
import { Select } from "../studio/fields";
import { FormDialog } from "../studio/FormDialog";
import { Ask, Menu, MUTED, Notice, type Question, RunProgress } from "../studio/parts";
import { Return, Scrolling, TITLE } from "../study/parts";
import { call, type Filter, type Listed, mutate, type Opened, pathOf, type Shelves, statusChoices } from "./api";
import { placesIn } from "./Bulk";
import { type Details, DetailsFields, detailsInput } from "./Details";
import { Imports } from "./Importing";
import { Notes } from "./Notes";

type Paper = Listed & Details & { tags: string[]; collectionIds: string[]; isErratum: boolean; material: { id: string; edition: { id: string } | null; run: Run | null } | null };
type Props = Omit<Opened, "courseId"> & { id: string; libraryId: string; shelves: Shelves; moment: number; onChanged: () => unknown; onBack: (filter?: Filter) => void };

const MOST_NAMES = 30;

export function PaperView({ id, libraryId, shelves, moment, canEdit, onCite, onChanged, onBack }: Props) {
  const [fetched, [edited, edit], [question, ask], [isFetching, setFetching]] = [useFetched(() => call<Paper>("OnePaper", { id }), [id, moment]), useState<Details>(), useState<Question>(), useState(false)];
  const papers = { libraryId, paperIds: [id] };
  const change = (wish: object) => void mutate("ChangePapers", { papers, ...wish }).then(onChanged, complain);
  const attach = () => chooseFile("").then((file) => file && enqueue(file, id)).then((fileId) => (fileId ? mutate("AttachPaperFile", { paperId: id, fileId }) : undefined)).then(onChanged, complain);
  const chip = (label: string, onOpen: (() => void) | undefined, wish: object) => (
    <span key={label} className="flex max-w-full items-center rounded-full bg-(--gray-a3) pl-2.5 text-xs last:pr-2.5">
      <button type="button" disabled={!onOpen} onClick={onOpen} className="min-h-7 truncate pr-1 enabled:cursor-pointer enabled:hover:underline">{label}</button>
      {canEdit ? <button type="button" aria-label={`${translate("common.remove")}: ${label}`} onClick={() => change(wish)} className="grid size-7 shrink-0 cursor-pointer place-items-center text-(--gray-11)"><X size={12} /></button> : <span className="w-1.5" />}
    </span>
  );
  const chips = (label: string, own: ReactNode[], adder: ReactNode) => (own.length > 0 || canEdit) && <div role="group" aria-label={label} className="flex flex-wrap items-center gap-1.5"><span className="w-24 text-xs font-medium text-(--gray-11)">{label}</span>{own}{canEdit && adder}</div>;
  function view(paper: Paper) {
    const [{ material }, names] = [paper, paper.authors.map(({ inverted }) => inverted).join("\n")];
    const where = [paper.container, paper.volume && paper.volume + (paper.issue ? `(${paper.issue})` : ""), paper.pages, paper.publisher, paper.year].filter(Boolean).join(" · ");
    const choices = [
      { label: translate("common.edit"), run: () => edit({ ...paper, names }) },
      { label: paper.hasFullText ? translate("papers.replaceFile") : translate("papers.attach"), run: attach },
      { label: translate("papers.removeText"), isDisabled: !material, run: () => confirm(translate("common.deleteNamed", { name: `${paper.label}.pdf` })) && call("RemovePaperText", { id: material!.id }).then(onChanged, complain) },
      { label: translate("common.delete"), isDanger: true, run: () => confirm(translate("papers.confirmDelete", { count: 1 })) && mutate("DeletePapers", papers).then(() => (onBack(), onChanged()), complain) },
    ];
    return (
      <>
        <header className="flex flex-col gap-1.5">
          <h2 dir="auto" className={TITLE}>{paper.title} {paper.isErratum && <Badge color="amber">{translate("papers.erratum")}</Badge>}</h2>
          <p className="text-sm">{paper.authors.slice(0, MOST_NAMES).map(({ name, key }, at) => <span key={at}>{at > 0 && ", "}<button type="button" onClick={() => onBack({ author: key })} className="min-h-6 cursor-pointer text-(--accent-11) hover:underline">{name}</button></span>)}{paper.authors.length > MOST_NAMES && "…"}</p>
          <p className={`${MUTED} wrap-anywhere`}>{where}</p>
        </header>
        <div className="flex flex-wrap items-center gap-2">
          {material?.edition && paper.hasFullText && <Button onClick={() => onCite(material.edition!.id, 0, 0)}><BookOpen size={14} /> {translate("papers.open")}</Button>}
          {canEdit && !paper.hasFullText && <Button variant="soft" onClick={() => mutate("FetchPaperTexts", papers).then(() => setFetching(true), complain)}><FileDown size={14} /> {translate("papers.fetchText")}</Button>}
          {paper.link && <Button asChild variant="soft" color="gray"><a href={paper.link} target="_blank" rel="noreferrer"><ExternalLink size={14} /> {paper.doi ? "DOI" : paper.arxivId ? "arXiv" : translate("papers.url")}</a></Button>}
          {canEdit && <><Select label={translate("papers.reading")} isQuiet value={paper.status} options={statusChoices()} onChange={(status) => change({ status })} /><Menu label={translate("common.more")} choices={choices} /></>}
        </div>
        <Transfers destination={id} />
        {isFetching && <Imports libraryId={libraryId} moment={moment} canEdit />}
        {material?.run && (isOver(material.run) ? material.run.error && <Notice colour="red">{material.run.error}</Notice> : <RunProgress run={material.run} />)}
        {material?.edition && !paper.hasFullText && <p className={MUTED}>{translate("papers.onlyAbstract")}</p>}
        {paper.abstract && <p dir="auto" className="text-[15px] leading-relaxed wrap-anywhere">{paper.abstract}</p>}
        {chips(translate("papers.tags"), paper.tags.map((tag) => chip(tag, () => onBack({ tag }), { removeTags: [tag] })), <Button size="1" variant="soft" color="gray" onClick={() => ask({ title: translate("papers.addTag"), label: translate("papers.tag"), take: (tag) => change({ addTags: [tag] }) })}><Plus size={12} /> {translate("papers.addTag")}</Button>)}
        {placesIn(shelves).length > 0 && chips(translate("collections.title"), paper.collectionIds.map((each) => chip(pathOf(shelves.collections, each).join(" / "), undefined, { removeFrom: each })), <Menu label={translate("papers.addTo")} choices={placesIn(shelves).map(([addTo, label]) => ({ label: label!, run: () => change({ addTo }) }))}><Button size="1" variant="soft" color="gray"><Plus size={12} /> {translate("papers.addTo")}</Button></Menu>)}
        <Notes of="Paper" id={id} canEdit={canEdit} onCite={onCite} />
        {edited && <FormDialog title={translate("common.edit")} width={600} onSave={() => mutate("UpdatePaper", { paperId: id, details: detailsInput(edited, names) }).then(onChanged)} onClose={() => edit(undefined)}><DetailsFields value={edited} onChange={edit} /></FormDialog>}
      </>
    );
  }
  return (
    <Scrolling>
      <Return onClick={() => onBack()}>{translate("libraries.papers")}</Return>
      <Awaited fetched={fetched}>{view}</Awaited>
      <Ask question={question} onChange={ask} />
    </Scrolling>
  );
}
