import { Bar, CartesianGrid, BarChart as Chart, Tooltip, XAxis, YAxis } from "recharts";

import { formatDay, language } from "./i18n";

type Props = { title: string; bars: { label: string; value: number }[]; isByDay?: boolean; isUpright?: boolean };

const AXIS = { tickLine: false, axisLine: false, tick: { fontSize: 12, fill: "var(--gray-11)" } };
const TIP = { background: "var(--color-panel-solid)", border: "1px solid var(--gray-6)", borderRadius: 8, fontSize: 13 };

const compact = (value: number) => value.toLocaleString(language, { notation: "compact", maximumSignificantDigits: 3 });

/** Columns for days and short labels, and rows for anything whose name needs the room. */
export function BarChart({ title, bars, isByDay, isUpright = isByDay }: Props) {
  const data = bars.map(({ label, value }) => ({ label: isByDay ? formatDay(label) : label, value }));
  const short = (label: string) => (label.length > 20 ? `${label.slice(0, 19)}…` : label).replaceAll(" ", "\u00a0");
  return (
    <Chart
      responsive
      title={title}
      data={data}
      layout={isUpright ? "horizontal" : "vertical"}
      style={{ width: "100%", height: isUpright ? 200 : 40 + 28 * data.length }}
    >
      <CartesianGrid stroke="var(--gray-4)" vertical={!isUpright} horizontal={!!isUpright} />
      {isUpright ? <XAxis dataKey="label" minTickGap={isByDay ? 40 : 6} {...AXIS} /> : <XAxis type="number" tickFormatter={compact} allowDecimals={false} domain={[0, (most: number) => Math.max(1, Math.ceil(most))]} {...AXIS} />}
      {isUpright ? (
        <YAxis allowDecimals={data.some(({ value }) => value % 1)} width="auto" tickFormatter={compact} {...AXIS} />
      ) : (
        <YAxis type="category" dataKey="label" width={140} interval={0} tickFormatter={short} {...AXIS} />
      )}
      <Tooltip cursor={{ fill: "var(--gray-a3)" }} contentStyle={TIP} itemStyle={{ color: "var(--gray-12)" }} />
      <Bar dataKey="value" name={title} fill="var(--accent-9)" radius={3} maxBarSize={18} isAnimationActive={false} />
    </Chart>
  );
}
