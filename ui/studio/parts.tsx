import { Button, Dialog, DropdownMenu, Progress, TextField } from "@radix-ui/themes";
import { Check, CloudOff, Ellipsis, LoaderCircle, type LucideIcon } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";

import { translate } from "../browser/i18n";
import type { Run } from "./api";
import { useSaving } from "./saving";

export const MUTED = "text-sm text-(--gray-11)";
export const CARD = "rounded-xl border border-(--gray-5) bg-(--color-panel-solid)";
export const PAGE = "mx-auto flex w-full flex-col gap-4 p-4 sm:p-6";
export const BARE_FIELD = "field-sizing-content w-full resize-none rounded-md px-1.5 py-0.5 outline-(--accent-8) hover:bg-(--gray-a2) focus:outline-2";

export function Tool({ icon: Icon, label, ...rest }: { icon: LucideIcon; label: string } & ComponentProps<"button">) {
  return (
    <button
      type="button"
      aria-label={label}
      title={label}
      {...rest}
      className={`grid size-8 shrink-0 cursor-pointer place-items-center rounded-lg text-(--gray-11) hover:bg-(--gray-a3) disabled:cursor-default disabled:opacity-40 aria-pressed:bg-(--accent-a4) aria-pressed:text-(--accent-11) ${rest.className ?? ""}`}
    >
      <Icon size={16} />
    </button>
  );
}

export type Choice = { label: string; run: () => unknown; isDisabled?: boolean; isDanger?: boolean };

export function Menu({ label, choices, children }: { label: string; choices: Choice[]; children?: ReactNode }) {
  return (
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger>{children ?? <Tool icon={Ellipsis} label={label} />}</DropdownMenu.Trigger>
      <DropdownMenu.Content variant="soft" align="end" className="max-w-80">
        {choices.map((each, at) => (
          <DropdownMenu.Item key={at} disabled={each.isDisabled} color={each.isDanger ? "red" : undefined} onSelect={each.run}>
            <span className="truncate">{each.label}</span>
          </DropdownMenu.Item>
        ))}
      </DropdownMenu.Content>
    </DropdownMenu.Root>
  );
}

/** `take` may return a sentence, which keeps the dialog open to show it. */
export type Question = { title: string; label: string; value?: string; error?: string; take: (answer: string) => string | void };

export function Ask({ question, onChange }: { question?: Question; onChange: (next?: Question) => void }) {
  if (!question) return null;
  return (
    <Dialog.Root open onOpenChange={() => onChange()}>
      <Dialog.Content maxWidth="440px" aria-describedby={undefined}>
        <Dialog.Title>{question.title}</Dialog.Title>
        <form
          className="flex flex-col gap-4"
          onSubmit={(event) => {
            event.preventDefault();
            const error = question.take(String(new FormData(event.currentTarget).get("answer")).trim());
            onChange(error ? { ...question, error } : undefined);
          }}
        >
          <label className="flex flex-col gap-1.5 text-sm font-medium">
            {question.label}
            <TextField.Root name="answer" size="3" defaultValue={question.value} autoFocus autoComplete="off" />
          </label>
          {question.error && <p role="alert" className="text-sm text-(--red-11)">{question.error}</p>}
          <div className="flex justify-end gap-2">
            <Button type="button" size="3" variant="soft" color="gray" onClick={() => onChange()}>{translate("common.cancel")}</Button>
            <Button type="submit" size="3">{translate("common.save")}</Button>
          </div>
        </form>
      </Dialog.Content>
    </Dialog.Root>
  );
}

export function Notice({ colour, children }: { colour: "amber" | "red" | "green"; children: ReactNode }) {
  const look = { amber: "border-(--amber-6) bg-(--amber-2)", red: "border-(--red-6) bg-(--red-2)", green: "border-(--green-6) bg-(--green-2)" };
  return (
    <div role={colour === "red" ? "alert" : "status"} className={`flex flex-col gap-3 rounded-xl border p-3 text-sm ${look[colour]}`}>
      {children}
    </div>
  );
}

export function Empty({ icon: Icon, title, hint, children }: { icon: LucideIcon; title: string; hint: string; children?: ReactNode }) {
  return (
    <div className="mx-auto flex max-w-sm flex-col items-center gap-2 px-4 py-14 text-center">
      <span className="mb-2 grid size-12 place-items-center rounded-xl bg-(--accent-3) text-(--accent-11)"><Icon size={20} /></span>
      <h2 className="text-lg font-semibold tracking-tight">{title}</h2>
      <p className={MUTED}>{hint}</p>
      <div className="mt-3 flex flex-wrap justify-center gap-2">{children}</div>
    </div>
  );
}

export function Loading() {
  return (
    <div role="status" aria-label={translate("common.loading")} className="mx-auto flex w-full max-w-3xl flex-col gap-4 p-6">
      {["h-8 w-56", "h-28", "h-16"].map((size) => <div key={size} className={`animate-pulse rounded-xl bg-(--gray-3) ${size}`} />)}
    </div>
  );
}

export function RunProgress({ run }: { run: Run }) {
  const label = translate(`run.stage.${(run.status === "RUNNING" && run.stage) || "QUEUED"}`);
  const percent = Math.round(run.progress * 100);
  return (
    <div className="flex min-w-0 flex-1 items-center gap-3">
      <Progress value={percent} aria-label={label} />
      <span className="shrink-0 text-xs text-(--gray-11) tabular-nums">{label} · {percent}%</span>
    </div>
  );
}

export function SaveStatus() {
  const status = useSaving();
  const [Icon, label] = {
    saved: [Check, translate("studio.saved")] as const,
    saving: [LoaderCircle, translate("studio.saving")] as const,
    unsaved: [CloudOff, translate("studio.unsaved")] as const,
  }[status];
  return (
    <span role="status" className={`flex shrink-0 items-center gap-1 text-xs ${status === "unsaved" ? "font-medium text-(--red-11)" : "text-(--gray-11)"}`}>
      <Icon size={14} /> {label}
    </span>
  );
}
