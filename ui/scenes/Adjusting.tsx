import { Button } from "@radix-ui/themes";
import { useState } from "react";

import { translate } from "../browser/i18n";
import { TextInput } from "../studio/fields";
import { Notice } from "../studio/parts";
import { call } from "./api";
import { Findings } from "./Findings";
import type { Check, SceneDocument } from "./types";
import { Overlook } from "./Watching";

type Edit = { document: SceneDocument; check: Check };
type Props = { courseId: string; scene: SceneDocument; check: Check; onChange: (scene: SceneDocument) => void };

/** The scene from above, and a wish for it. A change is shown first, and is taken only if it is proven. */
export function Adjusting({ courseId, scene, check, onChange }: Props) {
  const [wish, setWish] = useState<string>();
  const [{ edit, error, isBusy }, set] = useState<{ edit?: Edit; error?: Error; isBusy?: boolean }>({});
  const shown = edit?.check.stage ? edit.check : check;
  function propose() {
    if (!wish?.trim() || isBusy) return;
    set({ isBusy: true });
    call<Edit>("SceneEdit", { courseId, document: scene, wish }).then((found) => set({ edit: found }), (thrown) => set({ error: thrown }));
  }
  return (
    <>
      <Overlook layout={shown.stage!} view={shown.view!} />
      <div className="flex items-end gap-2" onKeyDown={(event) => event.key === "Enter" && (event.preventDefault(), propose())}>
        <TextInput label={translate("scene.wish")} className="min-w-0 flex-1" value={wish} onChange={setWish} />
        <Button type="button" variant="soft" loading={isBusy} onClick={propose}>{translate("scene.propose")}</Button>
      </div>
      {error && <Notice colour="red">{error.message}</Notice>}
      {edit && (
        <section aria-label={translate("scene.proposal")} className="flex flex-col gap-2 rounded-xl border border-(--accent-7) p-3">
          <h3 className="text-sm font-semibold">{translate("scene.proposal")}</h3>
          <Findings check={edit.check} />
          <div className="flex gap-2">
            <Button type="button" disabled={edit.check.verdict !== "PROVEN"} onClick={() => (onChange(edit.document), setWish(undefined), set({}))}>{translate("scene.accept")}</Button>
            <Button type="button" variant="soft" color="gray" onClick={() => set({})}>{translate("scene.discard")}</Button>
          </div>
        </section>
      )}
    </>
  );
}
