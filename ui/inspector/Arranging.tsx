// The room from above, with the means to change what is in it.
import { Button } from "@radix-ui/themes";
import { Footprints, Plus, X } from "lucide-react";
import { useMemo, useRef, useState } from "react";

import { AssetPicker } from "../assets/AssetPicker";
import { translate } from "../browser/i18n";
import { useFetched } from "../items/api";
import { Awaited } from "../items/Awaited";
import { call, mutate } from "../scenes/api";
import type { Check, Frame, Layout, SceneDocument, View } from "../scenes/types";
import { Overlook, Reel } from "../scenes/Watching";
import { Select } from "../studio/fields";
import { MUTED, Notice } from "../studio/parts";
import { type Editing, entityAt, optionsOf } from "./document";
import { ThingPanel } from "./ThingPanel";
import { type Proposal, Wishing } from "./Wishing";

export type Drawn = { stage: Layout; view: View };
type Arranged = { document: SceneDocument; entityId: string; stage: Layout | null; view: View | null };
type Props = Editing & { courseId: string; hasModel: boolean; drawn: Drawn; isProven: boolean; chosenId?: string; onChoose: (id?: string) => void; onArranged: (scene: SceneDocument, drawn?: Drawn) => void };

export function Arranging({ courseId, hasModel, drawn, isProven, chosenId, onChoose, onArranged, ...editing }: Props) {
  const { scene, problems } = editing;
  const [latest, turn] = [useRef(scene), useRef<Promise<unknown>>(Promise.resolve())];
  const [error, setError] = useState<Error>();
  const [proposed, setProposed] = useState<Proposal>();
  const [picking, setPicking] = useState<{ entityId?: string; name?: string }>();
  const [isWatching, setWatching] = useState(false);
  latest.current = scene;
  const proposal = proposed?.basis === scene ? proposed : undefined;
  const shown = proposal?.check.stage ? (proposal.check as Drawn) : drawn;
  const layout = useMemo(() => ({ ...shown.stage, things: shown.stage.things.map((each) => ({ ...each, isFixed: false, isInteractive: true })) }), [shown.stage]);
  const chosen = proposal ? undefined : layout.things.find(({ id }) => id === chosenId);

  /** One at a time, and afresh if the scene has changed while the server was at it. */
  function arrange(handling: object): Promise<void> {
    async function send(): Promise<void> {
      const document = latest.current;
      const done = await call<Arranged>("ArrangeScene", { input: { courseId, document, ...handling } });
      if (latest.current !== document) return send();
      onArranged((latest.current = done.document), done.stage ? (done as Drawn) : undefined);
      onChoose(done.entityId);
    }
    setError(undefined);
    return (turn.current = turn.current.then(send, send));
  }
  const handle = (pose: object) => arrange({ entityId: chosenId, ...pose }).catch(setError);
  const faultyIds = (proposal?.check.problems ?? problems).map(({ path }) => entityAt(proposal?.document ?? scene, path)?.id);

  if (isWatching) return <Walkthrough scene={scene} onClose={() => setWatching(false)} />;
  return (
    <div className="grid gap-4 md:grid-cols-[minmax(0,1fr)_16rem]">
      <div className="flex min-w-0 flex-col gap-3">
        <Overlook layout={layout} view={shown.view} chosenId={chosen?.id} onChoose={onChoose} editing={{ faultyIds, onHandle: handle }} />
        <Wishing courseId={courseId} scene={scene} hasModel={hasModel} proposal={proposal} onProposed={setProposed} onAccept={(accepted) => onArranged(accepted, proposal!.check as Drawn)} />
      </div>
      <div className="flex min-w-0 flex-col gap-3">
        <Select label={translate("inspector.thing")} value={chosen?.id ?? ""} options={[["", "—"], ...optionsOf(layout.things).toSorted((one, other) => one[1]!.localeCompare(other[1]!))]} onChange={(id) => (setProposed(undefined), onChoose(id || undefined))} />
        {chosen ? <ThingPanel key={chosen.id} {...editing} thing={chosen} onHandle={handle} onReplace={() => setPicking({ entityId: chosen.id, name: chosen.name })} /> : <p className={MUTED}>{translate("inspector.how")}</p>}
        {error && <Notice colour="red">{error.message}</Notice>}
        <div className="mt-auto flex flex-col gap-2">
          <Button type="button" variant="soft" color="gray" onClick={() => setPicking({})}><Plus size={14} /> {translate("inspector.addThing")}</Button>
          <Button type="button" variant="soft" color="gray" disabled={!isProven} onClick={() => setWatching(true)}><Footprints size={14} /> {translate("inspector.watch")}</Button>
        </div>
      </div>
      {picking && (
        <AssetPicker
          courseId={courseId}
          title={picking.entityId ? translate("inspector.replaceNamed", { name: picking.name }) : translate("inspector.addThing")}
          query={picking.name}
          onClose={() => setPicking(undefined)}
          onPick={async ({ prop, asset }) => {
            const shape = prop ? { prop: { type: prop.id } } : { model: await mutate("UseAsset", { courseId, assetId: asset!.id }) };
            await arrange({ entityId: picking.entityId, shape: picking.entityId ? shape : { ...shape, name: (prop ?? asset)!.name } });
          }}
        />
      )}
    </div>
  );
}

function Walkthrough({ scene, onClose }: { scene: SceneDocument; onClose: () => void }) {
  const fetched = useFetched(() => call<Check & { frames: Frame[] | null }>("SceneWalkthrough", { document: scene }), [scene]);
  return (
    <div className="mx-auto flex w-full max-w-2xl flex-col gap-2">
      <div><Button type="button" variant="soft" color="gray" onClick={onClose}><X size={14} /> {translate("inspector.stopWatching")}</Button></div>
      <Awaited fetched={fetched}>{({ stage, frames }) => frames && <Reel key={frames.length} layout={stage!} frames={frames} />}</Awaited>
    </div>
  );
}
