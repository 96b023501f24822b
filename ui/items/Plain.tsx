import katex from "katex";
import "katex/dist/katex.min.css";

const FORMULA = /\\\(([\s\S]+?)\\\)/;

/** A question's text: its line breaks and formulas are shown, and nothing else in it is markup. */
export function Plain({ text }: { text: string }) {
  return (
    <span dir="auto" className="whitespace-pre-wrap wrap-anywhere">
      {text.split(FORMULA).map((piece, at) =>
        at % 2 ? <span key={`${at} ${piece}`} ref={(node) => void (node && katex.render(piece, node, { throwOnError: false, maxSize: 20 }))} /> : piece,
      )}
    </span>
  );
}

/** For places that hold only text, such as a menu. */
export const bare = (text: string) => text.replace(new RegExp(FORMULA, "g"), "$1").replace(/\[\[\d+\]\]/g, "_____");

/** A prompt in a list. */
export const Brief = ({ prompt }: { prompt: string }) => <Plain text={prompt.slice(0, 600).replace(/\s*\n\s*/g, " · ").replace(/\[\[\d+\]\]/g, "_____")} />;
