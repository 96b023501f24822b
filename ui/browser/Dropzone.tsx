import { type ReactNode, useEffect, useEffectEvent, useState } from "react";

import { Transfers } from "./Transfers";
import { enqueue } from "./uploads";

type Props = {
  inputId: string;
  /** Handed back with each file, so that one which finishes after the person has moved on lands where it was dropped. */
  destination: string;
  /** Handed back likewise, as it stood when the file was dropped. */
  isAuthorsOnly: boolean;
  onUploaded: (destination: string, fileId: string, name: string, captionsId: string, isAuthorsOnly: boolean) => void;
  onRefused: (destination: string, name: string, reason: string) => void;
  children: ReactNode;
};

/** Takes files dropped anywhere on the page, or picked, and sends them to the API. */
export function Dropzone({ inputId, destination, isAuthorsOnly, onUploaded, onRefused, children }: Props) {
  const [isHovering, setHovering] = useState(false);

  function take(list: FileList | null | undefined) {
    const files = [...(list ?? [])];
    const captions = new Map(files.map((file) => [file, files.find((other) => areCaptionsOf(other, file))]));
    const attached = new Set(captions.values());
    for (const file of files.filter((each) => !attached.has(each))) {
      void Promise.all([send(file), send(captions.get(file))]).then(
        ([fileId, captionsId]) => fileId && onUploaded(destination, fileId, file.name, captionsId, isAuthorsOnly),
      );
    }
  }

  /** Its id, or "" if there is none. */
  async function send(file: File | undefined): Promise<string> {
    try {
      return file ? await enqueue(file, destination) : "";
    } catch (error) {
      onRefused(destination, file!.name, (error as Error).message);
      return "";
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
          id={inputId}
          className="sr-only"
          onChange={(event) => {
            take(event.target.files);
            event.target.value = "";
          }}
        />
        {children}
      </label>
      <Transfers destination={destination} />
    </div>
  );
}

/** As players pair them: talk.srt or talk.en.vtt beside talk.mp4. */
function areCaptionsOf(captions: File, recording: File): boolean {
  const stem = recording.name.replace(/\.\w+$/, "");
  const isRecording = /^(audio|video)\//.test(recording.type) || /\.(mkv|flv|mts)$/i.test(recording.name);
  return isRecording && captions.name.startsWith(stem) && /^(\.[a-z]{2,3}(-\w+)?)?\.(srt|vtt)$/i.test(captions.name.slice(stem.length));
}
