import { type ReactNode, useLayoutEffect, useRef } from "react";

const BESIDE_THE_CHAT = "(min-width: 64rem)"; // Tailwind's lg

/** Stands beside the chat on a wide screen. On a narrow one it covers it, as a modal that holds the focus. */
export function SourcePane({ onClose, children }: { onClose: () => void; children: ReactNode }) {
  const pane = useRef<HTMLDialogElement>(null);

  useLayoutEffect(() => {
    const wide = matchMedia(BESIDE_THE_CHAT);
    const dialog = pane.current!;
    function place() {
      dialog.close();
      if (wide.matches) dialog.open = true; // unlike show(), this leaves the focus on the citation
      else dialog.showModal();
    }
    place();
    wide.addEventListener("change", place);
    return () => {
      wide.removeEventListener("change", place);
      dialog.close();
    };
  }, []);

  return (
    <dialog
      ref={pane}
      onCancel={() => onClose()}
      className="size-full max-h-none min-h-0 max-w-none text-inherit lg:static lg:border-l lg:border-(--gray-4)"
    >
      {children}
    </dialog>
  );
}
