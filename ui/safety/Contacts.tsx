import { Button } from "@radix-ui/themes";
import { useState } from "react";
import { toast } from "sonner";

import { translate } from "../browser/i18n";
import { useFetched } from "../items/api";
import { Awaited } from "../items/Awaited";
import { Check, TextBox } from "../studio/fields";
import { useAction } from "../study/api";
import { Failure } from "../study/parts";
import { call, mutate, useOrganizationId } from "./api";

type Member = { isSafetyContact: boolean; user: { id: string; name: string; email: string } };
export type Help = { name: string; helpContacts: string | null };

export function SafetyContacts({ onChanged }: { onChanged: () => void }) {
  const [id, { error, act }] = [useOrganizationId(), useAction()];
  const [staff, help] = [useFetched(() => call<{ staff: Member[] }>("Staff", { id }), [id]), useFetched(() => call<Help>("OwnHelp", { id }), [id])];
  const appoint = (userId: string, isContact: boolean) => mutate("SetSafetyContact", { organizationId: id, userId, isContact }).then(staff.reload).then(() => onChanged());
  return (
    <>
      <Awaited fetched={staff}>
        {(own) => <div className="flex max-h-72 flex-col gap-1 overflow-y-auto wrap-anywhere">{own.staff.map(({ isSafetyContact, user }) => <Check key={user.id} label={user.name} hint={user.email || translate("safety.noAddress")} value={isSafetyContact} onChange={(is) => act(() => appoint(user.id, is))} />)}</div>}
      </Awaited>
      <Failure error={error} />
      {help.value && <HelpForm key={id} id={id} stored={help.value.helpContacts} />}
    </>
  );
}

export function HelpForm({ id, stored }: { id: string; stored: string | null }) {
  const [[typed, setTyped], { isBusy, error, act }] = [useState(stored ?? ""), useAction()];
  const save = () => mutate("SetHelp", { organizationId: id, helpContacts: typed }).then(() => toast(translate("common.saved")));
  return (
    <form className="flex flex-col gap-2" onSubmit={(event) => (event.preventDefault(), act(save))}>
      <TextBox label={translate("safety.help")} hint={translate("safety.helpHint")} limit={1000} box="min-h-20" value={typed} onChange={setTyped} />
      <Failure error={error} />
      <div><Button type="submit" variant="soft" loading={isBusy}>{translate("safety.saveHelp")}</Button></div>
    </form>
  );
}
