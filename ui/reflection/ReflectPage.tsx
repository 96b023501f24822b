import { translate } from "../browser/i18n";
import { Switcher } from "../studio/FormDialog";
import { PAGE } from "../studio/parts";
import { useShown } from "../study/api";
import { Scrolling } from "../study/parts";
import type { InCourse } from "./api";
import { Dashboard } from "./Dashboard";
import { Own } from "./Own";
import { Protocol } from "./Protocol";
import { Schedules } from "./Schedules";
import { Session } from "./Session";

const VIEWS = ["overview", "schedule", "protocol", "own"];

export function ReflectPage({ courseId, isAuthor }: InCourse & { isAuthor: boolean }) {
  const [address, show] = useShown();
  const [session, view] = [address.get("session"), VIEWS.find((each) => each === address.get("view")) ?? "overview"];
  if (session) return <Session key={session} id={session} onLeave={(replace) => show(isAuthor ? { view: "own" } : {}, replace)} />;
  if (!isAuthor) return <Scrolling><Own courseId={courseId} isStudent /></Scrolling>;
  return (
    <div className="min-h-0 flex-1 overflow-y-auto">
      <div className={`${PAGE} max-w-5xl`}>
        <Switcher value={view} onChange={(chosen) => show({ view: chosen })} options={VIEWS.map((each) => [each, translate(`reflect.views.${each}`)])} />
        {view === "overview" && <Dashboard courseId={courseId} />}
        {view === "schedule" && <Schedules courseId={courseId} />}
        {view === "protocol" && <Protocol courseId={courseId} />}
        {view === "own" && <Own courseId={courseId} />}
      </div>
    </div>
  );
}
