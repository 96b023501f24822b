import { translate } from "../browser/i18n";
import { LitText } from "./LitText";
import { type PageBlock, type Span, cut } from "./blocks";

/** What belongs to a page or slide without standing on it, and cited words whose place on it is unknown. */
export function notesAmong(blocks: PageBlock[], cited: Span): PageBlock[] {
  return blocks.filter(
    (block) => ["SPEAKER_NOTE", "PICTURE"].includes(block.kind) || (!block.words.length && cut(block, cited)[1]),
  );
}

export function PageNotes({ notes, cited, scrollKey }: { notes: PageBlock[]; cited: Span; scrollKey: number }) {
  return notes.map((block) => {
    const [before, lit, after] = cut(block, cited);
    return (
      <p key={block.position} dir="auto" className="text-[15px] leading-relaxed wrap-anywhere">
        {block.kind === "PICTURE" && <ModelWritten />}
        {before}
        <LitText text={lit} scrollKey={block.startOffset <= cited.start ? scrollKey : 0} />
        {after}
      </p>
    );
  });
}

export function ModelWritten() {
  return <span className="block text-xs font-medium text-(--gray-11)">{translate("viewer.described")}</span>;
}
