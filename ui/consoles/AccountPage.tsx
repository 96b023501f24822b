import { Button } from "@radix-ui/themes";
import { Download } from "lucide-react";

import { translate } from "../browser/i18n";
import { complain } from "../studio/api";
import { Check } from "../studio/fields";
import { type Allowance, Gauge } from "./Allowance";
import { call, mutate, useAnswer } from "./api";
import { useForm } from "./forms";
import { Line, Lines, Panel, Screen, Soft } from "./parts";
import { PlanPanels } from "./Plan";

type Identity = { id: string; issuer: string; maySignIn: boolean; organizationName: string | null };

export function AccountPage() {
  const [allowance, me, [form, open]] = [useAnswer<Allowance>("MyAllowance").value, useAnswer<{ signInName: string; isManaged: boolean }>("AccountOwner").value, useForm()];
  const [identities, providers] = [useAnswer<Identity[]>("ConnectedIdentities"), useAnswer<{ id: string; name: string }[]>("SignInChoices").value ?? []];
  const title = translate("account.eraseMine");
  function erase() {
    open({
      title,
      hint: translate("account.eraseHint"),
      action: translate("account.erase"),
      fields: [{ name: "confirmation", label: translate("account.confirm", { name: me!.signInName }) }, { name: "password", kind: "password", label: translate("account.password"), isShown: () => !me!.isManaged }],
      save: (values) => mutate("EraseAccount", values).then(() => location.assign("/sign-in")),
    });
  }
  function signOut() {
    const action = translate("account.signOutEverywhere");
    open({ title: action, hint: translate("account.devicesHint"), action, save: () => call("SignOutEverywhere", {}).then(() => location.assign("/sign-in")) });
  }
  const nameOf = ({ issuer }: Identity) => (issuer === "partner" ? translate("account.partner") : issuer.replace(/^lti:/, ""));
  return (
    <Screen title={translate("account.title")} hint={translate("account.hint")}>
      <PlanPanels>{allowance && <Gauge {...allowance} />}</PlanPanels>
      {!!(providers.length || identities.value?.length) && (
        <Panel title={translate("account.connections")} hint={translate("account.connectionsHint")} action={me?.isManaged === false && providers.map(({ id, name }) => <form key={id} method="post" action={`/sso/${id}/start?next=/account`}><Soft type="submit">{translate("account.connect", { name })}</Soft></form>)}>
          <Lines>
            {(identities.value ?? []).map((each) => <Line key={each.id} title={nameOf(each)} detail={each.organizationName}>{!me?.isManaged && <Check label={translate("account.maySignIn")} value={each.maySignIn} onChange={(isAllowed) => mutate("AllowConnectedIdentity", { identityId: each.id, isAllowed }).then(identities.reload, complain)} />}</Line>)}
          </Lines>
        </Panel>
      )}
      <Panel title={translate("account.devices")} hint={translate("account.devicesHint")}>
        <div><Soft onClick={signOut}>{translate("account.signOutEverywhere")}</Soft></div>
      </Panel>
      <Panel title={translate("account.data")} hint={translate("account.dataHint")}>
        <div className="flex flex-wrap gap-2">
          <Button asChild variant="soft"><a href="/account/export.zip"><Download size={14} /> {translate("account.export")}</a></Button>
          <Soft color="red" disabled={!me} onClick={erase}>{title}</Soft>
        </div>
      </Panel>
      {form}
    </Screen>
  );
}
