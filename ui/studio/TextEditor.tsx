import type { Editor, JSONContent } from "@tiptap/core";
import { Placeholder } from "@tiptap/extensions";
import { EditorContent, useEditor } from "@tiptap/react";
import { useEffect, useRef, useState } from "react";

import { translate } from "../browser/i18n";
import { richText } from "../richtext/extensions";
import { type Desk, editFormula, insertPicture } from "./commands";
import { slashMenu } from "./slashMenu";

type Props = {
  /** The text follows it whenever it is a new object. */
  shown: { document: JSONContent; isUndoable: boolean };
  label: string;
  takesFocus: boolean;
  desk: Desk;
  onChange: (document: JSONContent) => void;
  onFocus: (editor: Editor) => void;
};

export function TextEditor(props: Props) {
  const { shown, label, takesFocus } = props;
  const latest = useRef(props);
  latest.current = props;

  function takePicture(files?: FileList | null) {
    const pictures = [...(files ?? [])].filter((file) => file.type.startsWith("image/"));
    pictures.forEach((file) => void insertPicture(editor, latest.current.desk, file));
    return pictures.length > 0;
  }

  const [options] = useState(() => ({
    extensions: [
      ...richText({ onFormula: (node, position) => editFormula(editor, latest.current.desk, node, position) }),
      Placeholder.configure({ placeholder: translate("studio.placeholder"), showOnlyCurrent: false }),
      slashMenu(() => latest.current.desk),
    ],
    content: shown.document,
    autofocus: takesFocus,
    editorProps: {
      attributes: { role: "textbox", "aria-label": label, "aria-multiline": "true" },
      // Word puts a picture of the copied text on the clipboard too.
      handlePaste: (_: unknown, { clipboardData }: ClipboardEvent) => !clipboardData?.getData("text/plain") && takePicture(clipboardData?.files),
      handleDrop: (_: unknown, event: DragEvent) => takePicture(event.dataTransfer?.files),
    },
  }));
  const editor: Editor = useEditor({
    ...options,
    onUpdate: ({ editor }) => latest.current.onChange(editor.getJSON()),
    onFocus: ({ editor }) => latest.current.onFocus(editor),
  });

  useEffect(() => {
    if (editor.isDestroyed || editor.state.doc.eq(editor.schema.nodeFromJSON(shown.document))) return;
    const { from, to } = editor.state.selection;
    editor.chain().setMeta("addToHistory", shown.isUndoable).setContent(shown.document, { emitUpdate: false }).setTextSelection({ from, to }).run();
  }, [shown, editor]);

  return <EditorContent editor={editor} />;
}
