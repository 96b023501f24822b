import { Button } from "@radix-ui/themes";
import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";

import { translate } from "../browser/i18n";
import { Awaited } from "../items/Awaited";
import type { Fetched } from "../items/api";
import type { Run } from "../studio/api";
import { Select } from "../studio/fields";
import { CARD, MUTED, Notice, PAGE, RunProgress } from "../studio/parts";
import type { Material } from "./api";

export const TITLE = "text-xl font-semibold tracking-tight wrap-anywhere";

export const Scrolling = ({ children }: { children: ReactNode }) => <div className="min-h-0 flex-1 overflow-y-auto"><div className={`${PAGE} max-w-3xl`}>{children}</div></div>;

export const Failure = ({ error }: { error?: Error }) => error && <Notice colour="red">{error.message}</Notice>;

export const Return = ({ onClick, children }: { onClick: () => void; children: ReactNode }) => <button type="button" onClick={onClick} className="min-h-6 cursor-pointer self-start text-sm text-(--accent-11) hover:underline">← {children}</button>;

export const More = ({ pages }: { pages: { value?: { hasMore: boolean }; more: () => void } }) => pages.value?.hasMore && <div><Button variant="soft" color="gray" onClick={pages.more}>{translate("common.showMore")}</Button></div>;

export function Entry({ icon: Icon, title, about, onClick }: { icon: LucideIcon; title: string; about: string; onClick: () => void }) {
  return (
    <button type="button" onClick={onClick} className={`${CARD} flex w-full min-w-0 cursor-pointer items-center gap-3 p-3 text-left hover:border-(--accent-8)`}>
      <span className="grid size-10 shrink-0 place-items-center rounded-lg bg-(--accent-3) text-(--accent-11)"><Icon size={18} /></span>
      <span className="flex min-w-0 flex-col"><span className="line-clamp-2 text-sm font-semibold wrap-anywhere">{title}</span><span className={MUTED}>{about}</span></span>
    </button>
  );
}

/** Nothing, if there is only one to choose. */
export function FromWhich({ materials, value, onChange }: { materials: Material[]; value?: string; onChange: (id?: string) => void }) {
  const options = [["", translate("study.everything")], ...materials.map(({ id, title }) => [id, title])];
  return materials.length > 1 && <Select label={translate("study.from")} className="min-w-40 flex-1" value={value ?? ""} options={options} onChange={(id) => onChange(id || undefined)} />;
}

/** What a run has made, or else how far it has got, or why it failed. */
export function Made<T extends { run?: Run | null }>({ made: [fetched, run], failed, children }: { made: [Fetched<T>, Run | undefined]; failed?: ReactNode; children: (value: T) => ReactNode }) {
  const stopped = (own?: Run | null) => own && own.status !== "SUCCEEDED" && <Notice colour="amber">{own.error ?? translate("run.cancelled")}{failed && <div>{failed}</div>}</Notice>;
  return <Awaited fetched={fetched}>{(value) => (run ? <div className={`${CARD} flex p-4`}><RunProgress run={run} /></div> : stopped(value.run) || children(value))}</Awaited>;
}
