import { Check, Minus, X } from "lucide-react";

import { translate } from "../browser/i18n";

/** Right, partly right or wrong, by shape as well as by colour. */
export function Verdict({ share }: { share?: number | null }) {
  if (share === undefined || share === null) return null;
  const [Icon, label, look] =
    share >= 0.995
      ? [Check, translate("item.right"), "bg-(--green-4) text-(--green-11)"]
      : share > 0
        ? [Minus, translate("item.partly"), "bg-(--amber-4) text-(--amber-11)"]
        : [X, translate("item.wrong"), "bg-(--red-4) text-(--red-11)"];
  return (
    <span role="img" aria-label={label} title={label} className={`inline-grid size-5 shrink-0 place-items-center rounded-full align-middle ${look}`}>
      <Icon size={13} strokeWidth={3} />
    </span>
  );
}
