// What the toolbar and the slash menu can do to a text block.
import type { Editor } from "@tiptap/core";
import type { Node } from "@tiptap/pm/model";
import { NodeSelection } from "@tiptap/pm/state";
import {
  AppWindow, Box, Bold, Code, Heading2, Heading3, Image, Italic, Link, List, ListChecks, ListOrdered, type LucideIcon, Minus,
  Paperclip, Quote, Radical, Shapes, Sigma, Sparkles, SquareCode, Table, Type, Video,
} from "lucide-react";

import { translate } from "../browser/i18n";
import { isLink } from "../richtext/extensions";
import { attach, type Block, chooseFile } from "./api";
import type { Question } from "./parts";

/** What a command may need of the page around the editor. */
export type Desk = {
  courseId: string;
  ask: (question: Question) => void;
  addBlock: (kind: "TEXT" | "VIDEO" | "FILE" | "QUIZ" | "WIDGET" | "EMBED" | "SCENE") => void;
  editActivity: (block: Block) => void;
  openCopilot: () => void;
};

export type Command = { label: string; alias?: string; icon: LucideIcon; active?: [string, object?]; run: (editor: Editor, desk: Desk) => unknown };

const chain = (editor: Editor) => editor.chain().focus();

export const MARKS: Command[] = [
  { label: "style.bold", icon: Bold, active: ["bold"], run: (editor) => chain(editor).toggleBold().run() },
  { label: "style.italic", icon: Italic, active: ["italic"], run: (editor) => chain(editor).toggleItalic().run() },
  { label: "style.inlineCode", icon: Code, active: ["code"], run: (editor) => chain(editor).toggleCode().run() },
  { label: "style.link", icon: Link, active: ["link"], run: editLink },
];

export const SHAPES: Command[] = [
  { label: "style.heading", icon: Heading2, active: ["heading", { level: 2 }], run: (editor) => chain(editor).toggleHeading({ level: 2 }).run() },
  { label: "style.subheading", icon: Heading3, active: ["heading", { level: 3 }], run: (editor) => chain(editor).toggleHeading({ level: 3 }).run() },
  { label: "style.bullets", icon: List, active: ["bulletList"], run: (editor) => chain(editor).toggleBulletList().run() },
  { label: "style.numbers", icon: ListOrdered, active: ["orderedList"], run: (editor) => chain(editor).toggleOrderedList().run() },
];

export const INSERTS: Command[] = [
  { label: "style.table", icon: Table, run: (editor) => chain(editor).insertTable({ rows: 3, cols: 3, withHeaderRow: true }).run() },
  { label: "style.image", alias: "image photo", icon: Image, run: async (editor, desk) => insertPicture(editor, desk, await chooseFile("image/*")) },
  { label: "style.code", icon: SquareCode, run: (editor) => chain(editor).toggleCodeBlock().run() },
  { label: "style.formula", alias: "maths latex equation", icon: Sigma, run: (editor, desk) => askFormula(desk, "", (latex) => (chain(editor).insertBlockMath({ latex }).run(), stepPast(editor))) },
  { label: "style.inlineFormula", alias: "maths latex", icon: Radical, run: (editor, desk) => askFormula(desk, "", (latex) => chain(editor).insertInlineMath({ latex }).run()) },
  { label: "style.quote", icon: Quote, run: (editor) => chain(editor).toggleBlockquote().run() },
  { label: "style.divider", icon: Minus, run: (editor) => chain(editor).setHorizontalRule().run() },
  { label: "studio.add.TEXT", icon: Type, run: (_, desk) => desk.addBlock("TEXT") },
  { label: "studio.add.VIDEO", icon: Video, run: (_, desk) => desk.addBlock("VIDEO") },
  { label: "studio.add.FILE", icon: Paperclip, run: (_, desk) => desk.addBlock("FILE") },
  { label: "studio.add.QUIZ", icon: ListChecks, run: (_, desk) => desk.addBlock("QUIZ") },
  { label: "studio.add.WIDGET", icon: Shapes, run: (_, desk) => desk.addBlock("WIDGET") },
  { label: "studio.add.EMBED", icon: AppWindow, run: (_, desk) => desk.addBlock("EMBED") },
  { label: "studio.add.SCENE", icon: Box, run: (_, desk) => desk.addBlock("SCENE") },
  { label: "copilot.title", icon: Sparkles, run: (_, desk) => desk.openCopilot() },
];

export const IN_TABLE = [
  ["table.addRow", "addRowAfter"],
  ["table.addColumn", "addColumnAfter"],
  ["table.deleteRow", "deleteRow"],
  ["table.deleteColumn", "deleteColumn"],
  ["table.header", "toggleHeaderRow"],
  ["table.delete", "deleteTable"],
] as const;

export async function insertPicture(editor: Editor, desk: Desk, file?: File) {
  const attachment = file && (await attach(desk.courseId, file, "IMAGE"));
  if (!attachment || editor.isDestroyed) return;
  chain(editor).insertContent({ type: "image", attrs: { attachmentId: attachment.id } }).run();
  stepPast(editor);
  editor.state.doc.descendants((node, position) => {
    if (node.attrs.attachmentId === attachment.id) describePicture(editor, desk, node, position);
  });
}

export function describePicture(editor: Editor, desk: Desk, node: Node, position: number) {
  function take(alt: string): undefined {
    chain(editor).setNodeSelection(position).updateAttributes("image", { alt: alt.slice(0, 1000) }).run();
    stepPast(editor);
  }
  desk.ask({ title: translate("style.image"), label: translate("style.describe"), value: node.attrs.alt, take });
}

export function editFormula(editor: Editor, desk: Desk, node: Node, position: number) {
  askFormula(desk, node.attrs.latex, (latex) => (chain(editor).setNodeSelection(position).updateAttributes(node.type, { latex }).run(), stepPast(editor)));
}

/** A picture or formula that stayed selected would be replaced by the next letter typed. */
function stepPast(editor: Editor) {
  const { selection } = editor.state;
  if (!(selection instanceof NodeSelection)) return;
  if (selection.node.isInline) return void chain(editor).setTextSelection(selection.to).run();
  if (!selection.$to.nodeAfter?.isTextblock) editor.commands.insertContentAt(selection.to, { type: "paragraph" });
  chain(editor).setTextSelection(selection.to + 1).run();
}

function askFormula(desk: Desk, value: string, put: (latex: string) => unknown) {
  desk.ask({ title: translate("style.formula"), label: translate("style.latex"), value, take: (latex) => void (latex && put(latex)) });
}

function editLink(editor: Editor, desk: Desk) {
  function take(typed: string) {
    const href = /^[a-z]+:/i.test(typed) ? typed : `https://${typed}`;
    const marking = chain(editor).extendMarkRange("link");
    if (!typed) marking.unsetLink().run();
    else if (!isLink(href)) return translate("style.badLink");
    else if (editor.state.selection.empty && !editor.isActive("link")) {
      marking.insertContent({ type: "text", text: typed, marks: [{ type: "link", attrs: { href } }] }).run();
    } else marking.setLink({ href }).run();
  }
  desk.ask({ title: translate("style.link"), label: translate("link.address"), value: editor.getAttributes("link").href, take });
}
