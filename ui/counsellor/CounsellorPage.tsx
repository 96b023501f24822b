import { Button } from "@radix-ui/themes";
import { ArrowLeft, Brain, MessageCircleHeart, X } from "lucide-react";
import { useState } from "react";

import { formatDate, translate } from "../browser/i18n";
import { clientFor, type Page, useFetched, usePages } from "../items/api";
import { Awaited } from "../items/Awaited";
import { complain } from "../studio/api";
import { FormDialog } from "../studio/FormDialog";
import { CARD, MUTED, Tool } from "../studio/parts";
import { useAction, useShown } from "../study/api";
import { Entry, Failure, More, Scrolling, TITLE } from "../study/parts";
import { DeleteTalk, Thread } from "../talk/Thread";
import { WhoCanSee } from "../talk/WhoCanSee";
import operations from "./operations.graphql?raw";

type Kept = { id: string; createdAt: string };

const { call } = clientFor(operations);

export function CounsellorPage() {
  const [[address, show], [isRecalling, setRecalling]] = [useShown(), useState(false)];
  const id = address.get("chat");
  return (
    <>
      {id ? (
        <>
          <header className="flex shrink-0 items-center gap-1 border-b border-(--gray-4) px-2 py-1 sm:gap-2 sm:px-4">
            <Tool icon={ArrowLeft} label={translate("counsellor.title")} onClick={() => show({})} />
            <WhoCanSee usually={translate("chat.yoursAlone")} conversationId={id} />
            <Tool icon={Brain} label={translate("counsellor.memory")} onClick={() => setRecalling(true)} />
            <DeleteTalk id={id} label={translate("chat.delete")} hint={translate("counsellor.deleteHint")} onDeleted={() => show({}, true)} />
          </header>
          <Thread key={id} id={id} />
        </>
      ) : (
        <Front onOpen={(chat) => show({ chat })} onRecall={() => setRecalling(true)} />
      )}
      {isRecalling && <Memories onClose={() => setRecalling(false)} />}
    </>
  );
}

function Front({ onOpen, onRecall }: { onOpen: (id: string) => void; onRecall: () => void }) {
  const talks = usePages((after) => call<Page<Kept & { title: string }>>("CounsellorTalks", { after }), []);
  const [ahead, { isBusy, error, act }] = [useFetched(() => call<string[]>("Ahead", {}), []).value, useAction()];
  return (
    <Scrolling>
      <h1 className={TITLE}>{translate("counsellor.title")}</h1>
      <section className={`${CARD} flex flex-col gap-3 p-4`}>
        <p>{translate("counsellor.about")}</p>
        <p className={MUTED}>{translate("counsellor.noTherapist")}</p>
        <div className="flex flex-wrap gap-2">
          <Button size="3" loading={isBusy} onClick={() => act(() => call("StartCounselling", {}).then(({ id }) => onOpen(id)))}>{translate("counsellor.start")}</Button>
          <Button size="3" variant="soft" color="gray" onClick={onRecall}><Brain size={16} /> {translate("counsellor.memory")}</Button>
        </div>
        <Failure error={error} />
        <WhoCanSee usually={translate("chat.yoursAlone")} />
      </section>
      {!!ahead?.length && (
        <section className={`${CARD} p-4`}>
          <h2 className="mb-2 font-semibold tracking-tight">{translate("counsellor.ahead")}</h2>
          <ul className="flex list-disc flex-col gap-1 pl-5 text-sm wrap-anywhere">{ahead.map((each, at) => <li key={at}>{each}</li>)}</ul>
        </section>
      )}
      <h2 className="pt-2 font-semibold tracking-tight">{translate("counsellor.earlier")}</h2>
      <Awaited fetched={talks}>
        {({ rows }) => (rows.length ? rows.map(({ id, title, createdAt }) => <Entry key={id} icon={MessageCircleHeart} title={title} about={formatDate(createdAt)} onClick={() => onOpen(id)} />) : <p className={MUTED}>{translate("counsellor.none")}</p>)}
      </Awaited>
      <More pages={talks} />
    </Scrolling>
  );
}

function Memories({ onClose }: { onClose: () => void }) {
  const kept = useFetched(() => call<(Kept & { text: string })[]>("Remembered", {}), []);
  const eraseAll = () => confirm(translate("counsellor.eraseAllHint")) && call("EraseMemories", {}).then(kept.reload, complain);
  return (
    <FormDialog title={translate("counsellor.memory")} width={560} onClose={onClose} footer={!!kept.value?.length && <Button type="button" variant="soft" color="red" onClick={eraseAll}>{translate("counsellor.eraseAll")}</Button>}>
      <p className={MUTED}>{translate("counsellor.memoryHint")}</p>
      <Awaited fetched={kept}>
        {(rows) => (
          <ul className="divide-y divide-(--gray-4) text-sm">
            {rows.map(({ id, text, createdAt }) => (
              <li key={id} className="flex items-start gap-2 py-2">
                <p dir="auto" className="min-w-0 flex-1 wrap-anywhere">{text}<span className="block text-xs text-(--gray-11)">{formatDate(createdAt)}</span></p>
                <Tool icon={X} label={translate("counsellor.erase")} onClick={() => call("EraseMemory", { id }).then(kept.reload, complain)} />
              </li>
            ))}
            {!rows.length && <li className="py-4 text-center font-medium">{translate("counsellor.blank")}</li>}
          </ul>
        )}
      </Awaited>
    </FormDialog>
  );
}
