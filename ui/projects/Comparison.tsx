import { language } from "../browser/i18n";
import { CARD } from "../studio/parts";
import type { Experiment } from "./api";

export const figure = (value: number) => value.toLocaleString(language, { maximumSignificantDigits: 6 });

/** A chart for each metric that several experiments have measured. Bars start at zero, and may go either way. */
export function Comparison({ experiments }: { experiments: Experiment[] }) {
  const measured = experiments.flatMap(({ id, design }) => design.metrics.flatMap(({ name, value }) => (value == null ? [] : [{ id, title: design.title, name, value }])));
  const charts = [...Map.groupBy(measured, ({ name }) => name.toLowerCase()).values()].filter((bars) => bars.length > 1);
  return (
    <div className="grid grid-cols-[repeat(auto-fit,minmax(min(18rem,100%),1fr))] gap-2 empty:hidden">
      {charts.map((bars) => {
        const [least, most] = [Math.min(0, ...bars.map(({ value }) => value)), Math.max(0, ...bars.map(({ value }) => value))];
        const share = (length: number) => `${(100 * length) / (most - least || 1)}%`;
        return (
          <figure key={bars[0]!.name} aria-label={bars[0]!.name} className={`${CARD} flex flex-col gap-2 p-4 text-sm`}>
            <figcaption className="font-semibold wrap-anywhere">{bars[0]!.name}</figcaption>
            {bars.map(({ id, title, value }) => (
              <div key={id}>
                <p className="flex justify-between gap-3 text-xs"><span title={title} className="truncate text-(--gray-11)">{title}</span><span className="font-medium tabular-nums">{figure(value)}</span></p>
                <div className="mt-1 h-2 rounded-full bg-(--gray-3)"><div className="h-2 rounded-full bg-(--accent-9)" style={{ marginLeft: share(Math.min(value, 0) - least), width: share(Math.abs(value)) }} /></div>
              </div>
            ))}
          </figure>
        );
      })}
    </div>
  );
}
