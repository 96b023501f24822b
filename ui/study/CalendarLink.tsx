import { Button } from "@radix-ui/themes";
import { CalendarSync } from "lucide-react";
import { useState } from "react";

import { CopyField } from "../browser/CopyField";
import { translate } from "../browser/i18n";
import { complain } from "../studio/api";
import { FormDialog } from "../studio/FormDialog";
import { MUTED } from "../studio/parts";
import { call } from "./api";

export function CalendarLink() {
  const [address, setAddress] = useState<string>();
  const fetch = (operation: string) => call<string>(operation, {}).then(setAddress, complain);
  const [title, renewer] = [translate("plan.calendar"), <Button type="button" variant="soft" color="gray" onClick={() => fetch("RenewCalendar")}>{translate("plan.renew")}</Button>];
  return (
    <>
      <Button variant="soft" color="gray" onClick={() => fetch("MyCalendar")}><CalendarSync size={14} /> {title}</Button>
      {address && (
        <FormDialog title={title} width={520} footer={renewer} onClose={() => setAddress(undefined)}>
          <p className={MUTED}>{translate("plan.calendarHint")}</p>
          <CopyField key={address} value={address} label={title} />
        </FormDialog>
      )}
    </>
  );
}
