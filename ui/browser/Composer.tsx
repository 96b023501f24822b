import { type ReactNode, useEffect, useRef, useState } from "react";

import { Microphone } from "../avatar/Microphone";
import { awaited, wakeSpeakers } from "../avatar/voice";
import { useProfile } from "../study/profile";
import { translate } from "./i18n";

type Props = {
  /** For a box that takes something other than questions. */
  label?: string;
  maxLength: number;
  isWaiting: boolean;
  /** A question that the server could not take. It goes back in the box, so that no typing is lost. */
  unsent: string;
  /** The box takes the focus whenever this changes. Left out, it waits to be chosen. */
  focusKey?: string;
  onSend: (text: string) => void;
  children: ReactNode;
};

// The page is drawn anew when it reconnects to a server that has restarted.
const drafts = new Map<string, string>();

/** The question box. Its text stays in the browser until it is sent. */
export function Composer({ label, maxLength, isWaiting, unsent, focusKey, onSend, children }: Props) {
  const box = useRef<HTMLTextAreaElement>(null);
  const [place] = useState(() => `${location.pathname} ${label}`);
  const [text, setText] = useState(drafts.get(place) ?? "");
  const readsAloud = useProfile().value?.readsAloud;

  useEffect(() => void drafts.set(place, text), [text]);
  useEffect(() => {
    if (unsent) setText((typed) => typed || unsent);
  }, [unsent]);
  useEffect(() => {
    if (focusKey !== undefined) box.current?.focus();
  }, [focusKey]);

  function send(event: { preventDefault(): void }) {
    event.preventDefault();
    if (isWaiting || !text.trim()) return;
    awaited.reply = "typed";
    if (readsAloud) wakeSpeakers();
    onSend(text);
    setText("");
    box.current?.focus();
  }

  return (
    <form
      onSubmit={send}
      className="mx-4 mb-4 flex items-end gap-1 rounded-2xl border border-(--gray-7) bg-(--color-panel-solid) py-1.5 pr-1.5 pl-4 shadow-xs focus-within:border-(--accent-8) sm:mx-6"
    >
      <textarea
        ref={box}
        rows={1}
        dir="auto"
        value={text}
        maxLength={maxLength}
        placeholder={label ?? translate("chat.placeholder")}
        aria-label={label ?? translate("chat.question")}
        onChange={(event) => setText(event.target.value)}
        onKeyDown={(event) => {
          if (event.key === "Enter" && !event.shiftKey && !event.nativeEvent.isComposing) send(event);
        }}
        className="field-sizing-content max-h-40 min-w-0 flex-1 resize-none self-center py-1.5 outline-none"
      />
      <Microphone isDisabled={isWaiting} onHeard={(words) => (text.trim() || isWaiting ? setText(`${text} ${words}`.trim()) : ((awaited.reply = "spoken"), onSend(words)))} />
      <button
        type="submit"
        disabled={isWaiting}
        aria-label={translate("chat.send")}
        className="grid size-10 shrink-0 cursor-pointer place-items-center rounded-xl bg-(--accent-9) text-white hover:bg-(--accent-10) disabled:cursor-default disabled:bg-(--gray-6)"
      >
        {children}
      </button>
    </form>
  );
}
