import { type ReactNode, useState } from "react";

import { translate } from "./i18n";
import { enqueue } from "./uploads";

type Props = {
  accept: string;
  destination: string;
  /** Handed back with the file: what it is for. */
  subject: string;
  isQuiet?: boolean;
  onPicked?: () => void;
  onUploaded: (subject: string, fileId: string, name: string) => void;
  onRefused: (destination: string, name: string, reason: string) => void;
  children: ReactNode;
};

/** A button that uploads one file. */
export function FilePicker({ accept, destination, subject, isQuiet, onPicked, onUploaded, onRefused, children }: Props) {
  const [isSending, setSending] = useState(false);

  function take(input: HTMLInputElement) {
    const file = input.files?.[0];
    input.value = ""; // so that the same file, corrected, can be chosen again
    if (!file) return;
    onPicked?.();
    setSending(true);
    enqueue(file, destination)
      .then(
        (fileId) => fileId && onUploaded(subject, fileId, file.name),
        (error: Error) => onRefused(destination, file.name, error.message),
      )
      .finally(() => setSending(false));
  }

  const look = isQuiet ? "bg-(--gray-a3) text-(--gray-11) hover:bg-(--gray-a4)" : "bg-(--accent-9) text-white hover:bg-(--accent-10)";
  return (
    <label className={`flex h-10 cursor-pointer items-center rounded-lg px-4 font-medium outline-offset-2 outline-(--accent-9) has-focus-visible:outline-2 has-disabled:opacity-60 ${look}`}>
      <input type="file" accept={accept} disabled={isSending} className="sr-only" onChange={({ target }) => take(target)} />
      {isSending ? `${translate("upload.sending")}…` : children}
    </label>
  );
}
