import { Compass, ListOrdered, Target } from "lucide-react";
import type { ReactNode } from "react";

import { language, ownTimeZone, translate } from "../browser/i18n";
import type { Fetched } from "../items/api";
import { Awaited } from "../items/Awaited";
import { complain } from "../studio/api";
import { CARD, MUTED } from "../studio/parts";
import { TITLE } from "./parts";
import { changeProfile, type Profile, useProfile } from "./profile";

const ICONS = { STRUCTURED: ListOrdered, EXPLORING: Compass, EXAM_DRIVEN: Target };

export function Styles({ value, onChange }: { value: string | null; onChange: (style: string) => void }) {
  return (
    <div className="grid gap-3 sm:grid-cols-3">
      {Object.entries(ICONS).map(([style, Icon]) => (
        <button key={style} type="button" aria-pressed={value === style} onClick={() => onChange(style)} className={`${CARD} flex cursor-pointer flex-col gap-1.5 p-4 text-left hover:border-(--accent-8) aria-pressed:border-(--accent-9) aria-pressed:bg-(--accent-2)`}>
          <span className="flex items-center gap-2 font-semibold"><Icon size={18} className="shrink-0 text-(--accent-11)" /> {translate(`profile.style.${style}`)}</span>
          <span className={MUTED}>{translate(`profile.aboutStyle.${style}`)}</span>
        </button>
      ))}
    </div>
  );
}

/** The one question comes first. The answer also takes the browser's time zone and language. */
export function Onboarded({ children }: { children: (profile: Profile) => ReactNode }) {
  const choose = (style: string) => changeProfile({ style, language, timeZone: ownTimeZone() }).catch(() => changeProfile({ style, language })).catch(complain);
  return (
    <Awaited fetched={useProfile() as Fetched<Profile>}>
      {(profile) =>
        profile.style ? children(profile) : (
          <section className="flex flex-col gap-4 sm:py-10">
            <div>
              <h2 className={TITLE}>{translate("profile.question")}</h2>
              <p className={MUTED}>{translate("profile.questionHint")}</p>
            </div>
            <Styles value={null} onChange={choose} />
          </section>
        )
      }
    </Awaited>
  );
}
