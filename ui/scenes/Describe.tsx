// Having a practical made: from an author's words, or from a procedure that was found in the materials.
import { Button } from "@radix-ui/themes";
import { Box, Sparkles } from "lucide-react";
import { useState } from "react";

import { translate } from "../browser/i18n";
import { useFetched } from "../items/api";
import { useRun } from "../studio/api";
import { TextBox } from "../studio/fields";
import { FormDialog } from "../studio/FormDialog";
import { CARD, MUTED, Notice, RunProgress } from "../studio/parts";
import { call, mutate } from "./api";

type Offer = { title: string; stepCount: number; prompt: string; lessonId: string | null };
type Props = { courseId: string; lessonId?: string; onMade: (sceneId: string) => Promise<unknown> | void };

const MOST_SUGGESTED = 6;

const useOffers = (courseId: string, key?: unknown) => useFetched(() => call<Offer[]>("PracticalOffers", { courseId }), [courseId, key]).value ?? [];

function useGenerating({ courseId, onMade }: Props) {
  const [run, finish] = useRun();
  async function generate(prompt: string, lessonId?: string | null) {
    const pending = await mutate<{ id: string; run: { id: string } }>("GenerateScene", { courseId, lessonId, prompt });
    await finish(pending.run);
    await onMade(pending.id);
  }
  return [run, generate] as const;
}

export function Describe({ onClose, ...props }: Props & { onClose: () => void }) {
  const [prompt, setPrompt] = useState<string>();
  const [[run, generate], offers] = [useGenerating(props), useOffers(props.courseId)];
  return (
    <FormDialog title={translate("scene.describe")} width={560} action={translate("bank.generate")} onSave={() => generate(prompt ?? "", props.lessonId)} onClose={onClose}>
      <p className={MUTED}>{translate("scene.describeHint")}</p>
      <TextBox label={translate("scene.procedure")} limit={4000} box="min-h-32" value={prompt} onChange={setPrompt} />
      {offers.length > 0 && (
        <div className="flex flex-wrap items-center gap-1.5">
          <span className="text-xs text-(--gray-11)">{translate("scene.inMaterials")}</span>
          {offers.slice(0, MOST_SUGGESTED).map((each, at) => <button key={at} type="button" onClick={() => setPrompt(each.prompt)} className="max-w-full cursor-pointer truncate rounded-full bg-(--accent-a3) px-2.5 py-1 text-xs text-(--accent-11) hover:bg-(--accent-a4)">{each.title}</button>)}
        </div>
      )}
      {run && <div><RunProgress run={run} /></div>}
    </FormDialog>
  );
}

/** Those of one lesson, or of the whole course. They are looked for again when `refreshKey` changes. */
export function Suggested({ refreshKey, ...props }: Props & { refreshKey: unknown }) {
  const [[run, generate], [{ busy, error }, set]] = [useGenerating(props), useState<{ busy?: Offer; error?: Error }>({})];
  const offers = useOffers(props.courseId, refreshKey).filter(({ lessonId }) => !props.lessonId || lessonId === props.lessonId);
  const make = (offer: Offer) => (set({ busy: offer }), generate(offer.prompt, offer.lessonId).then(() => set({}), (thrown) => set({ error: thrown })));
  if (!offers.length) return null;
  return (
    <section aria-label={translate("scene.suggested")} className={`${CARD} flex flex-col gap-2 p-3`}>
      <p className="flex items-center gap-2 text-sm font-semibold"><Box size={16} className="shrink-0 text-(--accent-11)" /> {translate("scene.suggested")}</p>
      <div className="flex max-h-64 flex-col gap-2 overflow-y-auto">
        {offers.map((each, at) => (
          <div key={at} className="flex flex-wrap items-center gap-x-3 gap-y-1">
            <span className="min-w-0 flex-1 basis-40 text-sm wrap-anywhere">{each.title} <span className="text-(--gray-11)">· {translate("scene.stepCount", { count: each.stepCount })}</span></span>
            <Button variant="soft" disabled={!!busy} loading={busy === each} aria-label={`${translate("scene.make")}: ${each.title}`} onClick={() => make(each)}><Sparkles size={14} /> {translate("scene.make")}</Button>
          </div>
        ))}
      </div>
      {run && <div><RunProgress run={run} /></div>}
      {error && <Notice colour="red">{error.message}</Notice>}
    </section>
  );
}
