import { translate } from "../browser/i18n";
import { NumberInput, ROW, Select, TextBox, TextInput } from "../studio/fields";

const TEXTS = ["type", "container", "publisher", "volume", "issue", "pages", "doi", "arxivId", "url", "abstract"] as const;
const TYPES = ["article-journal", "paper-conference", "article", "book", "chapter", "thesis", "report", "webpage", "software", "document"];

export type Details = { title: string; year?: number | null; names?: string } & Partial<Record<(typeof TEXTS)[number], string | null>>;

/** Names are sent only once they have been typed in, since what is shown may be the editors. */
export const detailsInput = (own: Details, namesBefore = "") => ({
  ...Object.fromEntries(TEXTS.map((name) => [name, own[name] ?? (name === "type" ? null : "")])),
  title: own.title,
  year: Math.round(own.year ?? 0),
  authors: (own.names ?? "") === namesBefore ? null : own.names!.split("\n"),
});

export function DetailsFields({ value, onChange }: { value: Details; onChange: (value: Details) => void }) {
  const bound = (name: (typeof TEXTS)[number] | "title" | "names") => ({ value: value[name] ?? "", onChange: (text: string) => onChange({ ...value, [name]: text }) });
  const line = (name: (typeof TEXTS)[number], label: string, className = "flex-1 basis-40") => <TextInput label={label} limit={2000} className={className} {...bound(name)} />;
  const types = [...TYPES.map((each) => [each, translate(`papers.types.${each}`)]), ...(value.type && !TYPES.includes(value.type) ? [[value.type, value.type]] : [])];
  return (
    <>
      <TextBox label={translate("studio.title")} {...bound("title")} />
      <TextBox label={translate("papers.authors")} hint={translate("papers.authorsHint")} limit={200_000} {...bound("names")} />
      <div className={ROW}>
        <Select label={translate("papers.kind")} className="flex-1 basis-40" options={types} {...bound("type")} />
        <NumberInput label={translate("papers.year")} value={value.year ?? undefined} onChange={(year) => onChange({ ...value, year })} />
        {line("container", translate("papers.container"), "basis-full")}
        {line("volume", translate("papers.volume"), "w-20")}{line("issue", translate("papers.issue"), "w-20")}{line("pages", translate("papers.pages"), "w-24")}
        {line("publisher", translate("papers.publisher"))}
      </div>
      <div className={ROW}>{line("doi", "DOI")}{line("arxivId", "arXiv")}{line("url", translate("papers.url"), "basis-full")}</div>
      <TextBox label={translate("papers.abstract")} limit={100_000} {...bound("abstract")} />
    </>
  );
}
