import { Badge, Button } from "@radix-ui/themes";
import type { ComponentProps, ReactNode } from "react";

import { CopyField } from "../browser/CopyField";
import { translate } from "../browser/i18n";
import type { Fetched } from "../items/api";
import { Awaited } from "../items/Awaited";
import { complain } from "../studio/api";
import { CARD, type Choice, Menu, MUTED } from "../studio/parts";
import { More } from "../study/parts";

export function Screen({ title, hint, children }: { title: string; hint: string; children: ReactNode }) {
  return (
    <div className="min-h-0 flex-1 overflow-y-auto">
      <div className="mx-auto flex max-w-4xl flex-col gap-6 p-4 sm:p-8">
        <header><h1 className="text-2xl font-semibold tracking-tight wrap-anywhere">{title}</h1><p className={`${MUTED} mt-1`}>{hint}</p></header>
        {children}
      </div>
    </div>
  );
}

export function Panel({ title, hint, action, children }: { title: string; hint?: string; action?: ReactNode; children?: ReactNode }) {
  return (
    <section aria-label={title} className={`${CARD} flex min-w-0 flex-col gap-4 p-4 sm:p-5`}>
      <div className="flex flex-wrap items-start gap-3">
        <div className="min-w-48 flex-1"><h2 className="font-semibold wrap-anywhere">{title}</h2>{hint && <p className={`${MUTED} mt-0.5`}>{hint}</p>}</div>
        {action && <div className="flex max-w-full flex-wrap gap-2">{action}</div>}
      </div>
      {children}
    </section>
  );
}

export const Soft = (props: ComponentProps<typeof Button>) => <Button type="button" variant="soft" {...props} />;

export type Colour = "gray" | "green" | "amber" | "red";

export const Mark = ({ colour = "gray", children }: { colour?: Colour; children: ReactNode }) => <Badge color={colour} highContrast>{children}</Badge>;

export function Line({ title, detail, choices, children }: { title: string; detail?: ReactNode; choices?: (Choice | false)[]; children?: ReactNode }) {
  const offered = choices?.filter((each) => !!each) ?? [];
  return (
    <li className="flex items-center gap-1 py-2.5">
      <div className="flex min-w-0 flex-1 flex-wrap items-center gap-x-2 gap-y-1">
        <div className="min-w-36 flex-1"><div className="text-sm font-medium wrap-anywhere">{title}</div><div className="text-xs text-(--gray-11) wrap-anywhere">{detail}</div></div>
        {children}
      </div>
      {!!offered.length && <Menu label={`${translate("common.more")}: ${title}`} choices={offered} />}
    </li>
  );
}

export const Lines = ({ empty, children }: { empty?: string; children: ReactNode[] }) => (children.length ? <ul className="-my-2 divide-y divide-(--gray-4)">{children}</ul> : empty && <p className={MUTED}>{empty}</p>);

type Listed<T> = Fetched<T[]> | (Fetched<{ rows: T[]; hasMore: boolean }> & { more: () => void });

export function Listing<T>({ of, empty, children }: { of: Listed<T>; empty: string; children: (row: T) => ReactNode }) {
  return (
    <>
      <Awaited<T[] | { rows: T[] }> fetched={of}>{(value) => <Lines empty={empty}>{(Array.isArray(value) ? value : value.rows).map(children)}</Lines>}</Awaited>
      {"more" in of && <More pages={of} />}
    </>
  );
}

export function Figures({ figures }: { figures: string[][] }) {
  return (
    <dl className="grid grid-cols-2 gap-3 sm:grid-cols-4">
      {figures.map(([label, value]) => <div key={label} className="rounded-lg bg-(--gray-a2) p-3"><dt className="text-xs text-(--gray-11)">{label}</dt><dd className="text-lg font-semibold tabular-nums wrap-anywhere">{value}</dd></div>)}
    </dl>
  );
}

/** The first column names a row, and the rest are figures. */
export function Grid({ label, heads, rows }: { label: string; heads: string[]; rows: ReactNode[][] }) {
  const cell = (at: number) => `py-2 font-normal ${at ? "pl-2 text-right tabular-nums sm:pl-4" : "min-w-24 text-left wrap-anywhere"}`;
  return (
    <div role="group" aria-label={label} tabIndex={0} className="overflow-x-auto">
      <table className="w-full text-xs sm:text-sm">
        <thead><tr className="text-xs text-(--gray-11)">{heads.map((each, at) => <th key={at} scope="col" className={cell(at)}>{each}</th>)}</tr></thead>
        <tbody>{rows.map((row, number) => <tr key={number} className="border-t border-(--gray-4)">{row.map((each, at) => <td key={at} className={cell(at)}>{each}</td>)}</tr>)}</tbody>
      </table>
    </div>
  );
}

export const Copied = ({ label, value }: { label: string; value: string }) => <div className="flex min-w-0 flex-col gap-1"><span className="text-xs font-medium text-(--gray-11)">{label}</span><CopyField label={label} value={value} /></div>;

/** A menu's choice that calls the server, after a question if it can't be undone. */
export function doing(label: string, work: () => Promise<unknown>, then: () => unknown, question?: string): Choice {
  return { label, isDanger: !!question, run: () => (!question || confirm(question)) && work().then(then, complain) };
}
