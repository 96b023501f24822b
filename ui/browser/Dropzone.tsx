import { type ReactNode, useEffect, useEffectEvent, useState, useSyncExternalStore } from "react";

import { translate } from "./i18n";
import { currentTransfers, enqueue, watchTransfers } from "./uploads";

type Props = {
  accept: string;
  maxMegabytes: number;
  /** Handed back with each file, so that one which finishes after the person has moved on lands where it was dropped. */
  destination: string;
  onUploaded: (destination: string, fileId: string, name: string) => void;
  onRefused: (destination: string, name: string, reason: string) => void;
  children: ReactNode;
};

/** Takes files dropped anywhere on the page, or picked, and sends them to the API. */
export function Dropzone({ accept, maxMegabytes, destination, onUploaded, onRefused, children }: Props) {
  const transfers = useSyncExternalStore(watchTransfers, currentTransfers).filter(
    (transfer) => transfer.destination === destination,
  );
  const [isHovering, setHovering] = useState(false);

  function take(files: FileList | null | undefined) {
    for (const file of files ?? []) {
      if (file.size > maxMegabytes * 2 ** 20) {
        onRefused(destination, file.name, translate("upload.tooLarge", { limit: maxMegabytes }));
      } else {
        enqueue(file, destination).then(
          (fileId) => onUploaded(destination, fileId, file.name),
          (error: Error) => onRefused(destination, file.name, error.message),
        );
      }
    }
  }

  const onDrag = useEffectEvent((event: DragEvent) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    setHovering(event.type === "dragover" || (event.type === "dragleave" && event.relatedTarget !== null));
    if (event.type === "drop") take(event.dataTransfer.files);
  });

  useEffect(() => {
    const listening = new AbortController();
    for (const type of ["dragover", "dragleave", "drop"] as const) {
      window.addEventListener(type, (event) => onDrag(event), { signal: listening.signal });
    }
    return () => listening.abort();
  }, []);

  return (
    <div className="flex flex-col gap-2">
      <label
        className={`block cursor-pointer rounded-xl border border-dashed px-4 py-7 transition-colors outline-(--accent-9) has-focus-visible:outline-2 ${
          isHovering ? "border-(--accent-9) bg-(--accent-3)" : "border-(--gray-7) bg-(--gray-2) hover:border-(--accent-8)"
        }`}
      >
        <input
          type="file"
          multiple
          accept={accept}
          className="sr-only"
          onChange={(event) => {
            take(event.target.files);
            event.target.value = "";
          }}
        />
        {children}
      </label>
      {transfers.map(({ file, share }, index) => (
        <div key={index} role="status" className="rounded-xl border border-(--gray-5) px-4 py-3 text-sm">
          <div className="flex justify-between gap-3">
            <span className="truncate font-medium">{file.name}</span>
            <span className="shrink-0 text-(--gray-11)">
              {translate("upload.progress", { percent: Math.round(share * 100) })}
            </span>
          </div>
          <div className="mt-2 h-1 rounded-full bg-(--gray-4)">
            <div className="h-1 rounded-full bg-(--accent-9) transition-[width]" style={{ width: `${share * 100}%` }} />
          </div>
        </div>
      ))}
    </div>
  );
}
