import { Button } from "@radix-ui/themes";
import { Replace, Trash2 } from "lucide-react";
import { useEffect, useRef, useState } from "react";

import { translate } from "../browser/i18n";
import type { Pose, Thing } from "../scenes/types";
import type { Triple } from "../stage/parts";
import { NumberInput, TextInput } from "../studio/fields";
import { Notice } from "../studio/parts";
import { type Editing, entityAt, pileOn, thingsIn, usersOf, withoutThings, withThing } from "./document";

const TYPING_MS = 500;

type Props = Editing & { thing: Thing; onHandle: (pose: Partial<Pose>) => void; onReplace: () => void };

/** All that the gizmo does can be done here too, from a keyboard. */
export function ThingPanel({ scene, problems, onChange, thing, onHandle, onReplace }: Props) {
  const [typed, timer] = [useRef<Partial<Pose>>({}), useRef<number>(undefined)];
  const meant = useRef(thing.position); // what was typed, until the server has settled it
  useEffect(() => void (meant.current = typed.current.position ?? thing.position), [thing]);
  const [refusal, setRefusal] = useState<string>();
  const flush = () => (clearTimeout(timer.current), Object.keys(typed.current).length && onHandle(typed.current), (typed.current = {}));
  useEffect(() => () => clearTimeout(timer.current), []);
  const entity = thingsIn(scene).find(({ id }) => id === thing.id);
  if (!entity) return null;
  function type(changes: Partial<Pose>) {
    typed.current = { ...typed.current, ...changes };
    clearTimeout(timer.current);
    timer.current = window.setTimeout(flush, TYPING_MS);
  }
  function rename(name: string) {
    const [isLabelled, isDescribed] = [entity!.label?.text === entity!.name, entity!.interaction?.look === entity!.name];
    onChange(withThing(scene, thing.id, { name, ...(isLabelled && { label: { text: name } }), ...(isDescribed && { interaction: { ...entity!.interaction, look: name } }) }));
  }
  function remove() {
    const pile = pileOn(scene, thing.id);
    const names = usersOf(scene, pile).map(({ title }) => title ?? translate("inspector.reactions"));
    if (names.length) setRefusal(translate("inspector.inUse", { names: [...new Set(names)].join("; ") }));
    else onChange(withoutThings(scene, pile));
  }
  const along = (axis: number, label: string) => <NumberInput label={label} className="" isRequired value={Number(thing.position[axis]!.toFixed(2))} onChange={(value) => type({ position: (meant.current = meant.current.with(axis, value!) as Triple) })} />;
  return (
    <section aria-label={thing.name} className="flex flex-col gap-3" onBlur={flush} onKeyDown={(event) => event.key === "Enter" && event.target instanceof HTMLInputElement && (event.preventDefault(), flush())}>
      <TextInput label={translate("inspector.name")} limit={80} value={entity.name} onChange={rename} />
      {!thing.isDoor && (
        <>
          <div className="grid grid-cols-3 items-end gap-2">
            {along(0, translate("inspector.east"))}
            {along(2, translate("inspector.south"))}
            {along(1, translate("inspector.up"))}
            <NumberInput label={translate("inspector.turn")} className="" isRequired value={Math.round(thing.rotation)} onChange={(rotation) => type({ rotation })} />
            <NumberInput label={translate("inspector.size")} className="" isRequired scale={100} value={Number(thing.scale.toFixed(2))} onChange={(scale) => type({ scale })} />
          </div>
          <div className="flex flex-wrap gap-2">
            <Button type="button" variant="soft" onClick={onReplace}><Replace size={14} /> {translate("inspector.replace")}</Button>
            <Button type="button" variant="soft" color="red" onClick={remove}><Trash2 size={14} /> {translate("common.remove")}</Button>
          </div>
        </>
      )}
      {refusal && <Notice colour="amber">{refusal}</Notice>}
      {problems.filter(({ path }) => entityAt(scene, path) === entity).map(({ message }, at) => <p key={at} className="text-sm text-(--red-11)">{message}</p>)}
    </section>
  );
}
