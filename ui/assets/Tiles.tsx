import { Badge } from "@radix-ui/themes";
import { Box } from "lucide-react";
import { useEffect, useState } from "react";

import { translate } from "../browser/i18n";
import { CARD } from "../studio/parts";
import type { Candidate, Prop } from "./api";

const COLOURS = { LISTED: "blue", PREPARING: "gray", FAILED: "red" } as const;

/** Drawn when the page is idle, so that a screenful doesn't hold it up. */
function usePortrait(prop?: Prop | null) {
  const [address, setAddress] = useState<string>();
  useEffect(() => {
    const timer = prop ? setTimeout(() => import("../stage/portraits").then(({ portraitOf }) => setAddress(portraitOf(prop))).catch(console.warn)) : undefined;
    return () => clearTimeout(timer);
  }, [prop?.id]);
  return address;
}

export function Thumbnail({ candidate: { prop, asset } }: { candidate: Candidate }) {
  const address = usePortrait(prop) ?? asset?.thumbnailUrl;
  return <span className="grid aspect-square w-full place-items-center overflow-hidden rounded-lg bg-(--gray-4) text-(--gray-9)">{address ? <img src={address} alt="" className="size-full object-contain" /> : <Box size={28} />}</span>;
}

export function Tiles({ candidates, isDisabled, onPick }: { candidates: Candidate[]; isDisabled?: boolean; onPick: (candidate: Candidate) => void }) {
  return (
    <ul className="grid grid-cols-[repeat(auto-fill,minmax(7.25rem,1fr))] gap-2">
      {candidates.map((each) => {
        const { id, name } = (each.prop ?? each.asset)!;
        const about = each.asset ? [each.asset.licenseLabel, each.asset.author].filter(Boolean).join(" · ") : translate("assets.builtIn");
        return (
          <li key={id} className="min-w-0">
            <button type="button" title={`${name} · ${about}`} disabled={isDisabled} onClick={() => onPick(each)} className={`${CARD} relative flex size-full cursor-pointer flex-col gap-0.5 p-1.5 text-left hover:border-(--accent-8) disabled:cursor-default disabled:opacity-60`}>
              <Thumbnail candidate={each} />
              <span className="line-clamp-2 px-0.5 pt-1 text-sm leading-tight font-medium wrap-anywhere">{name}</span>
              <span className="w-full truncate px-0.5 text-xs text-(--gray-11)">{about}</span>
              {each.asset && each.asset.status !== "READY" && <Badge variant="surface" color={COLOURS[each.asset.status]} className="absolute top-2.5 left-2.5">{translate(`assets.status.${each.asset.status}`)}</Badge>}
            </button>
          </li>
        );
      })}
    </ul>
  );
}
