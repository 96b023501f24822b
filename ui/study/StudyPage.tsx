// All that a student makes of one course or notebook.
import { Button } from "@radix-ui/themes";
import { Files } from "lucide-react";
import { useEffect } from "react";
import { Link, useLocation } from "react-router";

import { translate } from "../browser/i18n";
import { type Page, useFetched } from "../items/api";
import { Awaited } from "../items/Awaited";
import type { OpenSource } from "../richtext/types";
import { Switcher } from "../studio/FormDialog";
import { Empty } from "../studio/parts";
import { call, type Material, type Place, useShown } from "./api";
import { Deck, Decks } from "./Decks";
import { MasteryMap } from "./MasteryMap";
import { Note } from "./Note";
import { Notes } from "./Notes";
import { Onboarded } from "./Onboarding";
import { Return, Scrolling } from "./parts";
import type { Profile } from "./profile";
import { Review } from "./Review";
import { Round } from "./Round";
import { Video } from "./Video";

const LOOKS_AGAIN_MS = 3000;

export function StudyPage({ courseId: corpusId, onCite }: { courseId: string; onCite: OpenSource }) {
  const fetched = useFetched(async () => (await call<Page<Material>>("StudyMaterials", { corpusId })).edges.map(({ node }) => node).filter((each) => each.edition && !each.isAuthorsOnly).reverse(), [corpusId]);
  const { pathname } = useLocation();
  useEffect(() => {
    const timer = fetched.value?.length === 0 ? setTimeout(fetched.reload, LOOKS_AGAIN_MS) : undefined; // one may be being read
    return () => clearTimeout(timer);
  }, [fetched.value]);
  const nothing = (
    <Empty icon={Files} title={translate("materials.none")} hint={translate("study.noMaterials")}>
      <Button asChild><Link to={pathname.replace(/\/study\/?$/, "")}>{translate("course.materials")}</Link></Button>
    </Empty>
  );
  return <Scrolling><Onboarded>{(profile) => <Awaited fetched={fetched}>{(materials) => (materials.length ? <Shown place={{ corpusId, materials, onCite }} profile={profile} /> : nothing)}</Awaited>}</Onboarded></Scrolling>;
}

function Shown({ place, profile }: { place: Place; profile: Profile }) {
  const [address, show] = useShown();
  const [deck, note, video, round] = ["deck", "note", "video", "round"].map((each) => address.get(each));
  const [tabs, tab] = [{ map: translate("study.map"), cards: translate("study.cards"), notes: translate("study.notes") }, address.get("tab") ?? "map"];
  const back = (to: keyof typeof tabs) => <Return onClick={() => show({ tab: to })}>{tabs[to]}</Return>;
  if (address.has("review")) return <>{back("cards")}<Review key={deck} corpusId={place.corpusId} deckId={deck ?? undefined} onCite={place.onCite} onDone={() => show({ tab: "cards" })} /></>;
  if (deck) return <>{back("cards")}<Deck key={deck} id={deck} {...place} /></>;
  if (note) return <>{back("notes")}<Note key={note} id={note} {...place} /></>;
  if (video) return <>{back("notes")}<Video key={video} id={video} {...place} /></>;
  if (round) return <>{back("map")}<Round key={round} id={round} {...place} /></>;
  return (
    <>
      <Switcher value={tab} onChange={(each) => show({ tab: each }, true)} options={Object.entries(tabs)} />
      {tab === "cards" ? <Decks {...place} profile={profile} /> : tab === "notes" ? <Notes {...place} profile={profile} /> : <MasteryMap {...place} profile={profile} />}
    </>
  );
}
