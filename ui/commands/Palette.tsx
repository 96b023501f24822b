import { Dialog } from "@radix-ui/themes";
import { Command } from "cmdk";
import { ArrowRight, BookOpen, FileText, Keyboard, LibraryBig, type LucideIcon, NotebookPen, Search } from "lucide-react";
import { useState } from "react";
import { useLocation, useNavigate } from "react-router";

import { translate } from "../browser/i18n";
import { useFetched } from "../items/api";
import { type Destination, fetchDestinations, ownPages, placeOf } from "./destinations";

type Choice = { title: string; alsoCalled?: string; key: string; run: () => void };

const MOST_IN_A_GROUP = 30;
const GROUP = "[&_[cmdk-group-heading]]:px-2.5 [&_[cmdk-group-heading]]:py-1.5 [&_[cmdk-group-heading]]:text-xs [&_[cmdk-group-heading]]:font-medium [&_[cmdk-group-heading]]:text-(--gray-11)";

const folded = (text: string) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

export function Palette({ onClose, onHelp }: { onClose: () => void; onHelp: () => void }) {
  const [[typed, setTyped], [pages], { pathname }, navigate] = [useState(""), useState(ownPages), useLocation(), useNavigate()];
  const { value: found, error } = useFetched(() => fetchDestinations(pathname), []);
  const [words, place] = [folded(typed).split(/\s+/), placeOf(pathname)];
  const going = (all: Destination[] = []) => all.map(({ path, ...names }): Choice => ({ ...names, key: path, run: () => (onClose(), void navigate(path)) }));
  const matching = (all: Choice[]) => all.filter(({ title, alsoCalled = "" }) => words.every((word) => folded(title).includes(word) || (word.length > 3 && folded(alsoCalled).includes(word)))).slice(0, MOST_IN_A_GROUP);
  const search = { title: translate("palette.searchFor", { words: typed.trim() }), path: `${place}/search?${new URLSearchParams({ q: typed.trim() })}` };
  const all: [string, LucideIcon, Choice[]][] = [
    ["palette.pages", ArrowRight, matching(going(pages.filter(({ path }) => !found?.courses.some((course) => course.path === path) || placeOf(path) === place)))],
    ["palette.lessons", FileText, matching(going(found?.lessons))],
    ["palette.courses", BookOpen, matching(going(found?.courses))],
    ["notebooks.title", NotebookPen, matching(going(found?.notebooks))],
    ["libraries.title", LibraryBig, matching(going(found?.libraries))],
    ["palette.help", Keyboard, matching([{ title: translate("shortcuts.title"), key: "help", run: onHelp }])],
    ["course.materials", Search, going(place && typed.trim() && (found || error) ? [search] : [])],
  ];
  const groups = all.filter(([, , choices]) => choices.length);
  return (
    <Dialog.Root open onOpenChange={onClose}>
      <Dialog.Content align="start" maxWidth="36rem" aria-describedby={undefined} className="p-0! sm:mt-[10dvh]!">
        <Dialog.Title className="sr-only">{translate("palette.title")}</Dialog.Title>
        <Command label={translate("palette.title")} shouldFilter={false} vimBindings={false} loop>
          <div className="flex items-center gap-2.5 border-b border-(--gray-5) px-4">
            <Search size={18} className="shrink-0 text-(--gray-11)" />
            <Command.Input value={typed} onValueChange={setTyped} maxLength={200} placeholder={translate("palette.placeholder")} className="h-13 min-w-0 flex-1 outline-none placeholder:text-(--gray-11)" />
          </div>
          <Command.List label={translate("palette.title")} className="max-h-[min(24rem,60dvh)] scroll-py-8 overflow-y-auto p-1.5">
            {groups.map(([heading, Icon, choices]) => (
              <Command.Group key={heading} heading={translate(heading)} className={GROUP}>
                {choices.map(({ title, key, run }) => (
                  <Command.Item key={key} value={heading + key} onSelect={run} className="flex min-h-11 cursor-pointer items-center gap-2.5 rounded-lg px-2.5 text-sm aria-selected:bg-(--accent-a3) aria-selected:outline aria-selected:outline-(--accent-9) md:min-h-9">
                    <Icon size={16} className="shrink-0 text-(--gray-11)" />
                    <span className="truncate">{title}</span>
                  </Command.Item>
                ))}
              </Command.Group>
            ))}
          </Command.List>
          <p role="status" className="px-4 pb-4 text-sm text-(--gray-11) empty:hidden">{error?.message ?? (!found ? translate("common.loading") : groups.length ? "" : translate("palette.nothing"))}</p>
        </Command>
      </Dialog.Content>
    </Dialog.Root>
  );
}
