import { useSyncExternalStore } from "react";

import { formatSize, translate } from "./i18n";
import { type Transfer, cancel, currentTransfers, pause, resume, watchTransfers } from "./uploads";

const BUTTON = "h-9 shrink-0 cursor-pointer rounded-lg px-2.5 font-medium hover:bg-(--gray-a3)";

/** The uploads that are on their way to one place. */
export function Transfers({ destination }: { destination: string }) {
  const transfers = useSyncExternalStore(watchTransfers, currentTransfers);
  return transfers.filter((each) => each.destination === destination).map((each) => <Row key={each.key} transfer={each} />);
}

function Row({ transfer }: { transfer: Transfer }) {
  const { file, share, status } = transfer;
  const isStopped = status === "paused" || status === "broken";
  const states = { waiting: "run.stage.QUEUED", sending: "upload.sending", paused: "upload.paused", broken: "upload.failed" };
  const percent = Math.floor(share * 100);
  return (
    <div role="group" aria-label={file.name} className="rounded-xl border border-(--gray-5) pt-2 pr-2 pb-3 pl-4 text-sm">
      <div className="flex flex-wrap items-center justify-end gap-x-1">
        <div className="min-w-40 flex-1">
          <p className="truncate font-medium">{file.name}</p>
          <p className={`text-xs tabular-nums ${status === "broken" ? "text-(--red-11)" : "text-(--gray-11)"}`}>
            {translate(states[status])}
            {status !== "broken" && ` · ${translate("upload.progress", { percent, size: formatSize(file.size) })}`}
          </p>
        </div>
        <button type="button" className={`${BUTTON} text-(--accent-11)`} onClick={() => (isStopped ? resume : pause)(transfer)}>
          {translate(isStopped ? "upload.resume" : "upload.pause")}
        </button>
        <button type="button" className={`${BUTTON} text-(--gray-11)`} onClick={() => cancel(transfer)}>
          {translate("common.cancel")}
        </button>
      </div>
      <div role="progressbar" aria-label={file.name} aria-valuenow={percent} className="mt-2 mr-2 h-1 rounded-full bg-(--gray-4)">
        <div className={`h-1 rounded-full transition-[width] ${isStopped ? "bg-(--gray-8)" : "bg-(--accent-9)"}`} style={{ width: `${percent}%` }} />
      </div>
    </div>
  );
}
