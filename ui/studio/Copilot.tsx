import { Button, Switch, TextArea, TextField } from "@radix-ui/themes";
import { Sparkles, X } from "lucide-react";
import { useEffect, useState } from "react";

import { translate } from "../browser/i18n";
import { Diff } from "../richtext/Diff";
import type { Stretch } from "../richtext/types";
import { type Block, call, follow, mutate, type Run } from "./api";
import { saverOf } from "./BlockCard";
import { CARD, MUTED, Notice, RunProgress, Tool } from "./parts";

const ACTIONS = ["WRITE", "EXPAND", "REWRITE", "SIMPLIFY", "TRANSLATE"];
const QUOTING = ["WRITE", "EXPAND"];

type Proposal = { id: string; isUnverified: boolean; droppedSentences: number; diff: Stretch[] };
type Props = { block: Block; name: string; hasModel: boolean; onAccepted: (block: Block) => void; onClose: () => void };

export function Copilot({ block, name, hasModel, onAccepted, onClose }: Props) {
  const [action, setAction] = useState(JSON.stringify(block.document).includes('"text"') ? "EXPAND" : "WRITE");
  const [asked, setAsked] = useState<{ id: string; run: { id: string } }>();
  const [run, setRun] = useState<Run>();
  const [proposal, setProposal] = useState<Proposal>();
  const [error, setError] = useState("");
  const [isGeneral, setGeneral] = useState(false);
  const fail = ({ message }: { message: string | null }) => (setError(message ?? translate("run.cancelled")), setAsked(undefined));

  useEffect(() => {
    setRun(undefined);
    setProposal(undefined);
    if (!asked) return;
    return follow<Run>("RunStateUpdated", asked.run.id, (run) => {
      setRun(run);
      if (run.status === "SUCCEEDED") call<Proposal>("ProposedChange", { id: asked.id }).then(setProposal, fail);
      else if (run.status === "FAILED") fail({ message: run.error });
    });
  }, [asked]);

  async function propose(form: FormData) {
    setError("");
    if (!(await saverOf(block).flush())) return setError(translate("studio.saveFirst"));
    const input = { blockId: block.id, action, instruction: form.get("instruction"), language: form.get("language") };
    mutate<typeof asked>("ProposeChange", { ...input, allowsGeneralKnowledge: isGeneral }).then(setAsked, fail);
    setGeneral(false); // it is allowed for one request at a time
  }
  async function accept() {
    await saverOf(block).flush();
    call<Block>("AcceptProposal", { id: asked!.id }).then((block) => (onAccepted(block), setAsked(undefined)), fail);
  }
  const reject = () => call("RejectProposal", { id: asked!.id }).then(() => setAsked(undefined), fail);

  return (
    <aside aria-label={translate("copilot.title")} className="flex h-full flex-col bg-(--color-background)">
      <div className="flex h-12 shrink-0 items-center gap-2 border-b border-(--gray-4) pr-2 pl-4">
        <Sparkles size={16} className="text-(--accent-11)" />
        <h2 className="min-w-0 flex-1 truncate text-sm font-medium">{translate("copilot.title")} · {name}</h2>
        <Tool icon={X} label={translate("viewer.close")} onClick={onClose} />
      </div>
      <div className="flex min-h-0 flex-1 flex-col gap-4 overflow-y-auto p-4">
        <form hidden={!!asked} className="flex flex-col gap-4" onSubmit={(event) => (event.preventDefault(), propose(new FormData(event.currentTarget)))}>
          <div className="flex flex-wrap gap-1.5">
            {ACTIONS.map((each) => (
              <Button key={each} type="button" variant={each === action ? "solid" : "soft"} color={each === action ? undefined : "gray"} aria-pressed={each === action} disabled={!hasModel && !QUOTING.includes(each)} onClick={() => setAction(each)}>
                {translate(`copilot.action.${each}`)}
              </Button>
            ))}
          </div>
          <p className={MUTED}>{translate(`copilot.about.${action}`)}</p>
          {action === "TRANSLATE" && (
            <label className="flex flex-col gap-1.5 text-sm font-medium">
              {translate("copilot.language")} <TextField.Root name="language" required maxLength={40} />
            </label>
          )}
          <label className="flex flex-col gap-1.5 text-sm font-medium">
            {translate(QUOTING.includes(action) ? "copilot.topic" : "copilot.instruction")}
            <TextArea name="instruction" rows={3} maxLength={1000} />
          </label>
          <label className="flex gap-3 text-sm">
            <Switch checked={isGeneral} disabled={!hasModel} onCheckedChange={setGeneral} />
            <span>
              <span className="font-medium">{translate("copilot.general")}</span>
              <span className={`block ${MUTED}`}>{translate(hasModel ? "copilot.generalHint" : "copilot.noModel")}</span>
            </span>
          </label>
          <Button type="submit" size="3">{translate("copilot.propose")}</Button>
        </form>
        {error && <Notice colour="red">{error}</Notice>}
        {asked && !proposal && run && <div className="flex"><RunProgress run={run} /></div>}
        {proposal && (
          <>
            {proposal.isUnverified && <Notice colour="amber">{translate("copilot.willMark")}</Notice>}
            <div className={`${CARD} p-3`}><Diff stretches={proposal.diff} /></div>
            {proposal.droppedSentences > 0 && <p className={MUTED}>{translate("chat.dropped", { count: proposal.droppedSentences })}</p>}
          </>
        )}
        {asked && (
          <div className="flex gap-2">
            {proposal && <Button size="3" onClick={accept}>{translate("copilot.accept")}</Button>}
            <Button size="3" variant="soft" color="gray" onClick={reject}>{translate(proposal ? "copilot.reject" : "common.cancel")}</Button>
          </div>
        )}
      </div>
    </aside>
  );
}
