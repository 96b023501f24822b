import i18next from "i18next";

import en from "../locales/en.json";
import ru from "../locales/ru.json";

const CATALOGUES = { en: { translation: en }, ru: { translation: ru } };
// The server reads the same cookie, for the sentences that it writes.
const COOKIE = "coursewright_language";

function chooseLanguage(): string {
  if (typeof document === "undefined") return "en"; // while the build renders the page's shell
  const chosen = document.cookie.match(new RegExp(`(?:^|; )${COOKIE}=(\\w+)`))?.[1];
  const wanted = [chosen ?? "", ...navigator.languages].map((tag) => tag.slice(0, 2).toLowerCase());
  return wanted.find((tag) => tag in CATALOGUES) ?? "en";
}

export const language = chooseLanguage();

void i18next.init({
  lng: language,
  fallbackLng: "en",
  resources: CATALOGUES,
  keySeparator: false,
  initAsync: false,
  interpolation: { escapeValue: false }, // React escapes
});

export function translate(key: string, values: Record<string, unknown> = {}): string {
  return i18next.t(key, values);
}

export function formatDate(moment: string): string {
  return new Date(moment.replace(" ", "T")).toLocaleDateString(language, { dateStyle: "medium" });
}

export function formatLanguage(tag: string): string {
  return new Intl.DisplayNames(language, { type: "language" }).of(tag) ?? tag;
}

export function setLanguage(tag: string): void {
  document.cookie = `${COOKIE}=${tag}; path=/; max-age=31536000; samesite=lax`;
  location.reload();
}

/** As a player shows it: 4:05, or 1:04:05. */
export function formatClock(seconds: number): string {
  const [hours = 0, minutes = 0, rest = 0] = [seconds / 3600, (seconds / 60) % 60, seconds % 60].map(Math.floor);
  const padded = (part: number) => String(part).padStart(2, "0");
  return hours ? `${hours}:${padded(minutes)}:${padded(rest)}` : `${minutes}:${padded(rest)}`;
}

export function formatSize(bytes: number): string {
  const [unit, size] = bytes >= 2 ** 30 ? ["gigabyte", 2 ** 30] : bytes >= 2 ** 20 ? ["megabyte", 2 ** 20] : ["kilobyte", 2 ** 10];
  return (bytes / size).toLocaleString(language, { style: "unit", unit, maximumFractionDigits: 1 });
}

/** The day that a date or moment names in its own time zone, whatever the reader's is. */
export function formatDay(day: string): string {
  return formatDate(`${day.slice(0, 10)}T12:00`);
}

/** A day and a time as a clock on the course's wall shows them. */
export function formatDue(day: string, time: string): string {
  return new Date(`${day}T${time}Z`).toLocaleString(language, { dateStyle: "medium", timeStyle: "short", timeZone: "UTC" });
}

export function formatDuration(seconds: number): string {
  const [unit, size] = seconds >= 5400 ? ["hour", 3600] : seconds >= 60 ? ["minute", 60] : ["second", 1];
  return (seconds / size).toLocaleString(language, { style: "unit", unit, maximumFractionDigits: unit === "hour" ? 1 : 0 });
}

export const ownTimeZone = () => Intl.DateTimeFormat().resolvedOptions().timeZone ?? "";

export const formatNumber = (value: number, digits = 2) => value.toLocaleString(language, { maximumFractionDigits: digits });

export const formatPercent = (percent: number | null) => (percent === null ? "—" : (percent / 100).toLocaleString(language, { style: "percent", maximumFractionDigits: 1 }));

/** On the reader's own clock. */
export const formatMoment = (moment: string) => new Date(moment).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" });
