// The person's profile, fetched once and shared by all that is on the page.
import { useEffect, useSyncExternalStore } from "react";

import { call, mutate } from "./api";

export type Profile = {
  style: string | null;
  displayName: string;
  pronouns: string;
  tone: string;
  language: string;
  timeZone: string;
  readsAloud: boolean;
  avatar: "NONE" | "BUILT_IN" | "UPLOADED";
  avatarUrl: string | null;
  defaults: { cardCount: number; dailyMinutes: number; depth: string };
};

const listeners = new Set<() => void>();
let [known, asked]: [{ value?: Profile; error?: Error }, boolean] = [{}, false];

const tell = (news: typeof known) => ((known = news), listeners.forEach((each) => each()));
const reload = () => call<Profile>("MyProfile", {}).then((value) => tell({ value }), (error) => ((asked = false), tell({ error })));
const listen = (listener: () => void) => (listeners.add(listener), () => void listeners.delete(listener));

export function useProfile() {
  useEffect(() => void (asked || ((asked = true), reload())), []);
  return { ...useSyncExternalStore(listen, () => known, () => known), reload };
}

export const changeProfile = (changes: object, operation = "UpdateProfile") => mutate<Profile>(operation, changes).then((value) => tell({ value }));
