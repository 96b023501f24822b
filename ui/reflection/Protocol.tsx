import { Button } from "@radix-ui/themes";
import { useRef, useState } from "react";
import { toast } from "sonner";

import { formatDate, translate } from "../browser/i18n";
import { useFetched } from "../items/api";
import { Awaited } from "../items/Awaited";
import { Select } from "../studio/fields";
import { CARD, MUTED, Notice } from "../studio/parts";
import { useAction } from "../study/api";
import { Failure } from "../study/parts";
import { call, HEADING, type InCourse, mutate, type Stage } from "./api";

type Version = { version: number; source: string; createdAt: string; savedBy: string | null };
type Outline = Stage & { question: string; minTurns: number; maxTurns: number };

const LINE_HEIGHT = 20;

export const useVersions = (courseId: string) => useFetched(() => call<{ edges: { node: Version }[] }>("Protocols", { courseId }).then(({ edges }) => edges.map(({ node }) => node)), [courseId]);

export function Protocol({ courseId }: InCourse) {
  const fetched = useVersions(courseId);
  return <Awaited fetched={fetched}>{(versions) => <Editor courseId={courseId} versions={versions} onSaved={fetched.reload} />}</Awaited>;
}

/** What is typed outlasts a reload, or a look at another page. */
function Editor({ courseId, versions, onSaved }: InCourse & { versions: Version[]; onSaved: () => unknown }) {
  const [newest, key] = [versions[0]!, `protocol:${courseId}`];
  const [source, setSource] = useState(sessionStorage.getItem(key) ?? newest.source);
  const [box, { isBusy, error, act }] = [useRef<HTMLDivElement>(null), useAction()];
  const checked = useFetched(() => call<Outline[]>("CheckProtocol", { courseId, source }), [source], 500);
  const faultyLine = checked.error?.field === "source" ? Number(/^\S+ (\d+):/.exec(checked.error.message)?.[1]) : NaN;
  const type = (typed: string) => (setSource(typed), sessionStorage.setItem(key, typed));
  const save = () => mutate<Version>("SaveProtocol", { courseId, source, basedOn: newest.version }).then(({ version }) => (sessionStorage.removeItem(key), toast(translate("protocol.saved", { version })), onSaved()));
  const shown = versions.find((each) => each.source === source);
  const options = versions.map(({ version, createdAt, savedBy }) => [`${version}`, `${version} · ${savedBy ? `${savedBy}, ${formatDate(createdAt)}` : translate("protocol.default")}`]);
  const load = (number: string) => (shown || confirm(translate("form.discard"))) && type(versions.find(({ version }) => `${version}` === number)!.source);
  return (
    <div className="grid items-start gap-4 lg:grid-cols-[minmax(0,1fr)_18rem]">
      <div className="flex min-w-0 flex-col gap-3">
        <div className="flex flex-wrap items-end gap-2">
          <Select label={translate("protocol.version")} className="flex-1 basis-40" value={`${shown?.version ?? ""}`} options={shown ? options : [["", translate("protocol.unsaved")], ...options]} onChange={load} />
          <Button className="h-9!" loading={isBusy} disabled={source === newest.source} onClick={() => act(save)}>{translate("protocol.save")}</Button>
        </div>
        {error?.message !== checked.error?.message && <Failure error={error} />}
        <div ref={box} className={`${CARD} flex h-[55dvh] items-start overflow-auto font-mono text-[13px] leading-5 outline-(--accent-8) focus-within:outline-2`}>
          <div aria-hidden className="sticky left-0 min-h-full shrink-0 bg-(--gray-2) py-2 text-right text-(--gray-11) select-none">
            {source.split("\n").map((_, at) => <div key={at} className={`px-2 ${at + 1 === faultyLine ? "bg-(--red-9) text-white" : ""}`}>{at + 1}</div>)}
          </div>
          <textarea aria-label={translate("protocol.source")} wrap="off" spellCheck={false} autoCapitalize="off" value={source} onChange={({ target }) => type(target.value)} rows={source.split("\n").length} cols={source.split("\n").reduce((most, line) => Math.max(most, line.length + 4), 40)} className="shrink-0 grow resize-none overflow-hidden p-2 outline-none" />
        </div>
        {checked.error && (
          <Notice colour="red">
            {checked.error.message}
            {faultyLine > 0 && <div><Button variant="soft" onClick={() => box.current?.scrollTo(0, (faultyLine - 4) * LINE_HEIGHT)}>{translate("protocol.show")}</Button></div>}
          </Notice>
        )}
      </div>
      <section aria-label={translate("reflect.stages")} className={`${CARD} flex flex-col gap-3 p-4 ${checked.error ? "opacity-60" : ""}`}>
        <h2 className={HEADING}>{translate("reflect.stages")}</h2>
        <ol className="flex list-decimal flex-col gap-3 pl-5 text-sm wrap-anywhere">
          {checked.value?.map(({ key: own, title, question, minTurns, maxTurns }) => (
            <li key={own}><span className="font-medium">{title}</span> <span className="text-xs text-(--gray-11)">{translate("protocol.turns", { least: minTurns, most: maxTurns })}</span><p className={MUTED}>{question}</p></li>
          ))}
        </ol>
        <p className="text-xs text-(--gray-11)">{translate("protocol.hint")}</p>
      </section>
    </div>
  );
}
