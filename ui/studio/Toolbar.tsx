import type { Editor } from "@tiptap/core";
import { useEditorState } from "@tiptap/react";
import { Captions, Plus, Redo2, TableProperties, Undo2 } from "lucide-react";

import { translate } from "../browser/i18n";
import { describePicture, type Desk, IN_TABLE, INSERTS, MARKS, SHAPES } from "./commands";
import { Menu, Tool } from "./parts";

/** It acts on the text block that was last in use. */
export function Toolbar({ editor, desk }: { editor: Editor | null; desk: Desk }) {
  useEditorState({ editor, selector: ({ transactionNumber }) => transactionNumber });
  const live = editor && !editor.isDestroyed ? editor : null;
  const keepFocus = { onMouseDown: (event: { preventDefault(): void }) => event.preventDefault() };
  const later = (run: () => unknown) => () => setTimeout(run); // after the menu has let go of the focus
  return (
    <div role="toolbar" aria-label={translate("style.toolbar")} className="flex shrink-0 items-center gap-0.5 overflow-x-auto border-b border-(--gray-4) px-2 py-1">
      <Tool icon={Undo2} label={translate("studio.undo")} disabled={!live?.can().undo()} onClick={() => live?.chain().focus().undo().run()} {...keepFocus} />
      <Tool icon={Redo2} label={translate("studio.redo")} disabled={!live?.can().redo()} onClick={() => live?.chain().focus().redo().run()} {...keepFocus} />
      <Menu label={translate("style.insert")} choices={INSERTS.map((each) => ({ label: translate(each.label), run: later(() => live && each.run(live, desk)) }))}>
        <Tool icon={Plus} label={translate("style.insert")} disabled={!live} />
      </Menu>
      {live?.isActive("table") && (
        <Menu label={translate("style.table")} choices={IN_TABLE.map(([label, name]) => ({ label: translate(label), run: later(() => live.chain().focus()[name]().run()) }))}>
          <Tool icon={TableProperties} label={translate("style.table")} />
        </Menu>
      )}
      {live?.isActive("image") && (
        <Tool icon={Captions} label={translate("style.describe")} onClick={() => describePicture(live, desk, live.state.doc.nodeAt(live.state.selection.from)!, live.state.selection.from)} />
      )}
      {[...MARKS, ...SHAPES].map((each) => (
        <Tool
          key={each.label}
          icon={each.icon}
          label={translate(each.label)}
          disabled={!live}
          aria-pressed={!!live?.isActive(each.active![0], each.active![1])}
          onClick={() => live && each.run(live, desk)}
          {...keepFocus}
        />
      ))}
    </div>
  );
}
