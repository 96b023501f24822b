import { Button } from "@radix-ui/themes";
import { ChevronDown } from "lucide-react";
import { useState } from "react";

import { translate } from "../browser/i18n";
import { complain } from "../studio/api";
import { Ask, type Choice, Menu, type Question } from "../studio/parts";
import { collectionChoices, mutate, type Selection, type Shelves, statusChoices } from "./api";

const MOST_IN_AN_ADDRESS = 200;

export const exportChoices = (libraryId: string, query: Record<string, string>): Choice[] =>
  Object.entries({ bib: "BibTeX", ris: "RIS", json: "CSL JSON" }).map(([suffix, label]) => ({
    label,
    run: () => Object.assign(document.createElement("a"), { href: `/libraries/${libraryId}/references.${suffix}?${new URLSearchParams(query)}`, download: "" }).click(),
  }));

export const placesIn = ({ collections, projects }: Shelves) => [...collectionChoices(collections), ...projects.map(({ id, title }) => [id, translate("papers.project", { title })])];

type Props = { selection: Selection; count: number; titles: string[]; shelves: Shelves; collectionId?: string; onDone: () => unknown };

export function Bulk({ selection, count, titles, shelves, collectionId, onDone }: Props) {
  const [[question, ask], { libraryId, paperIds }] = [useState<Question>(), selection];
  const run = (name: string, input: object) => void mutate(name, input).then(onDone, complain);
  const change = (wish: object) => run("ChangePapers", { papers: selection, ...wish });
  const tagging = (label: string, name: string) => ({ label, run: () => ask({ title: label, label: translate("papers.tag"), take: (tag) => change({ [name]: [tag] }) }) });
  const menu = (label: string, choices: Choice[]) => choices.length > 0 && <Menu label={label} choices={choices}><Button variant="soft" color="gray">{label} <ChevronDown size={14} /></Button></Menu>;
  return (
    <>
      {menu(translate("papers.addTo"), placesIn(shelves).map(([addTo, label]) => ({ label: label!, run: () => change({ addTo }) })))}
      {menu(translate("papers.mark"), [...statusChoices().map(([status, label]) => ({ label: label!, run: () => change({ status }) })), tagging(translate("papers.addTag"), "addTags"), tagging(translate("papers.removeTag"), "removeTags")])}
      {menu(translate("common.more"), [
        { label: translate("papers.fetchTexts"), run: () => run("FetchPaperTexts", selection) },
        { label: translate("papers.merge"), isDisabled: !paperIds || count < 2, run: () => confirm([translate("papers.confirmMerge"), "", ...titles.map((each) => `• ${each}`)].join("\n")) && run("MergePapers", { libraryId, paperIds }) },
        ...(paperIds && count <= MOST_IN_AN_ADDRESS ? exportChoices(libraryId, { papers: paperIds.join() }).map((each) => ({ ...each, label: `${translate("papers.export")}: ${each.label}` })) : []),
        ...(collectionId ? [{ label: translate("papers.takeOut"), run: () => change({ removeFrom: collectionId }) }] : []),
        { label: translate("common.delete"), isDanger: true, run: () => confirm(translate("papers.confirmDelete", { count })) && run("DeletePapers", selection) },
      ])}
      <Ask question={question} onChange={ask} />
    </>
  );
}
