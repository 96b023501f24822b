import { Choices, Matching, Ordering } from "./choosing";
import { DragLabel, Hotspot } from "./pointing";
import { Plain } from "./Plain";
import type { Controls } from "./types";
import { Blanks, Essay, Typed } from "./typing";

const BY_KIND: Record<string, (controls: Controls) => React.ReactNode> = {
  SINGLE_CHOICE: Choices,
  MULTIPLE_CHOICE: Choices,
  TRUE_FALSE: Choices,
  ORDERING: Ordering,
  MATCHING: Matching,
  NUMERIC: Typed,
  SHORT_ANSWER: Typed,
  ESSAY: Essay,
  HOTSPOT: Hotspot,
  DRAG_LABEL: DragLabel,
};

/** A question's prompt and the controls that answer it. */
export function Answering({ id, ...controls }: Controls & { id: string }) {
  const { view, fileUrl } = controls;
  const Own = BY_KIND[view.kind];
  return (
    <div className="flex flex-col gap-3">
      {view.prompt && <div id={id} className="text-base leading-relaxed">{Own ? <Plain text={view.prompt} /> : <Blanks {...controls} />}</div>}
      {view.pictures.map((each, at) => <img key={at} src={fileUrl(each.attachmentId)} alt={each.alt} className="max-h-96 max-w-full self-start rounded-lg" />)}
      {Own && <Own {...controls} labelledBy={id} />}
    </div>
  );
}
