// What these produce must fit domain/blocks/text_schema.py.
import { Node } from "@tiptap/core";
import { Mathematics } from "@tiptap/extension-mathematics";
import { TableKit } from "@tiptap/extension-table";
import type { Node as Placed } from "@tiptap/pm/model";
import StarterKit from "@tiptap/starter-kit";
import "katex/dist/katex.min.css";

import "./prose.css";

const ID = /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/;

export const isLink = (address: string) => /^(https?:\/\/|mailto:)\S+$/i.test(address) && address.length <= 2000;

export function attachmentUrl(id: string, previewCode = "", part = ""): string {
  return `/attachments/${id}${part}${previewCode ? `?preview=${encodeURIComponent(previewCode)}` : ""}`;
}

const idIn = (attribute: string) => (element: HTMLElement) => ID.test(element.getAttribute(attribute) ?? "") && null;

const CitationMark = Node.create({
  name: "citation",
  group: "inline",
  inline: true,
  atom: true,
  selectable: false,
  addAttributes: () => ({ citationId: { parseHTML: (element) => element.dataset.citation } }),
  parseHTML: () => [{ tag: "span[data-citation]", getAttrs: idIn("data-citation") }],
  renderHTML: ({ node }) => ["span", { "data-citation": node.attrs.citationId }],
  addNodeView:
    () =>
    ({ node }) => {
      const dom = Object.assign(document.createElement("button"), { type: "button", contentEditable: "false" });
      dom.dataset.citation = node.attrs.citationId;
      return { dom, ignoreMutation: () => true, stopEvent: () => true };
    },
});

/** Only uploaded pictures, so that a lesson loads nothing from anyone else. */
const picture = (previewCode: string) =>
  Node.create({
    name: "image",
    group: "block",
    atom: true,
    draggable: true,
    addAttributes: () => ({ attachmentId: { parseHTML: (element) => element.dataset.attachment }, alt: { default: "" } }),
    parseHTML: () => [{ tag: "img[data-attachment]", getAttrs: idIn("data-attachment") }],
    renderHTML: ({ node: { attrs } }) => [
      "img",
      { src: attachmentUrl(attrs.attachmentId, previewCode), alt: attrs.alt ?? "", "data-attachment": attrs.attachmentId },
    ],
  });

type Options = { previewCode?: string; onFormula?: (node: Placed, position: number) => void };

export function richText({ previewCode = "", onFormula }: Options) {
  return [
    StarterKit.configure({
      heading: { levels: [2, 3, 4] },
      trailingNode: false,
      codeBlock: { enableTabIndentation: true },
      link: { openOnClick: false, defaultProtocol: "https", isAllowedUri: isLink, shouldAutoLink: isLink },
    }),
    TableKit.configure({ table: { renderWrapper: true } }),
    Mathematics.configure({
      inlineOptions: { onClick: onFormula },
      blockOptions: { onClick: onFormula },
      katexOptions: { throwOnError: false, maxSize: 20 },
    }),
    CitationMark,
    picture(previewCode),
  ];
}
