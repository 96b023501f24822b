// The parts of the forms that edit questions, quizzes and widgets.
import { arrayMove } from "@dnd-kit/sortable";
import { Button } from "@radix-ui/themes";
import { ArrowUp, Plus, Trash2 } from "lucide-react";
import { type ReactNode, useId, useState } from "react";

import { language, translate } from "../browser/i18n";
import { Tool } from "./parts";

export const INPUT = "min-h-9 rounded-lg border border-(--gray-7) bg-(--color-surface) px-2.5 text-base outline-(--accent-8) focus:outline-2 sm:text-sm";
export const ROW = "flex flex-wrap items-end gap-x-3 gap-y-2";

export const newId = () => `p${crypto.getRandomValues(new Uint32Array(1))[0]!.toString(36)}`;

type Labelled = { label: string; hint?: string; className?: string; isQuiet?: boolean };
type Bound<T> = Labelled & { value: T; onChange: (value: T) => void };
type Worded = Labelled & { value: string | undefined; onChange: (value: string) => void };

function Field({ label, hint, className = "", isQuiet, children }: Labelled & { children: (own: { id: string; "aria-describedby"?: string }) => ReactNode }) {
  const id = useId();
  return (
    <div className={`flex min-w-0 flex-col gap-1 ${className}`}>
      <label htmlFor={id} className={isQuiet ? "sr-only" : "text-xs font-medium text-(--gray-11)"}>{label}</label>
      {children({ id, "aria-describedby": hint && `${id}-hint` })}
      {hint && <p id={`${id}-hint`} className="text-xs text-(--gray-11)">{hint}</p>}
    </div>
  );
}

export function TextInput({ value, onChange, type = "text", limit = 300, ...field }: Worded & { type?: string; limit?: number }) {
  const placeholder = field.isQuiet ? field.label : undefined;
  return <Field {...field}>{(own) => <input {...own} type={type} autoComplete="off" maxLength={limit} placeholder={placeholder} value={value ?? ""} onChange={({ target }) => onChange(target.value)} className={`${INPUT} w-full`} />}</Field>;
}

export function TextBox({ value, onChange, limit = 2000, box = "", ...field }: Worded & { limit?: number; box?: string }) {
  const placeholder = field.isQuiet ? field.label : undefined;
  return <Field {...field}>{(own) => <textarea {...own} dir="auto" rows={1} maxLength={limit} placeholder={placeholder} value={value ?? ""} onChange={({ target }) => onChange(target.value)} className={`${INPUT} field-sizing-content max-h-80 w-full resize-none py-1.5 ${box}`} />}</Field>;
}

/** 1,200 is no number, since it is a thousand times more to some than to others. In Russian only 1,000 is in doubt. */
export function numberIn(typed: string): number | undefined {
  const plain = typed.trim().replace("−", "-").replace(/(?<=\d)\s(?=\d{3}(?!\d))/g, "");
  if (!plain) return undefined;
  if ((language === "en" ? /^-?[1-9]\d{0,2},\d{3}$/ : /^-?[1-9]\d{0,2},000$/).test(plain)) return NaN;
  return Number(/^-?[1-9]\d{0,2}(,\d{3})+(,\d{3}|\.\d+)$/.test(plain) ? plain.replaceAll(",", "") : plain.replace(",", "."));
}

/** It takes a decimal comma. Empty is undefined, and what is no number stops its form. `scale` shows a share as a percentage. */
export function NumberInput({ value, onChange, scale = 1, isRequired, className = "w-24", ...field }: Bound<number | undefined> & { scale?: number; isRequired?: boolean }) {
  const [typed, setTyped] = useState<string>();
  const shown = value === undefined ? "" : String(Number((value * scale).toPrecision(14)));
  function take(input: HTMLInputElement) {
    const number = numberIn(input.value);
    const isSound = number === undefined || Number.isFinite(number);
    input.setCustomValidity(isSound ? "" : translate("form.number"));
    setTyped(input.value);
    if (isSound && (number !== undefined || !isRequired)) onChange(number === undefined ? undefined : number / scale);
  }
  return <Field {...field} className={className}>{(own) => <input {...own} autoComplete="off" required={isRequired} value={typed ?? shown} onChange={({ target }) => take(target)} onBlur={({ target }) => target.validity.valid && setTyped(undefined)} className={`${INPUT} w-full tabular-nums`} />}</Field>;
}

export function Select({ value, onChange, options, ...field }: Bound<string> & { options: string[][] }) {
  return (
    <Field {...field}>
      {(own) => (
        <select {...own} value={value} onChange={({ target }) => onChange(target.value)} className={`${INPUT} w-full`}>
          {options.map(([key, label]) => <option key={key} value={key}>{label}</option>)}
        </select>
      )}
    </Field>
  );
}

export function Check({ label, hint, value, onChange }: Omit<Bound<boolean>, "value"> & { value?: boolean }) {
  return (
    <label className="flex min-h-9 cursor-pointer items-center gap-2 text-sm">
      <input type="checkbox" checked={!!value} onChange={({ target }) => onChange(target.checked)} className="size-4 shrink-0 accent-(--accent-9)" />
      <span>{label}{hint && <span className="block text-xs text-(--gray-11)">{hint}</span>}</span>
    </label>
  );
}

type RowsProps<T> = {
  title: string;
  hint?: string;
  adds: string;
  rows: T[];
  blank: () => T;
  onChange: (rows: T[]) => void;
  isOrdered?: boolean;
  faultAt?: (at: number) => string | undefined;
  children: (row: T, change: (changes: Partial<T>) => void, at: number) => ReactNode;
};

/** A list whose entries can be added, changed and removed. */
export function Rows<T extends object>({ title, hint, adds, rows, blank, onChange, isOrdered, faultAt, children }: RowsProps<T>) {
  function add(button: HTMLElement) {
    onChange([...rows, blank()]);
    requestAnimationFrame(() => button.parentElement?.previousElementSibling?.querySelector<HTMLElement>("textarea, input")?.focus());
  }
  return (
    <fieldset className="flex min-w-0 flex-col gap-2">
      <legend className="mb-1.5 text-sm font-semibold">{title}</legend>
      {hint && <p className="-mt-1 text-xs text-(--gray-11)">{hint}</p>}
      {rows.map((row, at) => (
        <div key={"id" in row ? String(row.id) : at} role="group" aria-label={`${title} ${at + 1}`} className={`flex gap-1 rounded-xl border bg-(--gray-a2) p-2 ${faultAt?.(at) ? "border-(--red-7)" : "border-transparent"}`}>
          <div className={`${ROW} min-w-0 flex-1`}>
            {children(row, (changes) => onChange(rows.with(at, { ...row, ...changes })), at)}
            {faultAt?.(at) && <p className="basis-full text-xs text-(--red-11)">{faultAt(at)}</p>}
          </div>
          <div className="flex items-start max-sm:flex-col">
            {isOrdered && <Tool icon={ArrowUp} label={translate("sort.up")} disabled={!at} onClick={() => onChange(arrayMove(rows, at, at - 1))} />}
            <Tool icon={Trash2} label={translate("common.remove")} onClick={() => onChange(rows.toSpliced(at, 1))} />
          </div>
        </div>
      ))}
      <div><Button type="button" variant="soft" color="gray" onClick={({ currentTarget }) => add(currentTarget)}><Plus size={14} /> {adds}</Button></div>
    </fieldset>
  );
}
