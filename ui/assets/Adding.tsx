// The dialogs that upload one model, or a pack.
import { Button } from "@radix-ui/themes";
import { FileUp } from "lucide-react";
import { useState } from "react";
import { toast } from "sonner";

import { translate } from "../browser/i18n";
import { enqueue } from "../browser/uploads";
import { chooseFile, useRun } from "../studio/api";
import { Select, TextInput } from "../studio/fields";
import { FormDialog } from "../studio/FormDialog";
import { MUTED, RunProgress } from "../studio/parts";
import { type Asset, call, type Library, mutate, whenReady } from "./api";

type Props = { library: Library; onClose: () => void };

const OPEN = ["CC0-1.0", "CC-BY-4.0", "CC-BY-3.0", "CC-BY-SA-4.0", "CC-BY-SA-3.0"];
const RESTRICTED = ["CC-BY-NC-4.0", "CC-BY-NC-SA-4.0", "CC-BY-ND-4.0", "CC-BY-NC-ND-4.0"];

const licencesFor = ({ isCommercial }: Library) => [["own work", translate("assets.ownWork")], ...[...OPEN, ...(isCommercial ? [] : RESTRICTED)].map((id) => [id, id.replace(/^CC-/, "CC ").replace(/-(?=\d)/, " ")])];

function useUpload(accept: string) {
  const [file, setFile] = useState<File>();
  const field = (
    <div className="flex items-center gap-3">
      <Button type="button" variant="soft" onClick={() => chooseFile(accept).then((chosen) => chosen && setFile(chosen))}><FileUp size={14} /> {translate("assets.chooseFile")}</Button>
      <span className="min-w-0 truncate text-sm">{file?.name}</span>
    </div>
  );
  const send = async () => (file && (await enqueue(file, ""))) || Promise.reject(new Error(translate("assets.noFile")));
  return [field, send] as const;
}

export function AddModel({ library, onAdded, onClose }: Props & { onAdded: (asset: Asset) => void }) {
  const [[fileField, upload], [run, finish]] = [useUpload(".glb,.gltf,.obj,.zip"), useRun()];
  const [typed, setTyped] = useState<{ license: string; name?: string; author?: string; pageUrl?: string }>({ license: "" });
  const change = (field: string) => (value: string) => setTyped({ ...typed, [field]: value || undefined });
  async function add() {
    if (!typed.license) throw new Error(translate("assets.noLicence"));
    onAdded(await whenReady(await mutate<Asset>("AddAsset", { organizationId: library.organizationId, fileId: await upload(), ...typed }), finish));
  }
  return (
    <FormDialog title={translate("assets.upload")} width={520} action={translate("assets.add")} onSave={add} onClose={onClose}>
      <p className={MUTED}>{translate("assets.uploadHint")}</p>
      {fileField}
      <Select label={translate("assets.licence")} value={typed.license ?? ""} options={[["", "—"], ...licencesFor(library)]} onChange={change("license")} />
      <TextInput label={translate("assets.whatItIs")} limit={80} value={typed.name} onChange={change("name")} />
      <TextInput label={translate("assets.author")} limit={100} value={typed.author} onChange={change("author")} />
      <TextInput label={translate("assets.page")} type="url" limit={500} value={typed.pageUrl} onChange={change("pageUrl")} />
      {run && <div><RunProgress run={run} /></div>}
    </FormDialog>
  );
}

export function ImportPack({ library, onClose }: Props) {
  const [[fileField, upload], [run, finish], [license, setLicense], [author, setAuthor]] = [useUpload(".zip,.json,.gz"), useRun(), useState(""), useState<string>()];
  async function start() {
    const started = (await mutate<{ run: { id: string } }>("ImportAssets", { organizationId: library.organizationId, fileId: await upload(), license: license || undefined, author: author || undefined })).run;
    await finish(started);
    const { isListing, ...counts } = await call<{ added: number; refused: number; isListing: boolean }>("AssetImport", { id: started.id });
    toast(isListing ? translate("assets.listed", counts) : translate("assets.imported", counts));
  }
  return (
    <FormDialog title={translate("assets.import")} width={520} action={translate("assets.add")} onSave={start} onClose={onClose}>
      <p className={MUTED}>{translate("assets.importHint")}</p>
      {fileField}
      <Select label={translate("assets.licence")} value={license} options={[["", translate("assets.asStated")], ...licencesFor(library)]} onChange={setLicense} />
      <TextInput label={translate("assets.author")} limit={100} value={author} onChange={setAuthor} />
      {run && <div><RunProgress run={run} /></div>}
    </FormDialog>
  );
}
