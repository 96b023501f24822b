import { type ReactNode, useEffect, useEffectEvent, useRef, useState } from "react";

import { translate } from "./i18n";
import { upload } from "./upload";

type Props = {
  accept: string;
  maxMegabytes: number;
  /** Handed back with each file, so that one which finishes after the person has moved on lands where it was dropped. */
  destination: string;
  onUploaded: (destination: string, fileId: string, name: string) => void;
  onRefused: (name: string, reason: string) => void;
  children: ReactNode;
};

type Transfer = { file: File; share: number };

/** Takes files dropped anywhere on the page, or picked, and sends them to the API one at a time. */
export function Dropzone({ accept, maxMegabytes, destination, onUploaded, onRefused, children }: Props) {
  const [transfers, setTransfers] = useState<Transfer[]>([]);
  const [isHovering, setHovering] = useState(false);
  const queue = useRef(Promise.resolve());

  async function send(file: File) {
    try {
      const fileId = await upload(file, (share) =>
        setTransfers((all) => all.map((each) => (each.file === file ? { file, share } : each))),
      );
      onUploaded(destination, fileId, file.name);
    } catch (error) {
      onRefused(file.name, (error as Error).message);
    }
    setTransfers((all) => all.filter((each) => each.file !== file));
  }

  function take(files: FileList | null | undefined) {
    for (const file of files ?? []) {
      if (file.size > maxMegabytes * 2 ** 20) {
        onRefused(file.name, translate("upload.tooLarge", { limit: maxMegabytes }));
      } else {
        setTransfers((all) => [...all, { file, share: 0 }]);
        queue.current = queue.current.then(() => send(file));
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

  const isBusy = transfers.length > 0;
  useEffect(() => {
    if (!isBusy) return;
    const warn = (event: BeforeUnloadEvent) => event.preventDefault();
    window.addEventListener("beforeunload", warn);
    return () => window.removeEventListener("beforeunload", warn);
  }, [isBusy]);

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
