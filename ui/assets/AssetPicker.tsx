import { Button } from "@radix-ui/themes";
import { Globe, Upload } from "lucide-react";
import { useState } from "react";

import { translate } from "../browser/i18n";
import { useFetched } from "../items/api";
import { Awaited } from "../items/Awaited";
import { useRun } from "../studio/api";
import { TextInput } from "../studio/fields";
import { FormDialog } from "../studio/FormDialog";
import { MUTED, Notice, RunProgress } from "../studio/parts";
import { AddModel } from "./Adding";
import { type Asset, call, type Candidate, type Library, modelsOf, mutate, type Prop, useLibrary, whenReady } from "./api";
import { Tiles } from "./Tiles";

const SCREENFUL = 18;

type Props = { courseId: string; title: string; query?: string; hasProps?: boolean; onPick: (candidate: Candidate) => Promise<unknown>; onClose: () => void };
type Outside = { query: string; candidates: Candidate[]; notices: string[] };

/** A model that is picked is downloaded and prepared first, if need be. */
export function AssetPicker(props: Props) {
  const library = useLibrary(props.courseId);
  return <FormDialog title={props.title} width={840} onClose={props.onClose}><Awaited fetched={library}>{(found) => <Choices {...props} library={found} />}</Awaited></FormDialog>;
}

async function everything(library: Library, hasProps: boolean): Promise<Candidate[]> {
  const [{ edges }, props] = await Promise.all([modelsOf(library, null), hasProps ? call<Prop[]>("BuiltInProps", {}) : []]);
  return [...edges.filter(({ node }) => hasProps && node.status === "READY").map(({ node }) => ({ asset: node })), ...props.map((prop) => ({ prop }))];
}

function Choices({ library, query: first = "", hasProps = true, onPick, onClose }: Props & { library: Library }) {
  const [[typed, setTyped], [shown, setShown], [isUploading, setUploading]] = [useState(first), useState(SCREENFUL), useState(false)];
  const [{ isBusy, error }, set] = useState<{ isBusy?: boolean; error?: Error }>({});
  const [[outside, setOutside], [run, finish], query, { organizationId, collections }] = [useState<Outside>(), useRun(), typed.trim(), library];
  const known = useFetched(() => (query ? call<Candidate[]>("AssetCandidates", { organizationId, query }) : everything(library, hasProps)), [query], 300);
  const busyWith = (work: () => Promise<unknown>) => (set({ isBusy: true }), work().then(() => set({}), (thrown) => set({ error: thrown })));
  async function pick({ prop, asset }: Candidate) {
    const ready = asset && asset.status !== "READY" ? await whenReady(await call<Asset>("AdoptAsset", { id: asset.id }), finish) : asset;
    await onPick({ prop, asset: ready });
    onClose();
  }
  async function searchOutside() {
    const started = (await mutate<{ run: { id: string } }>("SearchCollections", { organizationId, query })).run;
    await finish(started);
    setOutside({ ...(await call<Outside>("AssetSearch", { id: started.id })), query });
  }
  const tiles = (candidates: Candidate[]) => <Tiles candidates={candidates} isDisabled={isBusy} onPick={(each) => busyWith(() => pick(each))} />;
  const nothing = <p className={`${MUTED} py-6 text-center`}>{query ? translate("assets.noMatch") : translate("assets.sayWhat")}</p>;
  return (
    <>
      <div className="flex flex-wrap items-center gap-2">
        <TextInput type="search" label={translate("assets.search")} isQuiet limit={100} className="flex-1 basis-56" value={typed} onChange={setTyped} />
        {collections.length > 0 && <Button type="button" variant="soft" disabled={!query || isBusy} title={collections.join(", ")} onClick={() => busyWith(searchOutside)}><Globe size={14} /> {translate("assets.searchOutside")}</Button>}
        <Button type="button" variant="soft" color="gray" disabled={isBusy} onClick={() => setUploading(true)}><Upload size={14} /> {translate("assets.upload")}</Button>
      </div>
      {run && <div><RunProgress run={run} /></div>}
      {error && <Notice colour="red">{error.message}</Notice>}
      {outside?.query === query && (
        <section aria-label={translate("assets.searchOutside")} className="flex flex-col gap-2 border-b border-(--gray-4) pb-4">
          <h3 className="text-sm font-semibold">{collections.join(", ")}</h3>
          {outside.notices.length > 0 && <Notice colour="amber"><ul className="wrap-anywhere">{outside.notices.map((each) => <li key={each}>{each}</li>)}</ul></Notice>}
          {outside.candidates.length ? tiles(outside.candidates) : nothing}
        </section>
      )}
      <Awaited fetched={known}>
        {(all) => {
          const listed = all.filter(({ prop, asset }) => (hasProps || !prop) && !(outside?.query === query && outside.candidates.some((each) => asset && each.asset?.id === asset.id)));
          return (
            <>
              {listed.length ? tiles(listed.slice(0, shown)) : outside?.query !== query && nothing}
              {listed.length > shown && <div><Button type="button" variant="soft" color="gray" onClick={() => setShown(shown + 2 * SCREENFUL)}>{translate("common.showMore")}</Button></div>}
            </>
          );
        }}
      </Awaited>
      {isUploading && <AddModel library={library} onAdded={(asset) => void busyWith(() => pick({ asset }))} onClose={() => setUploading(false)} />}
    </>
  );
}
