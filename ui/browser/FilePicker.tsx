import type { ReactNode } from "react";

import { enqueue } from "./uploads";

type Props = {
  accept: string;
  destination: string;
  /** Handed back with the file: what it is for. */
  subject: string;
  onPicked: () => void;
  onUploaded: (subject: string, fileId: string, name: string) => void;
  onRefused: (destination: string, name: string, reason: string) => void;
  children: ReactNode;
};

/** A button that uploads one file. */
export function FilePicker({ accept, destination, subject, onPicked, onUploaded, onRefused, children }: Props) {
  function take(file: File | undefined) {
    if (!file) return;
    onPicked();
    enqueue(file, destination).then(
      (fileId) => fileId && onUploaded(subject, fileId, file.name),
      (error: Error) => onRefused(destination, file.name, error.message),
    );
  }

  return (
    <label className="flex h-10 cursor-pointer items-center rounded-lg bg-(--accent-9) px-4 font-medium text-white outline-offset-2 outline-(--accent-9) hover:bg-(--accent-10) has-focus-visible:outline-2">
      <input type="file" accept={accept} className="sr-only" onChange={(event) => take(event.target.files?.[0])} />
      {children}
    </label>
  );
}
