import { Button } from "@radix-ui/themes";
import { Award } from "lucide-react";
import { useEffect } from "react";
import { Link, useSearchParams } from "react-router";

import { translate } from "../browser/i18n";
import { useFetched } from "../items/api";
import { Awaited } from "../items/Awaited";
import type { OpenSource } from "../richtext/types";
import { Switcher } from "../studio/FormDialog";
import { Empty, PAGE } from "../studio/parts";
import { Accommodations } from "./Accommodations";
import { Analysis } from "./Analysis";
import { type Activity, call } from "./api";
import { OwnGrades } from "./OwnGrades";
import { Queue } from "./Queue";
import { Table } from "./Table";

type Props = { courseId: string; isAuthor: boolean; onCite: OpenSource; onCounted: (waiting: number) => void };

export function GradesPage(props: Props) {
  return (
    <div className="min-h-0 flex-1 overflow-y-auto">
      <div className={`${PAGE} ${props.isAuthor ? "max-w-6xl" : "max-w-3xl"}`}>
        <h2 className="text-xl font-semibold tracking-tight">{translate("course.grades")}</h2>
        {props.isAuthor ? <Gradebook {...props} /> : <OwnGrades courseId={props.courseId} />}
      </div>
    </div>
  );
}

function Gradebook({ courseId, onCite, onCounted }: Props) {
  const [address, setAddress] = useSearchParams();
  const fetched = useFetched(() => call<Activity[]>("GradeColumns", { courseId }), [courseId]);
  const waiting = useFetched(() => call<{ answersToReview: number }>("AnswersToReview", { courseId }), [courseId]);
  const count = waiting.value?.answersToReview;
  useEffect(() => void (count !== undefined && onCounted(count)), [count]);
  // Opening a source changes the address too, so the tab is remembered beside it.
  const tab = address.get("tab") ?? sessionStorage.getItem(`tab ${courseId}`) ?? "table";
  const choose = (next: string) => (sessionStorage.setItem(`tab ${courseId}`, next), setAddress({ tab: next }, { replace: true }));
  const tabs = [
    ["table", translate("grades.tabTable")],
    ["queue", translate("grades.tabQueue") + (count ? ` (${count})` : "")],
    ["analysis", translate("grades.tabAnalysis")],
    ["extra", translate("grades.tabExtra")],
  ];
  return (
    <Awaited fetched={fetched}>
      {(activities) =>
        !activities.length ? (
          <Empty icon={Award} title={translate("grades.emptyTitle")} hint={translate("grades.emptyHint")}>
            <Button asChild><Link to={`/courses/${courseId}/edit`}>{translate("course.edit")}</Link></Button>
          </Empty>
        ) : (
          <>
            <Switcher value={tab} onChange={choose} options={tabs} />
            {tab === "table" && <Table {...{ courseId, activities }} onWeighed={fetched.reload} />}
            {tab === "queue" && <Queue courseId={courseId} count={count ?? 0} onGraded={waiting.reload} onCite={onCite} />}
            {tab === "analysis" && <Analysis {...{ courseId, activities }} />}
            {tab === "extra" && <Accommodations {...{ courseId, activities }} />}
          </>
        )
      }
    </Awaited>
  );
}
