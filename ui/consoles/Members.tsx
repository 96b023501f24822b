import { useState } from "react";
import { toast } from "sonner";

import { translate } from "../browser/i18n";
import { complain } from "../studio/api";
import { Select, TextInput } from "../studio/fields";
import { NewAccounts, ResetPassword } from "../usernames/Accounts";
import { mutate, useAnswer, useList, useOwnId } from "./api";
import { useForm } from "./forms";
import { doing, Line, Listing, Panel, Soft } from "./parts";
import type { Billing } from "./Plan";

export type Member = { role: string; user: { id: string; name: string; username: string | null; signInName: string; isManaged: boolean } };

export function Members({ onChanged }: { onChanged: () => void }) {
  const [organizationId, [search, setSearch], [form, open]] = [useOwnId(), useState(""), useForm()];
  const [members, billing] = [useList<Member>("ConsoleMembers", { id: organizationId, search }, "members"), useAnswer<Billing>("OwnBilling", { id: organizationId })];
  const former = useList<Member["user"]>("FormerMembers", { id: organizationId }, "formerMembers");
  const reload = () => (onChanged(), billing.reload(), former.reload(), members.reload());
  function setRole({ id: userId, name }: Member["user"], role: string) {
    const save = () => mutate("SetMemberRole", { organizationId, userId, role }).then(reload).then(() => toast(translate("common.saved")));
    if (role === "ADMIN") open({ title: translate("members.promoteTitle", { name }), hint: translate("members.promoteHint"), save });
    else save().catch(complain);
  }
  const roles = ["STUDENT", "EDUCATOR", "ADMIN"].map((each) => [each, translate(`role.${each}`)]);
  const seats = billing.value && (billing.value.seats === null ? translate("members.count", { taken: billing.value.memberCount }) : translate("members.seats", { taken: billing.value.memberCount, seats: billing.value.seats }));
  function erase({ id, name, signInName }: Member["user"]) {
    open({
      title: translate("members.eraseTitle", { name }),
      hint: translate("members.eraseHint"),
      action: translate("account.erase"),
      fields: [{ name: "confirmation", label: translate("account.confirm", { name: signInName }) }],
      save: (values) => mutate("EraseMember", { organizationId, userId: id, ...values }).then(reload),
    });
  }
  return (
    <Panel title={translate("organization.members")} hint={`${seats ?? ""} ${translate("organization.membersHint")}`} action={<NewAccounts onMade={reload} />}>
      <TextInput label={translate("members.search")} isQuiet type="search" value={search} onChange={setSearch} />
      <Listing of={members} empty={translate("members.none")}>
        {({ role, user }) => (
          <Line key={user.id} title={user.name} detail={user.signInName} choices={[
            doing(translate("common.remove"), () => mutate("RemoveMember", { organizationId, userId: user.id }), reload, `${translate("members.confirmRemove", { name: user.name })} ${role === "ADMIN" ? translate("members.adminLeaves") : ""}`.trim()),
            (user.isManaged || !!user.username) && { label: translate("members.erase"), isDanger: true, run: () => erase(user) },
          ]}>
            {user.username && !user.isManaged && <ResetPassword userId={user.id} person={user.name} />}
            <Select label={translate("members.role", { name: user.name })} isQuiet value={role} options={roles} onChange={(next) => setRole(user, next)} />
          </Line>
        )}
      </Listing>
      {!!former.value?.rows.length && (
        <details>
          <summary className="min-h-8 cursor-pointer text-sm font-medium">{translate("members.former")}</summary>
          <Listing of={former} empty="">
            {({ id, name, signInName }) => <Line key={id} title={name} detail={signInName}><Soft onClick={() => mutate("ReadmitMember", { organizationId, userId: id }).then(reload, complain)}>{translate("members.readmit")}</Soft></Line>}
          </Listing>
        </details>
      )}
      {form}
    </Panel>
  );
}

export function RenameOrganization({ current, onChanged }: { current: string; onChanged: () => void }) {
  const [organizationId, [form, open]] = [useOwnId(), useForm()];
  const title = translate("common.rename");
  const rename = () => open({ title, fields: [{ name: "name", label: translate("console.name") }], values: { name: current }, save: (values) => mutate("RenameOrganization", { organizationId, ...values }).then(() => onChanged()) });
  return <><Soft color="gray" onClick={rename}>{title}</Soft>{form}</>;
}
