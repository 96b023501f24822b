import { Button } from "@radix-ui/themes";
import { ImagePlus } from "lucide-react";
import { type PointerEvent, useState } from "react";

import { translate } from "../browser/i18n";
import { at, Board, over, PIN, pointOf, within } from "../items/Board";
import type { Area, Picture } from "../items/types";
import { attachmentUrl } from "../richtext/extensions";
import { attach, chooseFile } from "../studio/api";
import { Check, NumberInput, ROW, Rows, Select, TextBox } from "../studio/fields";
import type { Form, Option, Slot } from "./api";
import { Credit, menuOf, Parts } from "./keyForms";
import { option, part } from "./starters";

const LEAST_SIZE = 0.02;

export async function choosePicture(courseId: string): Promise<Picture | undefined> {
  const file = await chooseFile("image/*");
  const attached = file && (await attach(courseId, file, "IMAGE"));
  return attached && { attachmentId: attached.id, alt: "" };
}

export function PictureField({ courseId, picture, onChange }: { courseId: string; picture?: Picture; onChange: (picture: Picture) => void }) {
  return (
    <div className={ROW}>
      <Button type="button" variant="soft" onClick={() => choosePicture(courseId).then((chosen) => chosen && onChange({ ...chosen, alt: picture?.alt ?? "" }))}>
        <ImagePlus size={14} /> {picture ? translate("form.replacePicture") : translate("form.choosePicture")}
      </Button>
      {picture && <TextBox label={translate("form.alt")} className="flex-1 basis-56" value={picture.alt} onChange={(alt = "") => onChange({ ...picture, alt })} />}
    </div>
  );
}

export function Position({ x, y, set }: { x?: number; y?: number; set: (changes: { x?: number; y?: number }) => void }) {
  return (
    <>
      <NumberInput label={translate("form.left")} className="w-18" scale={100} isRequired value={x} onChange={(x) => set({ x })} />
      <NumberInput label={translate("form.top")} className="w-18" scale={100} isRequired value={y} onChange={(y) => set({ y })} />
    </>
  );
}

type PinsProps<T> = { picture: Picture; pins: T[]; blank: () => T; onChange: (pins: T[]) => void };

/** A click on the picture adds a pin, and dragging one moves it. */
export function PinBoard<T extends { id: string; x?: number; y?: number }>({ picture, pins, blank, onChange }: PinsProps<T>) {
  const [held, setHeld] = useState<number>();
  function put(event: PointerEvent, number: number) {
    const [x, y] = pointOf(event);
    onChange(pins[number] ? pins.with(number, { ...pins[number], x, y }) : [...pins, { ...blank(), x, y }]);
  }
  function grab(event: PointerEvent) {
    const number = Number((event.target as HTMLElement).dataset.pin ?? pins.length);
    event.currentTarget.setPointerCapture(event.pointerId);
    setHeld(number);
    if (number === pins.length) put(event, number);
  }
  return (
    <>
      <Board picture={picture} url={attachmentUrl(picture.attachmentId)} className="cursor-crosshair touch-none" onPointerDown={grab} onPointerMove={(event) => held !== undefined && put(event, held)} onLostPointerCapture={() => setHeld(undefined)}>
        {pins.map((pin, number) => <span key={pin.id} data-pin={number} style={at(pin.x, pin.y)} className={`${PIN} cursor-grab`}>{number + 1}</span>)}
      </Board>
      <p className="-mt-2 text-xs text-(--gray-11)">{translate("form.pinHow")}</p>
    </>
  );
}

export function HotspotForm({ courseId, content, change }: Form) {
  const { picture, spots = [] } = content;
  const [drawn, setDrawn] = useState<{ from: [number, number]; area?: Area }>();
  const fresh = (area: Area) => ({ ...option(spots.length ? 0 : 1), ...area, text: "" });
  function draw(event: PointerEvent) {
    if (!drawn) return;
    const [[x, y], [fromX, fromY]] = [pointOf(event), drawn.from];
    setDrawn({ ...drawn, area: { x: Math.min(x, fromX), y: Math.min(y, fromY), width: within(Math.abs(x - fromX)), height: within(Math.abs(y - fromY)) } });
  }
  function finish() {
    if (drawn?.area && Math.min(drawn.area.width, drawn.area.height) >= LEAST_SIZE) change({ spots: [...spots, fresh(drawn.area)] });
    setDrawn(undefined);
  }
  return (
    <>
      <PictureField courseId={courseId} picture={picture} onChange={(picture) => change({ picture })} />
      {picture && (
        <>
          <Board picture={picture} url={attachmentUrl(picture.attachmentId)} className="cursor-crosshair touch-none" onPointerDown={(event) => (event.currentTarget.setPointerCapture(event.pointerId), setDrawn({ from: pointOf(event) }))} onPointerMove={draw} onLostPointerCapture={finish}>
            {[...spots, ...(drawn?.area ? [drawn.area] : [])].map((spot, number) => (
              <span key={number} style={over(spot)} className="absolute grid place-items-center border-2 border-(--accent-9) bg-(--accent-a4)"><span className="rounded-full bg-(--accent-9) px-1.5 text-xs font-semibold text-white">{number + 1}</span></span>
            ))}
          </Board>
          <Rows<Option & Area> title={translate("form.areas")} hint={translate("form.areasHint")} adds={translate("form.addArea")} rows={spots} blank={() => fresh({ x: 0.4, y: 0.4, width: 0.2, height: 0.2 })} onChange={(spots) => change({ spots })}>
            {(spot, set) => (
              <>
                <TextBox label={translate("form.placeText")} className="basis-full" value={spot.text} onChange={(text = "") => set({ text })} />
                <Position {...spot} set={set} />
                <NumberInput label={translate("form.width")} className="w-18" scale={100} isRequired value={spot.width} onChange={(width) => set({ width })} />
                <NumberInput label={translate("form.height")} className="w-18" scale={100} isRequired value={spot.height} onChange={(height) => set({ height })} />
                <Check label={translate("form.isRound")} value={spot.isRound} onChange={(isRound) => set({ isRound })} />
                <Credit value={spot.credit} onChange={(credit) => set({ credit })} />
                <TextBox label={translate("form.feedback")} isQuiet className="basis-full" value={spot.feedback} onChange={(feedback) => set({ feedback })} />
              </>
            )}
          </Rows>
          <Check label={translate("form.showsSpots")} hint={translate("form.showsSpotsHint")} value={content.showsSpots} onChange={(showsSpots) => change({ showsSpots })} />
        </>
      )}
    </>
  );
}

export function DragLabelForm({ courseId, content, change }: Form) {
  const { picture, slots = [], targets = [] } = content;
  const blank = (): Slot => ({ ...part(), x: 0.5, y: 0.5, targetId: (targets[slots.length] ?? targets[0])?.id ?? "" });
  return (
    <>
      <PictureField courseId={courseId} picture={picture} onChange={(picture) => change({ picture })} />
      <Parts title={translate("form.labels")} parts={targets} onChange={(targets) => change({ targets })} />
      {picture && <PinBoard picture={picture} pins={slots} blank={blank} onChange={(slots) => change({ slots })} />}
      {picture && (
        <Rows<Slot> title={translate("form.places")} adds={translate("form.addPlace")} rows={slots} blank={blank} onChange={(slots) => change({ slots })}>
          {(slot, set) => (
            <>
              <Select label={translate("form.label")} className="flex-1 basis-36" value={slot.targetId} onChange={(targetId) => set({ targetId })} options={menuOf(targets).slice(targets.some(({ id }) => id === slot.targetId) ? 1 : 0)} />
              <Position {...slot} set={set} />
              <TextBox label={translate("form.placeText")} isQuiet className="basis-full" value={slot.text} onChange={(text = "") => set({ text })} />
            </>
          )}
        </Rows>
      )}
    </>
  );
}
