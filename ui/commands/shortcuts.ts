import { useEffect } from "react";
import { useNavigate } from "react-router";

import { placeOf } from "./destinations";

const SWITCHED_OFF = "coursewright_single_keys_off";
const SECOND_KEY_MS = 1500;

export const MODIFIER = typeof navigator !== "undefined" && /Mac|iP/.test(navigator.platform) ? "⌘" : "Ctrl";

/** After G, by letter. */
export const PLACES: Record<string, [label: string, path: string]> = {
  c: ["nav.courses", "/"],
  t: ["today.title", "/today"],
  n: ["notebooks.title", "/notebooks"],
  l: ["libraries.title", "/libraries"],
};

// Speech input sets single keys off by accident, so WCAG asks that they can be turned off.
export const hasSingleKeys = () => !localStorage.getItem(SWITCHED_OFF);
export const setSingleKeys = (isOn: boolean) => (isOn ? localStorage.removeItem(SWITCHED_OFF) : localStorage.setItem(SWITCHED_OFF, "1"));

/** On a Russian layout, the Latin letter of the same key. */
const letterOf = ({ key = "", code }: KeyboardEvent) => (/^[ -~]$/.test(key) ? key : code?.replace(/^Key/, "") ?? "").toLowerCase();

export function useShortcuts(show: (dialog: "palette" | "help") => void) {
  const navigate = useNavigate();
  useEffect(() => {
    let pressedG = -Infinity;
    function actionFor(event: KeyboardEvent): (() => unknown) | undefined {
      const [letter, place, isAfterG] = [letterOf(event), placeOf(location.pathname), event.timeStamp - pressedG < SECOND_KEY_MS];
      pressedG = -Infinity;
      if (event.defaultPrevented || event.altKey) return undefined;
      if (event.ctrlKey || event.metaKey) return letter === "k" && !event.shiftKey ? () => show("palette") : undefined;
      if (!hasSingleKeys() || (event.target as Element).closest?.("input, textarea, select, [contenteditable], [role=dialog], [role=menu], [role=listbox]")) return undefined;
      if (isAfterG && letter in PLACES) return () => navigate(PLACES[letter]![1]);
      if (isAfterG && letter === "i") return () => [...document.querySelectorAll<HTMLElement>("[data-bell]")].find((bell) => bell.offsetParent)?.click();
      if (letter === "g") pressedG = event.timeStamp;
      return letter === "?" ? () => show("help") : letter === "/" && place ? () => navigate(`${place}/search`) : undefined;
    }
    function keydown(event: KeyboardEvent) {
      const action = actionFor(event);
      if (action) (event.preventDefault(), action());
    }
    addEventListener("keydown", keydown);
    return () => removeEventListener("keydown", keydown);
  }, [navigate]);
}
