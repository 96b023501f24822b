import { useId, useState } from "react";
import { CartesianGrid, Legend, Line, LineChart, ReferenceDot, XAxis, YAxis } from "recharts";

import { formatNumber, language } from "../browser/i18n";
import type { Output, Slider, Widget } from "./api";
import { valueOf } from "./formulas";

const SAMPLES = 120;
const COLOURS = ["accent", "orange", "teal", "crimson", "brown", "blue", "lime", "gray"].map((name) => `var(--${name}-9)`);
const AXIS = { tickLine: false, stroke: "var(--gray-7)", tick: { fontSize: 12, fill: "var(--gray-11)" }, tickFormatter: (value: number) => shown(value, 3) };

const shown = (value: number, digits = 4) =>
  Number.isNaN(value) ? "—" : value.toLocaleString(language, { maximumSignificantDigits: digits, notation: Math.abs(value) >= 1e7 || (value && Math.abs(value) < 1e-4) ? "scientific" : "standard" });
const nameOf = (each: Slider | Output) => (each.label || each.name) + (each.unit ? `, ${each.unit}` : "");

export function Sliders({ widget, onUsed }: { widget: Widget; onUsed: () => void }) {
  const { sliders = [], outputs = [] } = widget;
  const [moved, setMoved] = useState<Record<string, number>>({});
  const id = useId();
  function valuesWith(changed: [string, number][]) {
    const values = new Map([...sliders.map((each): [string, number] => [each.name, moved[each.id] ?? each.start!]), ...changed]);
    for (const each of outputs) values.set(each.name, valueOf(each.tree!, values));
    return values;
  }
  const now = valuesWith([]);
  const across = sliders.find(({ name }) => name === widget.across);
  const plotted = outputs.filter((each) => each.isPlotted);
  const points = Array.from({ length: across ? SAMPLES + 1 : 0 }, (_, at) => {
    const x = across!.least! + ((across!.most! - across!.least!) * at) / SAMPLES;
    const values = valuesWith([[across!.name, x]]);
    return { x, ys: plotted.map(({ name }) => (Number.isNaN(values.get(name)) ? null : values.get(name))) };
  });
  return (
    <>
      <div className="grid gap-x-6 gap-y-2 sm:grid-cols-2">
        {sliders.map((each) => (
          <div key={each.id} className="text-sm">
            <p className="flex justify-between gap-2">
              <label htmlFor={id + each.id}>{each.label || each.name}{each.label && <i className="text-(--gray-11)"> {each.name}</i>}</label>
              <span className="font-medium whitespace-nowrap tabular-nums">{formatNumber(now.get(each.name)!, 8)} {each.unit}</span>
            </p>
            <input id={id + each.id} type="range" min={each.least} max={each.most} step={each.step} value={now.get(each.name)} onChange={({ target }) => (setMoved({ ...moved, [each.id]: target.valueAsNumber }), onUsed())} className="h-8 w-full cursor-pointer accent-(--accent-9)" />
          </div>
        ))}
      </div>
      <div className="flex flex-wrap gap-2">
        {outputs.map((each) => (
          <div key={each.id} className="min-w-32 flex-1 rounded-lg bg-(--gray-a2) px-3 py-2">
            <p className="text-xs text-(--gray-11)">{each.label || each.name}{each.citationId && <button type="button" data-citation={each.citationId} />}</p>
            <output aria-label={each.label || each.name} className="text-xl font-semibold tabular-nums">{shown(now.get(each.name)!)} {each.unit}</output>
            <p className="font-mono text-xs wrap-anywhere text-(--gray-11)">{each.name} = {each.formula}</p>
          </div>
        ))}
      </div>
      {across && plotted.length > 0 && (
        <LineChart responsive title={widget.title} data={points} margin={{ top: 8, right: 12, bottom: 14 }} style={{ width: "100%", height: 260 }}>
          <CartesianGrid stroke="var(--gray-4)" />
          <XAxis dataKey="x" type="number" domain={[across.least!, across.most!]} label={{ value: nameOf(across), position: "insideBottom", offset: -10, fontSize: 12, fill: "var(--gray-11)" }} {...AXIS} />
          <YAxis width={52} {...AXIS} />
          <Legend verticalAlign="top" iconType="plainline" wrapperStyle={{ fontSize: 12 }} labelStyle={{ color: "var(--gray-12)" }} />
          {plotted.map((each, at) => <Line key={each.id} name={nameOf(each)} dataKey={(point) => point.ys[at]} stroke={COLOURS[at]} strokeWidth={2} strokeDasharray={at ? `${10 - at} 3` : undefined} dot={false} isAnimationActive={false} />)}
          {plotted.map((each, at) => !Number.isNaN(now.get(each.name)) && <ReferenceDot key={each.id} x={now.get(across.name)} y={now.get(each.name)} r={5} fill={COLOURS[at]} stroke="white" />)}
        </LineChart>
      )}
    </>
  );
}
