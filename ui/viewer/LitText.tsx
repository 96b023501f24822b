import { type ReactNode, useEffect, useRef } from "react";

/** Cited words. The first of a citation scrolls itself into view. */
export function LitText({ text, scrollKey }: { text: ReactNode; scrollKey: number }) {
  const mark = useRef<HTMLElement>(null);
  useEffect(() => {
    if (scrollKey) mark.current?.scrollIntoView({ block: "center" });
  }, [scrollKey]);
  return text ? <mark ref={mark}>{text}</mark> : null;
}
