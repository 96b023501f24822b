// Radix returns focus only to a dialog's own trigger, and ours open from state. A new page drops focus as well.
import { useEffect, useRef, useState } from "react";
import { useLocation } from "react-router";

const REMEMBERED = 12;
const LAYER = "[role=dialog], [role=alertdialog], [role=menu]";

const isLost = () => document.activeElement === document.body;
const focusPage = () => document.querySelector("main")?.focus({ preventScroll: true });

/** When a dialog closes, focus goes back to the latest thing that had it and is still there. */
export function useFocusReturn() {
  useEffect(() => {
    let trail: HTMLElement[] = [];
    function remember({ target }: FocusEvent) {
      if (!(target instanceof HTMLElement)) return;
      // A menu's item is gone by then, so its trigger stands in. A pointer may never have focused that.
      const trigger = document.getElementById(target.closest("[role=menu]")?.getAttribute("aria-labelledby") ?? "");
      const held = trigger ?? target;
      const isElsewhere = (each: HTMLElement) => each.isConnected && each.closest(LAYER) !== held.closest(LAYER);
      trail = [held, ...trail.filter(isElsewhere)].slice(0, REMEMBERED);
    }
    function restore() {
      for (const each of [...trail]) if (isLost() && each.isConnected) each.focus({ preventScroll: true });
      if (isLost()) focusPage();
    }
    const portals = new MutationObserver((changes) => {
      const removed = changes.flatMap((each) => [...each.removedNodes]);
      if (removed.some((each) => each instanceof Element && each.querySelector(LAYER))) setTimeout(restore);
    });
    addEventListener("focusin", remember);
    portals.observe(document.body, { childList: true });
    return () => (removeEventListener("focusin", remember), portals.disconnect());
  }, []);
}

/** Puts focus on each page after the first, and returns its title, to be announced. */
export function usePageArrival() {
  const { pathname } = useLocation();
  const [[title, setTitle], shown] = [useState(""), useRef(pathname)];
  useEffect(() => {
    if (shown.current === pathname) return;
    shown.current = pathname;
    if (isLost()) focusPage();
    setTitle(document.title);
  }, [pathname]);
  return title;
}
