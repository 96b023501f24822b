import { Badge } from "@radix-ui/themes";
import { useEffect, useState } from "react";
import { useNavigate } from "react-router";
import { toast } from "sonner";

import { translate } from "../browser/i18n";
import { follow } from "./api";

/** How many wait. When there are more than this tab has spoken of, it says so until it is heeded. */
export function OpenIncidents({ organizationId }: { organizationId: string }) {
  const [[count, setCount], navigate] = [useState(0), useNavigate()];
  useEffect(
    () =>
      follow<{ openCount: number }>("QueueMoved", organizationId, ({ openCount }) => {
        const path = `/safety/${organizationId}`;
        const action = { label: translate("common.open"), onClick: () => navigate(path) };
        if (!openCount || location.pathname === path) toast.dismiss(path);
        else if (openCount > Number(sessionStorage.getItem(path))) toast.warning(translate("safety.news"), { id: path, action, duration: Infinity, closeButton: true });
        sessionStorage.setItem(path, `${openCount}`);
        setCount(openCount);
      }),
    [organizationId],
  );
  return count > 0 && <Badge color="red" variant="solid" radius="full">{count}</Badge>;
}
