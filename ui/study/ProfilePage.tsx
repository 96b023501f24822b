import { Button } from "@radix-ui/themes";
import { Upload } from "lucide-react";
import { useState } from "react";
import { toast } from "sonner";

import { Portrait } from "../avatar/Presenter";
import { formatLanguage, language, setLanguage, translate } from "../browser/i18n";
import { enqueue } from "../browser/uploads";
import type { Fetched } from "../items/api";
import { Awaited } from "../items/Awaited";
import { chooseFile, complain } from "../studio/api";
import { Check, Select, TextInput } from "../studio/fields";
import { CARD, MUTED } from "../studio/parts";
import { OwnPassword } from "../usernames/OwnPassword";
import { useAction } from "./api";
import { Styles } from "./Onboarding";
import { Failure, Scrolling, TITLE } from "./parts";
import { changeProfile, type Profile, useProfile } from "./profile";

export function ProfilePage() {
  return (
    <Scrolling>
      <h1 className={TITLE}>{translate("profile.title")}</h1>
      <Awaited fetched={useProfile() as Fetched<Profile>}>
        {(profile) => (
          <>
            <h2 className="font-semibold tracking-tight">{translate("profile.styleTitle")}</h2>
            <Styles value={profile.style} onChange={(style) => changeProfile({ style }).catch(complain)} />
            <Particulars profile={profile} />
            <Avatar profile={profile} />
            <OwnPassword />
          </>
        )}
      </Awaited>
    </Scrolling>
  );
}

function Particulars({ profile: { displayName, pronouns, tone, timeZone } }: { profile: Profile }) {
  const [[typed, setTyped], { isBusy, error, act }] = [useState({ displayName, pronouns, tone, timeZone, language }), useAction()];
  const bound = (field: keyof typeof typed) => ({ value: typed[field], onChange: (value: string) => setTyped({ ...typed, [field]: value }) });
  const save = () => changeProfile(typed).then(() => (typed.language === language ? toast(translate("common.saved")) : setLanguage(typed.language)));
  return (
    <form className={`${CARD} grid gap-3 p-4 sm:grid-cols-2`} onSubmit={(event) => (event.preventDefault(), act(save))}>
      <TextInput label={translate("profile.name")} limit={60} {...bound("displayName")} />
      <TextInput label={translate("profile.pronouns")} limit={30} {...bound("pronouns")} />
      <Select label={translate("profile.tone")} options={["NEUTRAL", "FRIENDLY", "BRIEF"].map((each) => [each, translate(`profile.tones.${each}`)])} {...bound("tone")} />
      <Select label={translate("profile.language")} options={["en", "ru"].map((each) => [each, formatLanguage(each)])} {...bound("language")} />
      <Select label={translate("profile.timeZone")} options={[...new Set([timeZone, "UTC", ...Intl.supportedValuesOf("timeZone")])].map((each) => [each, each.replaceAll("_", " ")])} {...bound("timeZone")} />
      <div className="flex items-end justify-end"><Button type="submit" loading={isBusy}>{translate("common.save")}</Button></div>
      <div className="empty:hidden sm:col-span-2"><Failure error={error} /></div>
    </form>
  );
}

function Avatar({ profile }: { profile: Profile }) {
  const { isBusy, error, act } = useAction();
  const kinds = ["NONE", "BUILT_IN", ...(profile.avatarUrl ? ["UPLOADED"] : [])];
  const upload = (file: File) => enqueue(file, "").then((fileId) => (fileId ? changeProfile({ fileId }, "SetAvatar") : undefined));
  return (
    <section className={`${CARD} flex flex-wrap gap-4 p-4`}>
      <div className="flex min-w-0 flex-1 basis-56 flex-col gap-3">
        <h2 className="font-semibold tracking-tight">{translate("profile.voice")}</h2>
        <Check label={translate("profile.readsAloud")} value={profile.readsAloud} onChange={(readsAloud) => changeProfile({ readsAloud }).catch(complain)} />
        <Select label={translate("profile.avatar")} value={profile.avatar} options={kinds.map((each) => [each, translate(`profile.avatars.${each}`)])} onChange={(avatar) => changeProfile({ avatar }).catch(complain)} />
        <p className={MUTED}>{translate("profile.avatarHint")}</p>
        <div className="flex flex-wrap gap-2">
          <Button variant="soft" loading={isBusy} onClick={() => chooseFile(".vrm").then((file) => file && act(() => upload(file)))}><Upload size={14} /> {translate("profile.upload")}</Button>
          {profile.avatarUrl && <Button variant="soft" color="red" onClick={() => act(() => changeProfile({ fileId: null }, "SetAvatar"))}>{translate("profile.deleteAvatar")}</Button>}
        </div>
        <Failure error={error} />
      </div>
      <Portrait profile={profile} className="size-44" />
    </section>
  );
}
