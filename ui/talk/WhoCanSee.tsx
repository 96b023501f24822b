import { useState } from "react";

import { translate } from "../browser/i18n";
import { useFetched } from "../items/api";
import { Awaited } from "../items/Awaited";
import { FormDialog } from "../studio/FormDialog";
import { call } from "./api";

type Told = { organizationName: string; contactNames: string[]; helpContacts: string | null };
type Props = { usually: string; corpusId?: string; conversationId?: string };

/** Above a conversation from before its first word. `usually` says who sees the messages that worry nobody. */
export function WhoCanSee({ usually, corpusId, conversationId }: Props) {
  const ask = () => (conversationId ? call<{ safeguard: Told | null }>("WhoHears", { id: conversationId }).then(({ safeguard }) => safeguard) : call<Told | null>("WhoWouldHear", { corpusId }));
  const [fetched, [isOpen, setOpen]] = [useFetched(ask, [corpusId, conversationId]), useState(false)];
  const told = fetched.value;
  return (
    <p className="flex-1 basis-60 py-1.5 text-xs text-(--gray-11)">
      {usually}{" "}
      {told && `${translate("seen.exception", { name: told.organizationName })} `}
      <button type="button" onClick={() => setOpen(true)} className="cursor-pointer text-(--accent-11) underline">{translate("seen.title")}</button>
      {isOpen && (
        <FormDialog title={translate("seen.title")} width={520} onClose={() => setOpen(false)}>
          <Awaited fetched={fetched}>{(own) => <Particulars usually={usually} told={own} />}</Awaited>
        </FormDialog>
      )}
    </p>
  );
}

function Particulars({ usually, told }: { usually: string; told: Told | null }) {
  const helplines = useFetched(() => call<string>("Helplines", {}), []);
  return (
    <div className="flex flex-col gap-3 text-sm wrap-anywhere">
      <p>{usually}</p>
      <p>{translate("seen.screen")}</p>
      <p>
        {told
          ? translate("seen.told", { name: told.organizationName, people: told.contactNames.join(", ") })
          : translate("seen.untold")}
      </p>
      <h3 className="pt-1 font-semibold">{translate("care.title")}</h3>
      {told?.helpContacts && <p dir="auto" className="font-medium whitespace-pre-line">{told.helpContacts}</p>}
      <p className="whitespace-pre-line text-(--gray-11)">{helplines.value}</p>
    </div>
  );
}
