import { type ReactNode, useState } from "react";

import { Check, NumberInput, Select, TextBox, TextInput } from "../studio/fields";
import { FormDialog } from "../studio/FormDialog";
import { MUTED } from "../studio/parts";

// A form's values go straight to an operation, where the server checks them.
export type Values = Record<string, any>;
export type Field = { name: string; label: string; hint?: string; kind?: "number" | "check" | "box" | "date" | "password" | "url"; options?: string[][]; isShown?: (values: Values) => boolean };
export type Form = { title: string; hint?: string; above?: ReactNode; action?: string; fields?: Field[]; values?: Values; save?: (values: Values) => Promise<unknown> };

/** A dialog to place in the page, and the function that opens it with a form. Saving may open another. */
export function useForm() {
  const [form, open] = useState<Form>();
  return [form && <Filling key={form.title} form={form} onClose={() => open((now) => (now === form ? undefined : now))} />, open] as const;
}

function Filling({ form: { title, hint, above, action, fields = [], save, ...form }, onClose }: { form: Form; onClose: () => void }) {
  const [values, setValues] = useState<Values>(() => ({ ...Object.fromEntries(fields.map(({ name, kind, options }) => [name, kind === "number" ? null : kind === "check" ? false : (options?.[0]?.[0] ?? "")])), ...form.values }));
  return (
    <FormDialog title={title} width={520} action={action} onSave={save && (() => save(values))} onClose={onClose}>
      {hint && <p className={MUTED}>{hint}</p>}
      {above}
      {fields.map(({ name, kind, options, isShown, ...field }) => {
        const bound = { ...field, value: values[name] ?? undefined, onChange: (value: unknown) => setValues((old) => ({ ...old, [name]: value ?? null })) };
        if (isShown && !isShown(values)) return null;
        if (options) return <Select key={name} {...bound} options={options} />;
        if (kind === "number") return <NumberInput key={name} {...bound} className="" />;
        if (kind === "check") return <Check key={name} {...bound} />;
        return kind === "box" ? <TextBox key={name} {...bound} /> : <TextInput key={name} {...bound} type={kind} limit={2000} />;
      })}
    </FormDialog>
  );
}
