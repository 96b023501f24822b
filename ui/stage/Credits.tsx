import { translate } from "../browser/i18n";
import { GLASS } from "../scenes/Hud";
import type { Layout } from "../scenes/types";

const LINK = { target: "_blank", rel: "noopener noreferrer", className: "underline" };

/** What the licences of a scene's models ask for. */
export function Credits({ layout }: { layout: Layout }) {
  const models = [...new Map(layout.things.flatMap(({ model }) => (model?.credit ? [[model.credit, model] as const] : []))).values()];
  if (!models.length) return null;
  return (
    <details className={`${GLASS} absolute right-12 bottom-1 z-10 max-w-[60%] cursor-auto px-2 py-0.5 text-[11px]`}>
      <summary className="cursor-pointer truncate">{translate("scene.credits")}: {models.map(({ credit }) => credit).join("; ")}</summary>
      <ul className="flex max-h-40 flex-col gap-1 overflow-y-auto py-1 wrap-anywhere">
        {models.map(({ credit, pageUrl, licenceUrl }) => (
          <li key={credit}>
            {pageUrl ? <a href={pageUrl} {...LINK}>{credit}</a> : credit} {licenceUrl && <a href={licenceUrl} {...LINK}>{translate("assets.licence")}</a>}
          </li>
        ))}
        <li className="text-(--gray-11)">{translate("scene.adapted")}</li>
      </ul>
    </details>
  );
}
