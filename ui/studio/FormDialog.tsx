import { Button, Dialog, SegmentedControl } from "@radix-ui/themes";
import { type FormEvent, type ReactNode, useState } from "react";

import type { ApiError } from "../browser/graphql";
import { translate } from "../browser/i18n";
import { Notice } from "./parts";

type Props = {
  title: string;
  onClose: () => void;
  /** It closes the dialog by resolving. After a conflict it is told that its author insists. */
  onSave?: (insists: boolean) => Promise<unknown>;
  action?: string;
  isChanged?: boolean;
  width?: number;
  footer?: ReactNode;
  children: ReactNode;
};

/** A form that stays open, with all that was typed, until the server has taken it. */
export function FormDialog({ title, onClose, onSave, action, isChanged, width = 760, footer, children }: Props) {
  const [error, setError] = useState<ApiError>();
  const [isBusy, setBusy] = useState(false);
  const isConflict = error?.field === "revision";
  const leave = () => (!isChanged || confirm(translate("form.discard"))) && onClose();
  function save(event: FormEvent) {
    event.preventDefault();
    event.stopPropagation(); // React passes it on to the form of a dialog beneath
    if (isBusy || !onSave) return;
    setBusy(true);
    onSave(isConflict).then(onClose, setError).finally(() => setBusy(false));
  }
  return (
    <Dialog.Root open onOpenChange={leave}>
      <Dialog.Content maxWidth={`${width}px`} align="start" aria-describedby={undefined} onInteractOutside={(event) => event.preventDefault()} className="overflow-visible! p-4! pb-0! sm:px-6! sm:pt-6!">
        <Dialog.Title className="wrap-anywhere">{title}</Dialog.Title>
        <form onSubmit={save} className="flex min-w-0 flex-col gap-4">
          {children}
          <div className="sticky -bottom-px z-10 flex flex-col gap-2 border-t border-(--gray-4) bg-(--color-panel-solid) py-3">
            {error && <Notice colour="red">{error.message}</Notice>}
            <div className="flex flex-wrap items-center justify-end gap-2">
              <div className="mr-auto empty:hidden">{footer}</div>
              <Button type="button" variant="soft" color="gray" onClick={leave}>{translate(onSave ? "common.cancel" : "common.close")}</Button>
              {onSave && <Button type="submit" loading={isBusy}>{isConflict ? translate("conflict.mine") : (action ?? translate("common.save"))}</Button>}
            </div>
          </div>
        </form>
      </Dialog.Content>
    </Dialog.Root>
  );
}

export function Switcher({ value, onChange, options }: { value: string; onChange: (value: string) => void; options: string[][] }) {
  return (
    <SegmentedControl.Root value={value} onValueChange={onChange} className="self-start whitespace-nowrap max-sm:min-w-full! max-sm:[&_.rt-SegmentedControlItemLabel]:px-0.5! max-sm:[&_.rt-SegmentedControlItemLabel]:text-xs!">
      {options.map(([key, label]) => <SegmentedControl.Item key={key} value={key!}>{label}</SegmentedControl.Item>)}
    </SegmentedControl.Root>
  );
}
