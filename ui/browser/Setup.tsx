import "@fontsource-variable/inter";
import { useEffect } from "react";

import { useFocusReturn, usePageArrival } from "./focus";
import { language, setLanguage, translate } from "./i18n";
import "./look.css";

// Signing in or out ends in a full page load, because Reflex's socket only learns of a cookie when it connects.
const actions = {
  setLanguage,
  translate,
  async openSession(refreshToken: string, next: string) {
    await fetch("/session", { method: "POST", body: refreshToken });
    location.assign(next);
  },
  async closeSession() {
    await fetch("/session", { method: "DELETE" });
    location.assign("/sign-in");
  },
  chooseOrganization(id: string) {
    document.cookie = `coursewright_organization=${id}; path=/; max-age=31536000; samesite=lax`;
    location.assign("/");
  },
  signInAgain() {
    const here = location.pathname + location.search;
    if (location.pathname === "/sign-in") return;
    location.replace(here === "/" ? "/sign-in" : `/sign-in?next=${encodeURIComponent(here)}`);
  },
};

if (typeof window !== "undefined") Object.assign(window, { coursewright: actions });

/** On every page: brings in the fonts, the styles and the actions that Python calls by name, and looks after focus. */
export function Setup() {
  useEffect(() => {
    document.documentElement.lang = language;
  }, []);
  useFocusReturn();
  return <p aria-live="polite" className="sr-only">{usePageArrival()}</p>;
}
