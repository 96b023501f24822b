import { useState } from "react";

import { translate } from "../browser/i18n";
import { useFetched } from "../items/api";
import { Awaited } from "../items/Awaited";
import type { EditorProps } from "../quizzes/QuizEditor";
import { Check, NumberInput, ROW, TextBox, TextInput } from "../studio/fields";
import { FormDialog, Switcher } from "../studio/FormDialog";
import { CARD, MUTED } from "../studio/parts";
import { call, type Embed } from "./api";

type Listing = { provider: string; title: string; url: string };

export function EmbedEditor({ document, onSave, onClose }: EditorProps<Embed>) {
  const [first] = useState<Embed>(document ?? { title: "", height: 480 });
  const [embed, setEmbed] = useState(first);
  const [tab, setTab] = useState(document ? (document.html ? "html" : "url") : "catalogue");
  const change = (changes: Partial<Embed>) => setEmbed({ ...embed, ...changes });
  const tabs = [["catalogue", translate("embed.catalogue")], ["url", translate("embed.address")], ["html", "HTML"]];
  return (
    <FormDialog title={document ? translate("embed.edit") : translate("embed.new")} width={680} isChanged={embed !== first} onSave={(insists) => onSave({ ...embed, [tab === "html" ? "url" : "html"]: "" }, insists)} onClose={onClose}>
      <Switcher value={tab} onChange={setTab} options={tabs} />
      {tab === "catalogue" && <Catalogue chosen={embed.url} onChoose={({ title, url }) => change({ title, url })} />}
      {tab === "url" && <TextBox label={translate("embed.url")} hint={translate("embed.urlHint")} limit={8000} value={embed.url} onChange={(url) => change({ url })} />}
      {tab === "html" && <TextBox label={translate("embed.html")} hint={translate("embed.htmlHint")} limit={250_000} box="min-h-48 font-mono" value={embed.html} onChange={(html) => change({ html })} />}
      <div className={ROW}>
        <TextInput label={translate("studio.title")} className="flex-1 basis-44" value={embed.title} onChange={(title = "") => change({ title })} />
        <NumberInput label={translate("embed.height")} isRequired value={embed.height} onChange={(height) => change({ height })} />
      </div>
      <Check label={translate("quiz.isGraded")} hint={translate("embed.gradedHint")} value={embed.isGraded} onChange={(isGraded) => change({ isGraded })} />
    </FormDialog>
  );
}

function Catalogue({ chosen, onChoose }: { chosen?: string; onChoose: (listing: Listing) => void }) {
  const [search, setSearch] = useState<string>();
  const fetched = useFetched(() => call<Listing[]>("EmbedCatalogue", { search: search ?? "" }), [search], 150);
  return (
    <>
      <TextInput type="search" label={translate("embed.search")} isQuiet value={search} onChange={setSearch} />
      <Awaited fetched={fetched}>
        {(listings) => (
          <div role="radiogroup" aria-label={translate("embed.catalogue")} className={`${CARD} h-64 divide-y divide-(--gray-4) overflow-y-auto`}>
            {!listings.length && <p className={`${MUTED} p-4`}>{translate("embed.noMatch")}</p>}
            {listings.map((each) => (
              <label key={each.url} className="flex cursor-pointer items-center gap-3 px-3 py-2 text-sm hover:bg-(--gray-a2) has-checked:bg-(--accent-a3)">
                <input type="radio" name="listing" checked={each.url === chosen} onChange={() => onChoose(each)} className="size-4 shrink-0 accent-(--accent-9)" />
                <span className="min-w-0 flex-1">{each.title}</span>
                <span className="text-xs text-(--gray-11)">{each.provider}</span>
              </label>
            ))}
          </div>
        )}
      </Awaited>
    </>
  );
}
