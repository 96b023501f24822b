import { Button } from "@radix-ui/themes";
import { ArrowLeft, Pencil } from "lucide-react";
import { useEffect, useState } from "react";
import { Link } from "react-router";

import { translate } from "../browser/i18n";
import { useFetched } from "../items/api";
import { Awaited } from "../items/Awaited";
import { TextBox } from "../studio/fields";
import { FormDialog } from "../studio/FormDialog";
import { CARD, MUTED, Tool } from "../studio/parts";
import { Scrolling } from "../study/parts";
import { DeleteTalk, Thread } from "../talk/Thread";
import { WhoCanSee } from "../talk/WhoCanSee";
import { call, follow, HEADING, mutate, type Parts, PARTS, type Reflection } from "./api";

export function Session({ id, onLeave }: { id: string; onLeave: (replace?: boolean) => void }) {
  const fetched = useFetched(() => call<Reflection>("OneReflection", { id }), [id]);
  const own = fetched.value;
  useEffect(() => (own?.status === "ACTIVE" ? follow("ReflectionMoved", id, fetched.reload) : undefined), [id, own?.status]);
  if (!own) return <Scrolling><Awaited fetched={fetched}>{() => null}</Awaited></Scrolling>;
  return (
    <>
      <header className="shrink-0 border-b border-(--gray-4) px-2 pb-2 sm:px-4">
        <div className="flex items-center gap-1 sm:gap-2">
          <Tool icon={ArrowLeft} label={translate("reflect.own")} onClick={() => onLeave()} />
          <WhoCanSee usually={translate("reflect.private")} conversationId={id} />
          <DeleteTalk id={id} label={translate("reflect.delete")} hint={translate("reflect.deleteHint")} onDeleted={() => onLeave(true)} />
        </div>
        <Stages own={own} />
      </header>
      <Thread id={id} titleOf={(stage) => own.stages.find(({ key }) => key === stage)?.title} onAnswered={fetched.reload} ending={own.summary && <Summary own={own} parts={own.summary} onCorrected={fetched.reload} />} />
    </>
  );
}

function Stages({ own: { stages, stage, status, transitions } }: { own: Reflection }) {
  const here = status === "COMPLETED" ? stages.length : stages.findIndex(({ key }) => key === stage);
  const isVisited = (key: string) => transitions.some((each) => each.stage === key);
  return (
    <div className="px-2">
      <ol aria-label={translate("reflect.stages")} className="flex gap-1.5">
        {stages.map(({ key, title }, at) => (
          <li key={key} aria-current={at === here ? "step" : undefined} className="min-w-0 flex-1 text-xs text-(--gray-11) aria-[current]:font-semibold aria-[current]:text-(--gray-12)">
            <div className={`mb-1 h-1.5 rounded-full ${at === here ? "bg-(--accent-7)" : isVisited(key) ? "bg-(--accent-9)" : "bg-(--gray-5)"}`} />
            <span className="block truncate max-sm:sr-only">{title}</span>
          </li>
        ))}
      </ol>
      <p aria-hidden className="text-xs font-medium sm:hidden">{stages[here] ? `${here + 1}/${stages.length} · ${stages[here].title}` : translate("reflect.finished")}</p>
    </div>
  );
}

function Summary({ own, parts, onCorrected }: { own: Reflection; parts: Parts; onCorrected: () => unknown }) {
  const [typed, setTyped] = useState<Parts>();
  return (
    <section aria-label={translate("reflect.summary")} className={`${CARD} flex flex-col gap-3 p-4`}>
      <header className="flex items-center justify-between gap-2">
        <h2 className={HEADING}>{translate("reflect.summary")}</h2>
        <Button variant="soft" onClick={() => setTyped(parts)}><Pencil size={14} /> {translate("reflect.correct")}</Button>
      </header>
      <dl className="flex flex-col gap-3 wrap-anywhere">
        {PARTS.map((each) => (
          <div key={each}>
            <dt className="text-xs font-medium text-(--gray-11)">{translate(`reflect.parts.${each}`)}</dt>
            <dd dir="auto" className={`whitespace-pre-line ${parts[each] ? "" : `${MUTED} italic`}`}>{parts[each] || translate("reflect.blank")}</dd>
          </div>
        ))}
      </dl>
      {own.taskId && <Link to="/today" className="text-sm text-(--accent-11) underline">{translate("reflect.task")}</Link>}
      {typed && (
        <FormDialog title={translate("reflect.summary")} isChanged={typed !== parts} onClose={() => setTyped(undefined)} onSave={() => mutate("CorrectSummary", { id: own.id, ...typed }).then(onCorrected)}>
          {PARTS.map((each) => <TextBox key={each} label={translate(`reflect.parts.${each}`)} limit={4000} value={typed[each]} onChange={(words) => setTyped({ ...typed, [each]: words })} />)}
        </FormDialog>
      )}
    </section>
  );
}
