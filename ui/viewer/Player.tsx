import { useEffect, useRef, useState } from "react";

import { translate } from "../browser/i18n";
import { Status } from "./Status";
import { Transcript } from "./Transcript";
import { fetchTranscript } from "./blocks";
import { useLoaded } from "./useLoaded";

type Props = {
  editionId: string;
  /** The media type, or "" for captions with no recording of ours. */
  viewType: string;
  /** Where a recording that we have only the captions of can be played. */
  sourceUrl: string;
  language: string;
  seconds: number;
  start: number;
  end: number;
  scrollKey: number;
};

export function Player({ editionId, viewType, sourceUrl, language, seconds, start, end, scrollKey }: Props) {
  const media = useRef<HTMLVideoElement & HTMLAudioElement>(null);
  const blocks = useLoaded(editionId, () => fetchTranscript(editionId));
  const [now, setNow] = useState<number>();
  const [hasFailed, setFailed] = useState(false);

  useEffect(() => {
    setNow(undefined);
    setFailed(false);
    if (media.current) media.current.currentTime = seconds;
  }, [editionId, scrollKey]);

  function playFrom(second: number) {
    if (!media.current) return void window.open(linkTo(sourceUrl, second), "_blank", "noopener,noreferrer");
    media.current.currentTime = second;
    media.current.play().catch(() => undefined); // a pause may overtake it
  }

  const shared = {
    ref: media,
    src: `/editions/${editionId}/view`,
    controls: true,
    preload: "metadata",
    onError: () => setFailed(true),
    // Until someone plays or seeks, the transcript stays on the cited words.
    onTimeUpdate: () => {
      const { currentTime, paused } = media.current!;
      if (!paused || now !== undefined || Math.abs(currentTime - seconds) > 0.1) setNow(currentTime);
    },
  };
  return (
    <div className="flex h-full flex-col">
      {viewType.startsWith("video") && (
        <video key={editionId} {...shared} playsInline className="aspect-video max-h-[48%] w-full shrink-0 bg-black">
          <track kind="captions" src={`/editions/${editionId}/captions.vtt`} srcLang={language} />
        </video>
      )}
      {viewType.startsWith("audio") && (
        <div className="shrink-0 border-b border-(--gray-4) p-3">
          <audio key={editionId} {...shared} className="mx-auto w-full max-w-2xl" />
        </div>
      )}
      {hasFailed && (
        <p role="alert" className="bg-(--red-a3) px-4 py-2 text-sm text-(--red-11)">
          {translate("viewer.cannotPlay")}
        </p>
      )}
      <div className="relative min-h-0 flex-1">
        {blocks ? (
          <Transcript
            editionId={editionId}
            blocks={blocks}
            start={start}
            end={end}
            now={now}
            scrollKey={scrollKey}
            onChoose={viewType || sourceUrl ? playFrom : undefined}
            choosesWords={Boolean(viewType)}
          />
        ) : (
          <Status hasFailed={blocks === null} />
        )}
      </div>
    </div>
  );
}

function linkTo(address: string, second: number): string {
  const url = new URL(address);
  if (/youtu\.?be|rutube/.test(url.hostname)) url.searchParams.set("t", String(Math.floor(second)));
  else url.hash = `t=${Math.floor(second)}`;
  return url.href;
}
