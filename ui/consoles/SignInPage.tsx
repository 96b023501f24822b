import { translate } from "../browser/i18n";
import { Awaited } from "../items/Awaited";
import { call, joined, mutate, useAnswer, useOwnId } from "./api";
import { type Field, useForm } from "./forms";
import { Copied, doing, Line, Lines, Listing, Mark, Panel, Screen, Soft } from "./parts";

type Provider = { id: string; name: string; url: string; issuer: string; clientId: string; createsAccounts: boolean };
type Platform = { id: string; name: string; issuer: string; clientId: string; deploymentIds: string[]; loginUrl: string; tokenUrl: string; keysUrl: string; toolUrls: { login: string; launch: string; keys: string } };

export function SignInPage() {
  return (
    <Screen title={translate("sso.title")} hint={translate("sso.hint")}>
      <Providers />
      <Platforms />
    </Screen>
  );
}

function Providers() {
  const [id, [form, open]] = [useOwnId(), useForm()];
  const setUp = useAnswer<{ callbackUrl: string; providers: Provider[] }>("SingleSignOn", { id });
  const [adding, linking] = [translate("sso.add"), translate("sso.link")];
  function edit(old?: Provider) {
    open({
      title: old?.name ?? adding,
      above: <Copied label={translate("sso.callback")} value={setUp.value!.callbackUrl} />,
      fields: [
        { name: "name", label: translate("sso.name") },
        { name: "issuer", kind: "url", label: translate("sso.issuer"), isShown: () => !old },
        { name: "clientId", label: translate("sso.clientId") },
        { name: "clientSecret", kind: "password", label: translate("sso.secret"), hint: old && translate("sso.secretKept") },
        { name: "createsAccounts", kind: "check", label: translate("sso.creates") },
      ],
      values: { name: old?.name ?? "", clientId: old?.clientId ?? "", createsAccounts: old?.createsAccounts ?? true },
      save: ({ issuer, ...values }) => (old ? mutate("UpdateIdentityProvider", { providerId: old.id, ...values }) : mutate("AddIdentityProvider", { organizationId: id, issuer, ...values })).then(setUp.reload),
    });
  }
  return (
    <Panel title="OpenID Connect" hint={translate("sso.providersHint")} action={<Soft disabled={!setUp.value} onClick={() => edit()}>{adding}</Soft>}>
      <Awaited fetched={setUp}>
        {({ providers }) => (
          <Lines empty={translate("console.noneYet")}>
            {providers.map((each) => (
              <Line key={each.id} title={each.name} detail={each.issuer} choices={[{ label: translate("console.change"), run: () => edit(each) }, doing(translate("common.remove"), () => call("RemoveIdentityProvider", { id: each.id }), setUp.reload, translate("sso.confirmRemove"))]}>
                <Soft color="gray" onClick={() => open({ title: each.name, above: <Copied label={linking} value={each.url} /> })}>{linking}</Soft>
              </Line>
            ))}
          </Lines>
        )}
      </Awaited>
      {form}
    </Panel>
  );
}

function Platforms() {
  const [id, [form, open]] = [useOwnId(), useForm()];
  const platforms = useAnswer<Platform[]>("LtiPlatforms", { id });
  const [adding, named] = [translate("lti.add"), { name: "name", label: translate("console.name") }];
  const fields: Field[] = [
    named,
    { name: "issuer", label: translate("lti.issuer") },
    { name: "clientId", label: translate("sso.clientId") },
    { name: "deployments", label: translate("lti.deployments") },
    { name: "loginUrl", kind: "url", label: translate("lti.loginUrl") },
    { name: "tokenUrl", kind: "url", label: translate("lti.tokenUrl") },
    { name: "keysUrl", kind: "url", label: translate("lti.keysUrl") },
  ];
  function register({ id: platformId, toolUrls, deploymentIds, ...own }: Platform) {
    open({
      title: own.name,
      hint: translate("lti.steps"),
      above: <><Copied label={translate("lti.launch")} value={toolUrls.launch} /><Copied label={translate("lti.login")} value={toolUrls.login} /><Copied label={translate("lti.keys")} value={toolUrls.keys} /></>,
      fields,
      values: { ...own, deployments: deploymentIds.join(", ") },
      save: ({ deployments, ...values }) => mutate("RegisterLtiPlatform", { platformId, ...values, deploymentIds: deployments.split(/[\s,]+/).filter(Boolean) }).then(platforms.reload),
    });
  }
  async function add(values: object) {
    const made = await mutate("AddLtiPlatform", { organizationId: id, ...values });
    void platforms.reload();
    register((await call<Platform[]>("LtiPlatforms", { id })).find((each) => each.id === made.id)!);
  }
  return (
    <Panel title="LTI 1.3" hint={translate("lti.hint")} action={<Soft onClick={() => open({ title: adding, action: translate("common.continue"), fields: [named], save: add })}>{adding}</Soft>}>
      <Listing of={platforms} empty={translate("console.noneYet")}>
        {(each) => (
          <Line key={each.id} title={each.name} detail={joined(each.issuer, each.clientId)} choices={[{ label: translate("console.change"), run: () => register(each) }, doing(translate("common.remove"), () => call("RemoveLtiPlatform", { id: each.id }), platforms.reload, translate("lti.confirmRemove"))]}>
            {!each.issuer && <Mark colour="amber">{translate("lti.unfinished")}</Mark>}
          </Line>
        )}
      </Listing>
      {form}
    </Panel>
  );
}
