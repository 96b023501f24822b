import type { JSONContent } from "@tiptap/core";
import { EditorContent, useEditor } from "@tiptap/react";
import { TriangleAlert } from "lucide-react";
import { lazy, Suspense } from "react";

import { translate } from "../browser/i18n";
import { Loading } from "../studio/parts";
import type { Props as ActivityProps } from "./Activity";
import { Cited } from "./Cited";
import { richText } from "./extensions";
import { Media } from "./Media";
import { isActivity, type MediaDocument, type ShownBlock } from "./types";

type Props = Omit<ActivityProps, "block"> & { blocks: ShownBlock[] };

const LazyActivity = lazy(() => import("./Activity"));

/** Loaded on first use, since many lessons have none. */
export function Activity(props: ActivityProps) {
  return <Suspense fallback={<Loading />}><LazyActivity {...props} /></Suspense>;
}

/** A lesson's blocks, as students read them. */
export function LessonBody({ blocks, ...around }: Props) {
  const { previewCode, onCite } = around;
  if (!blocks.length) return <p className="text-(--gray-11)">{translate("lesson.empty")}</p>;
  return (
    <div className="lesson flex flex-col gap-8">
      {blocks.map((block) => (
        <Cited key={block.id} citations={block.citations} onCite={onCite}>
          {block.isUnverified && <Unverified />}
          {block.kind === "TEXT" ? (
            <Text document={block.document as JSONContent} previewCode={previewCode} />
          ) : isActivity(block.kind) ? (
            <Activity block={block} {...around} />
          ) : (
            <Media kind={block.kind} document={block.document as MediaDocument} previewCode={previewCode} />
          )}
        </Cited>
      ))}
    </div>
  );
}

export function Unverified() {
  return (
    <p className="mb-2 flex items-center gap-1.5 text-xs font-medium text-(--amber-11)">
      <TriangleAlert size={14} /> {translate("lesson.unverified")}
    </p>
  );
}

export function Text({ document, previewCode }: { document: JSONContent; previewCode?: string }) {
  const editor = useEditor(
    { extensions: richText({ previewCode }), content: document, editable: false, editorProps: { attributes: { role: "group" } } },
    [JSON.stringify(document)],
  );
  return <EditorContent editor={editor} />;
}
