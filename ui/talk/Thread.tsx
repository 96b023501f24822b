import { Button, Spinner } from "@radix-ui/themes";
import { ArrowUp, Trash2 } from "lucide-react";
import { Fragment, type ReactNode, useEffect, useState } from "react";

import { Composer } from "../browser/Composer";
import { translate } from "../browser/i18n";
import { type Page, usePages } from "../items/api";
import { Awaited } from "../items/Awaited";
import { complain } from "../studio/api";
import { FormDialog } from "../studio/FormDialog";
import { Notice, Tool } from "../studio/parts";
import { call, follow, isOpen, mutate, type Said } from "./api";
import { Care } from "./Care";

const LONGEST = 2000;

type Props = { id: string; titleOf?: (stage: string) => string | undefined; ending?: ReactNode; onAnswered?: () => unknown };

/** A conversation in which the agent speaks first. An `ending` takes the place of the box to write in. */
export function Thread({ id, titleOf, ending, onAnswered }: Props) {
  const pages = usePages((after) => call<{ messages: Page<Said> }>("Talk", { id, after }).then(({ messages }) => messages), [id]);
  const [{ sending, unsent }, setOwn] = useState({ sending: "", unsent: "" });
  const awaited = pages.value?.rows.find(isOpen)?.id;
  useEffect(() => (awaited ? follow<Said>("Answered", awaited, (now) => void ((now.care || !isOpen(now)) && pages.reload().then(onAnswered))) : undefined), [awaited]);
  function send(text: string) {
    setOwn({ sending: text, unsent: "" });
    mutate("Say", { conversationId: id, text }).then(pages.reload).then(
      () => (setOwn({ sending: "", unsent: "" }), onAnswered?.()),
      (error) => (complain(error), setOwn({ sending: "", unsent: text })),
    );
  }
  return (
    <>
      {/* A reversed column stays scrolled to its end as it grows. */}
      <div className="flex min-h-0 flex-1 flex-col-reverse overflow-y-auto">
        <div className="mx-auto mb-auto flex w-full max-w-3xl flex-col gap-5 p-4 sm:p-6">
          {pages.value?.hasMore && <div><Button variant="soft" color="gray" onClick={pages.more}>{translate("common.showEarlier")}</Button></div>}
          <Awaited fetched={pages}>
            {({ rows }) => (
              <div role="log" aria-label={translate("chat.log")} className="flex flex-col gap-5 text-[15px] leading-relaxed wrap-anywhere">
                {rows.toReversed().map((each, at, all) => (
                  <Fragment key={each.id}>
                    {each.stage && each.stage !== all[at - 1]?.stage && <h2 className="flex items-center gap-3 text-xs font-medium text-(--gray-11) after:h-px after:flex-1 after:bg-(--gray-5)">{titleOf?.(each.stage)}</h2>}
                    {each.speaker === "USER" ? <Own text={each.text} /> : <Reply reply={each} onRetry={at === all.length - 1 ? () => call("AnswerAgain", { id: each.run?.id }).then(pages.reload, complain) : undefined} />}
                  </Fragment>
                ))}
                {sending && <Own text={sending} />}
              </div>
            )}
          </Awaited>
          {ending}
        </div>
      </div>
      {!ending && (
        <div className="mx-auto w-full max-w-3xl">
          <Composer label={translate("talk.own")} maxLength={LONGEST} isWaiting={!pages.value || !!(sending || awaited)} unsent={unsent} focusKey={id} onSend={send}><ArrowUp size={18} /></Composer>
        </div>
      )}
    </>
  );
}

export function DeleteTalk({ id, label, hint, onDeleted }: { id: string; label: string; hint: string; onDeleted: () => unknown }) {
  const [isAsking, setAsking] = useState(false);
  return (
    <>
      <Tool icon={Trash2} label={label} onClick={() => setAsking(true)} />
      {isAsking && <FormDialog title={label} width={440} action={translate("common.delete")} onClose={() => setAsking(false)} onSave={() => call("DeleteTalk", { id }).then(onDeleted)}><p className="text-sm">{hint}</p></FormDialog>}
    </>
  );
}

const Own = ({ text }: { text: string }) => <p dir="auto" className="ml-8 self-end rounded-2xl rounded-br-md bg-(--accent-3) px-4 py-2.5 whitespace-pre-wrap">{text}</p>;

function Reply({ reply, onRetry }: { reply: Said; onRetry?: () => void }) {
  const words = reply.text.slice(reply.care?.length).trim();
  return (
    <div className="flex flex-col gap-3 sm:mr-8">
      {reply.care && <Care words={reply.care} />}
      {words && <p dir="auto" className="whitespace-pre-line">{words}</p>}
      {reply.notice && <p className="text-xs text-(--amber-11)">{reply.notice}</p>}
      {isOpen(reply) && <p className="flex items-center gap-2 text-sm text-(--gray-11)"><Spinner /> {translate("chat.writing")}</p>}
      {reply.status === "FAILED" && <Notice colour="red">{reply.run?.error ?? translate("chat.stopped")}{onRetry && <div><Button variant="soft" onClick={onRetry}>{translate("common.retry")}</Button></div>}</Notice>}
    </div>
  );
}
