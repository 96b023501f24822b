import { Badge, Button } from "@radix-ui/themes";
import { useEffect } from "react";

import { formatClock, translate } from "../browser/i18n";
import { useFetched } from "../items/api";
import { Awaited } from "../items/Awaited";
import type { Citation } from "../richtext/types";
import { complain } from "../studio/api";
import { CARD, Loading, Notice } from "../studio/parts";
import { call, type Line, open, type Place } from "./api";
import { Lines } from "./Note";
import { TITLE } from "./parts";

type Moment = { title: string; citation: (Citation & { startSeconds?: number }) | null };
type Analysis = { status: string | null; error: string | null; summary: Line[]; concepts: Moment[]; chapters: Moment[]; subjects: string[] };

const LOOKS_AGAIN_MS = 1000;
const PART = `${CARD} flex flex-col gap-2.5 p-4`;

export function Video({ id, materials, onCite }: Place & { id: string }) {
  const fetched = useFetched(() => call<Analysis>("OneAnalysis", { id }).then((found) => (found.status ? found : call<Analysis>("AnalyseVideo", { id }))), [id]);
  const isUnderWay = ["QUEUED", "RUNNING"].includes(fetched.value?.status ?? "");
  useEffect(() => {
    const timer = isUnderWay ? setTimeout(fetched.reload, LOOKS_AGAIN_MS) : undefined;
    return () => clearTimeout(timer);
  }, [fetched.value]);
  const findings = ({ summary, concepts, chapters, subjects }: Analysis) => (
    <>
      <div className="flex flex-wrap gap-1.5">{subjects.map((each) => <Badge key={each} size="2">{each}</Badge>)}</div>
      <section className={PART}>
        <h3 className="font-semibold tracking-tight">{translate("video.chapters")}</h3>
        <ol className="-mx-2">
          {chapters.map(({ title, citation }, at) => citation && <li key={at}><button type="button" onClick={() => open(onCite, citation)} className="flex min-h-10 w-full cursor-pointer items-center gap-3 rounded-lg px-2 py-1 text-left text-sm wrap-anywhere hover:bg-(--gray-a3)"><span className="shrink-0 font-medium text-(--accent-11) tabular-nums">{formatClock(citation.startSeconds ?? 0)}</span> {title}</button></li>)}
        </ol>
      </section>
      {summary.length > 0 && <section className={PART}><h3 className="font-semibold tracking-tight">{translate("notes.kind.SUMMARY")}</h3><Lines lines={summary} onCite={onCite} /></section>}
      {concepts.length > 0 && (
        <section className={PART}>
          <h3 className="font-semibold tracking-tight">{translate("video.concepts")}</h3>
          <div className="flex flex-wrap gap-1.5">{concepts.map(({ title, citation }, at) => citation && <Button key={at} variant="soft" color="gray" radius="full" onClick={() => open(onCite, citation)}>{title}</Button>)}</div>
        </section>
      )}
    </>
  );
  const failure = ({ error }: Analysis) => <Notice colour="amber">{error ?? translate("run.cancelled")}<div><Button variant="soft" onClick={() => call("AnalyseVideo", { id }).then(fetched.reload, complain)}>{translate("common.retry")}</Button></div></Notice>;
  return (
    <>
      <h2 className={TITLE}>{materials.find((each) => each.id === id)?.title}</h2>
      <Awaited fetched={fetched}>{(found) => (isUnderWay ? <Loading /> : found.status === "SUCCEEDED" ? findings(found) : failure(found))}</Awaited>
    </>
  );
}
