import { useState } from "react";
import { Link } from "react-router";

import { formatDay, translate } from "../browser/i18n";
import { Awaited } from "../items/Awaited";
import { Select } from "../studio/fields";
import { MUTED } from "../studio/parts";
import { More } from "../study/parts";
import { useList, useOwnId } from "./api";
import { Grid, Line, Listing, Mark, Panel, Screen } from "./parts";

type Report = { courseId: string; title: string; students: number; started: number; completed: number; overdue: number };
type Certificate = { id: string; studentName: string; courseTitle: string; status: string; expiresAt: string };

export function TrainingPage() {
  const [id, [days, setDays]] = [useOwnId(), useState("60")];
  const [reports, expiring] = [useList<Report>("ConsoleReports", { id }), useList<Certificate>("ExpiringCertificates", { id, days: Number(days) })];
  const heads = [translate("console.course"), translate("training.students"), translate("training.started"), translate("training.completed"), translate("training.overdue")];
  const spans = ["0", "30", "60", "180", "365"].map((each) => [each, each === "0" ? translate("training.expired") : translate("training.within", { days: each })]);
  return (
    <Screen title={translate("training.title")} hint={translate("training.hint")}>
      <Panel title={translate("nav.courses")}>
        <Awaited fetched={reports}>
          {({ rows }) => rows.length ? <Grid label={translate("nav.courses")} heads={heads} rows={rows.map((each) => [<Link to={`/courses/${each.courseId}/report`} className="text-(--accent-11) hover:underline">{each.title}</Link>, each.students, each.started, each.completed, each.overdue])} /> : <p className={MUTED}>{translate("training.noCourses")}</p>}
        </Awaited>
        <More pages={reports} />
      </Panel>
      <Panel title={translate("training.certificates")} action={<Select label={translate("training.certificates")} isQuiet value={days} options={spans} onChange={setDays} />}>
        <Listing of={expiring} empty={translate("training.noneExpiring")}>
          {(each) => <Line key={each.id} title={each.studentName} detail={each.courseTitle}><Mark colour={each.status === "EXPIRED" ? "red" : "amber"}>{each.status === "EXPIRED" ? translate("training.ranOut", { day: formatDay(each.expiresAt) }) : translate("console.until", { day: formatDay(each.expiresAt) })}</Mark></Line>}
        </Listing>
      </Panel>
    </Screen>
  );
}
