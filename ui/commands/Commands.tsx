import { Button, Dialog, Kbd, Switch } from "@radix-ui/themes";
import { Search } from "lucide-react";
import { useEffect, useState } from "react";

import { translate } from "../browser/i18n";
import { Palette } from "./Palette";
import { hasSingleKeys, MODIFIER, PLACES, setSingleKeys, useShortcuts } from "./shortcuts";

const OPEN_PALETTE = "coursewright:palette";

type Shown = "palette" | "help" | undefined;

/** Once in the frame: the shortcuts, and the dialogs that they open. */
export function Commands() {
  const [shown, show] = useState<Shown>();
  useShortcuts(show);
  useEffect(() => {
    const open = () => show("palette");
    addEventListener(OPEN_PALETTE, open);
    return () => removeEventListener(OPEN_PALETTE, open);
  }, []);
  const close = () => show(undefined);
  return shown === "palette" ? <Palette onClose={close} onHelp={() => show("help")} /> : shown === "help" && <Help onClose={close} />;
}

export function PaletteButton({ isCompact }: { isCompact?: boolean }) {
  const look = isCompact ? "size-10 justify-center" : "h-8 gap-2.5 border border-(--gray-6) bg-(--color-surface) px-2.5 text-sm";
  return (
    <button type="button" aria-label={isCompact ? translate("palette.title") : undefined} aria-keyshortcuts="Control+K Meta+K" onClick={() => dispatchEvent(new Event(OPEN_PALETTE))} className={`flex shrink-0 cursor-pointer items-center rounded-lg text-(--gray-11) hover:bg-(--gray-a3) ${look}`}>
      <Search size={isCompact ? 18 : 16} />
      {!isCompact && <><span className="flex-1 truncate text-left">{translate("palette.title")}</span><kbd aria-hidden className="font-[inherit] text-xs">{MODIFIER} K</kbd></>}
    </button>
  );
}

function Help({ onClose }: { onClose: () => void }) {
  const rows = [
    ["palette.title", `${MODIFIER} K`],
    ["shortcuts.search", "/"],
    ...Object.entries(PLACES).map(([letter, [label]]) => [label, "G", letter.toUpperCase()]),
    ["notifications.title", "G", "I"],
    ["shortcuts.title", "?"],
  ];
  return (
    <Dialog.Root open onOpenChange={onClose}>
      <Dialog.Content maxWidth="27.5rem" aria-describedby={undefined}>
        <Dialog.Title>{translate("shortcuts.title")}</Dialog.Title>
        <dl className="divide-y divide-(--gray-4) text-sm">
          {rows.map(([label, first, second]) => (
            <div key={label} className="flex items-center justify-between gap-3 py-2">
              <dt>{translate(label!)}</dt>
              <dd className="shrink-0 text-(--gray-11)"><Kbd size="3">{first}</Kbd>{second && <> {translate("shortcuts.then")} <Kbd size="3">{second}</Kbd></>}</dd>
            </div>
          ))}
        </dl>
        <div className="mt-4 flex flex-wrap items-center justify-between gap-3">
          <label className="flex cursor-pointer items-center gap-2.5 text-sm"><Switch defaultChecked={hasSingleKeys()} onCheckedChange={setSingleKeys} /> {translate("shortcuts.single")}</label>
          <Button variant="soft" color="gray" onClick={onClose}>{translate("common.close")}</Button>
        </div>
      </Dialog.Content>
    </Dialog.Root>
  );
}
