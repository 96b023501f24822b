// The tutor's voice in the chat: its face, its captions, and the buttons that start and stop it.
import { Smile, Square, Volume2, X } from "lucide-react";
import { lazy, Suspense, useEffect, useRef } from "react";
import { ErrorBoundary } from "react-error-boundary";

import { translate } from "../browser/i18n";
import { hasWebGl } from "../scenes/graphics";
import { complain } from "../studio/api";
import { MUTED, Tool } from "../studio/parts";
import { changeProfile, type Profile, useProfile } from "../study/profile";
import { awaited, hush, say, useVoice } from "./voice";

const Bust = lazy(() => import("./Bust"));

type Reply = { corpusId: string; replyId: string; words: string };

export function Portrait({ profile, className }: { profile: Profile; className: string }) {
  if (profile.avatar === "NONE" || !hasWebGl()) return null;
  return (
    <div className={`shrink-0 overflow-hidden rounded-2xl bg-(--accent-3) ${className}`}>
      <ErrorBoundary fallback={null}><Suspense><Bust profile={profile} /></Suspense></ErrorBoundary>
    </div>
  );
}

/** It is given the newest reply, and speaks it as it is written if that was asked for. */
export function Presenter({ corpusId, replyId, words, isOpen }: Reply & { isOpen: boolean }) {
  const [profile, { key, caption, notice }, seenId] = [useProfile().value, useVoice(), useRef(replyId)];
  useEffect(() => {
    const isAwaited = replyId && replyId !== seenId.current && awaited.reply;
    if (isAwaited) awaited.reply = undefined;
    if (key === replyId || isAwaited === "spoken" || (isAwaited && profile?.readsAloud)) say(replyId, corpusId, words, !isOpen);
    seenId.current = replyId;
  }, [replyId, words, isOpen]);
  useEffect(() => hush, []);
  const hasFace = !!profile && profile.avatar !== "NONE" && hasWebGl();
  if (!hasFace && !key && !notice) return null;
  return (
    <section aria-label={translate("profile.voice")} className="flex shrink-0 items-center gap-3 border-b border-(--gray-4) py-2 pr-1.5 pl-4 sm:pl-6">
      {profile && <Portrait profile={profile} className="size-20 sm:size-28" />}
      <p role={notice && "alert"} className={`line-clamp-4 min-w-0 flex-1 wrap-anywhere ${caption ? "text-sm" : MUTED}`}>{notice ?? caption ?? (key ? "…" : translate("voice.idle"))}</p>
      {(key || notice) && <Tool icon={key ? Square : X} label={key ? translate("voice.stop") : translate("common.dismiss")} onClick={hush} />}
    </section>
  );
}

export function ReadAloud({ corpusId, replyId, words }: Reply) {
  const isSpeaking = useVoice().key === replyId;
  return <Tool icon={Volume2} label={translate("voice.read")} aria-pressed={isSpeaking} className="size-10!" onClick={() => (isSpeaking ? hush() : say(replyId, corpusId, words))} />;
}

export function AvatarSwitch() {
  const profile = useProfile().value;
  const toggle = () => changeProfile({ avatar: profile!.avatar !== "NONE" ? "NONE" : profile!.avatarUrl ? "UPLOADED" : "BUILT_IN" }).catch(complain);
  return profile && hasWebGl() ? <Tool icon={Smile} label={translate("profile.avatar")} aria-pressed={profile.avatar !== "NONE"} className="size-10!" onClick={toggle} /> : null;
}
