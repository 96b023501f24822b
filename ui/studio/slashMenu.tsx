import { Extension } from "@tiptap/core";
import { ReactRenderer } from "@tiptap/react";
import Suggestion, { exitSuggestion, type SuggestionProps } from "@tiptap/suggestion";

import { translate } from "../browser/i18n";
import { type Command, type Desk, INSERTS, SHAPES } from "./commands";

type Props = { items: Command[]; chosen: number; command: (item: Command) => void };

function SlashMenu({ items, chosen, command }: Props) {
  if (!items.length) return null;
  return (
    <div role="listbox" aria-label={translate("style.insert")} className="max-h-72 w-60 overflow-y-auto rounded-xl border border-(--gray-5) bg-(--color-panel-solid) p-1 shadow-lg">
      {items.map((item, at) => (
        <div
          key={item.label}
          role="option"
          aria-selected={at === chosen}
          ref={(element) => void (at === chosen && element?.parentElement?.scrollTo({ top: at * 36 - 120 }))}
          onMouseDown={(event) => (event.preventDefault(), command(item))}
          className="flex h-9 cursor-pointer items-center gap-2.5 rounded-lg px-2.5 text-sm hover:bg-(--gray-a3) aria-selected:bg-(--accent-a4)"
        >
          <item.icon size={16} className="text-(--gray-11)" /> {translate(item.label)}
        </div>
      ))}
    </div>
  );
}

export const slashMenu = (desk: () => Desk) =>
  Extension.create({
    name: "slashMenu",
    priority: 200, // so that Enter picks an item before it splits a list
    addProseMirrorPlugins() {
      return [
        Suggestion<Command, Command>({
          editor: this.editor,
          char: "/",
          container: ".radix-themes",
          floatingUi: { strategy: "fixed" },
          allow: ({ editor }) => !editor.isActive("codeBlock"),
          items: ({ query }) => [...SHAPES, ...INSERTS].filter(({ label, alias = "" }) => `${translate(label)} ${alias}`.toLowerCase().includes(query.toLowerCase())),
          command: ({ editor, range, props }) => (editor.commands.deleteRange(range), props.run(editor, desk())),
          render,
        }),
      ];
    },
  });

function render() {
  let menu: ReactRenderer | undefined;
  let shown: Props;
  let unmount: (() => void) | undefined;
  const show = (changes: Partial<Props>) => menu?.updateProps((shown = { ...shown, ...changes }));
  return {
    onStart({ editor, items, command, mount }: SuggestionProps<Command, Command>) {
      menu = new ReactRenderer(SlashMenu, { editor, props: (shown = { items, command, chosen: 0 }), className: "z-50" });
      unmount = mount(menu.element);
    },
    onUpdate: ({ items, command }: SuggestionProps<Command, Command>) => show({ items, command, chosen: 0 }),
    onKeyDown({ event: { key }, view }: { event: KeyboardEvent; view: Parameters<typeof exitSuggestion>[0] }) {
      const { items, chosen, command } = shown;
      if (!items.length || !["ArrowUp", "ArrowDown", "Enter", "Escape"].includes(key)) return false;
      if (key === "Enter") command(items[chosen]!);
      else if (key === "Escape") exitSuggestion(view);
      else show({ chosen: (chosen + (key === "ArrowUp" ? -1 : 1) + items.length) % items.length });
      return true;
    },
    onExit() {
      unmount?.();
      menu?.destroy();
    },
  };
}
