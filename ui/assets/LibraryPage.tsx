import { Button } from "@radix-ui/themes";
import { Boxes, PackageOpen, Search, Upload } from "lucide-react";
import { useEffect, useState } from "react";

import { translate } from "../browser/i18n";
import { usePages } from "../items/api";
import { Awaited } from "../items/Awaited";
import { complain } from "../studio/api";
import { Check, TextBox, TextInput } from "../studio/fields";
import { FormDialog } from "../studio/FormDialog";
import { Empty, MUTED, Notice, PAGE } from "../studio/parts";
import { AddModel, ImportPack } from "./Adding";
import { type Asset, call, type Library, modelsOf, mutate, useLibrary } from "./api";
import { AssetPicker } from "./AssetPicker";
import { Thumbnail, Tiles } from "./Tiles";

const LOOKS_AGAIN_MS = 3000;

export function LibraryPage({ courseId }: { courseId: string }) {
  const library = useLibrary(courseId);
  return (
    <div className="min-h-0 flex-1 overflow-y-auto">
      <div className={`${PAGE} max-w-5xl`}><Awaited fetched={library}>{(found) => <Shelves courseId={courseId} library={found} onTermsChanged={library.reload} />}</Awaited></div>
    </div>
  );
}

function Shelves({ courseId, library, onTermsChanged }: { courseId: string; library: Library; onTermsChanged: () => void }) {
  const models = usePages((after) => modelsOf(library, after), [library.organizationId]);
  const [open, setOpen] = useState<"upload" | "import" | "find" | Asset>();
  const close = () => (setOpen(undefined), models.reload());
  useEffect(() => {
    const timer = models.value?.rows.some(({ status }) => status === "PREPARING") ? setTimeout(models.reload, LOOKS_AGAIN_MS) : undefined;
    return () => clearTimeout(timer);
  }, [models.value]);
  const setTerms = (isCommercial: boolean) => mutate("UpdateLibrary", { organizationId: library.organizationId, isCommercial }).then(onTermsChanged, complain);
  return (
    <>
      <header className="flex flex-wrap items-start justify-between gap-3">
        <div className="min-w-60 flex-1">
          <h2 className="text-xl font-semibold tracking-tight">{translate("course.models")}</h2>
          <p className={MUTED}>{translate("assets.about")}</p>
        </div>
        <div className="flex flex-wrap gap-2">
          <Button variant="soft" color="gray" onClick={() => setOpen("find")}><Search size={14} /> {translate("assets.find")}</Button>
          <Button variant="soft" color="gray" onClick={() => setOpen("import")}><PackageOpen size={14} /> {translate("assets.import")}</Button>
          <Button onClick={() => setOpen("upload")}><Upload size={14} /> {translate("assets.upload")}</Button>
        </div>
      </header>
      <Awaited fetched={models}>
        {({ rows, hasMore }) => (
          <>
            {rows.length ? <Tiles candidates={rows.map((asset) => ({ asset }))} onPick={({ asset }) => setOpen(asset!)} /> : <Empty icon={Boxes} title={translate("assets.emptyTitle")} hint={translate("assets.emptyHint")} />}
            {hasMore && <div><Button variant="soft" color="gray" onClick={models.more}>{translate("common.showMore")}</Button></div>}
          </>
        )}
      </Awaited>
      {library.isAdmin && <Check label={translate("assets.isCommercial")} hint={translate("assets.commercialHint")} value={library.isCommercial} onChange={setTerms} />}
      {open === "upload" && <AddModel library={library} onAdded={models.reload} onClose={close} />}
      {open === "import" && <ImportPack library={library} onClose={close} />}
      {open === "find" && <AssetPicker courseId={courseId} title={translate("assets.find")} hasProps={false} onPick={models.reload} onClose={close} />}
      {typeof open === "object" && <Particulars asset={open} onClose={close} />}
    </>
  );
}

function Particulars({ asset, onClose }: { asset: Asset; onClose: () => void }) {
  const [[name, setName], [description, setDescription]] = [useState(asset.name), useState(asset.description)];
  const act = (operation: string) => call(operation, { id: asset.id }).then(onClose, complain);
  const remover = asset.viewerCanDelete && <Button type="button" variant="soft" color="red" onClick={() => confirm(translate("assets.confirmDelete", { name: asset.name })) && act("DeleteAsset")}>{translate("common.delete")}</Button>;
  return (
    <FormDialog title={asset.name} width={560} footer={remover} isChanged={name !== asset.name || description !== asset.description} onSave={() => mutate("UpdateAsset", { assetId: asset.id, name, description })} onClose={onClose}>
      <div className="flex gap-4">
        <div className="w-28 shrink-0 sm:w-40"><Thumbnail candidate={{ asset }} /></div>
        <ul className="flex min-w-0 flex-col gap-1 text-sm wrap-anywhere">
          <li>{[asset.licenseLabel, asset.author].filter(Boolean).join(" · ")}</li>
          {asset.size && <li className={MUTED}>{translate("assets.measures", { size: asset.size.map((each) => each.toFixed(2)).join(" × "), triangles: asset.triangles })}</li>}
          {asset.pageUrl && <li><a href={asset.pageUrl} target="_blank" rel="noopener noreferrer" className="text-(--accent-11) underline">{translate("assets.page")}</a></li>}
          {asset.url && <li><a href={asset.url} download className="text-(--accent-11) underline">{translate("assets.download")}</a></li>}
        </ul>
      </div>
      {asset.lostTextures > 0 && <Notice colour="amber">{translate("assets.lostTextures", { number: asset.lostTextures })}</Notice>}
      {asset.error && <Notice colour="red">{asset.error}<div><Button type="button" variant="soft" onClick={() => act("AdoptAsset")}>{translate("common.retry")}</Button></div></Notice>}
      <TextInput label={translate("inspector.name")} limit={80} value={name} onChange={setName} />
      <TextBox label={translate("assets.description")} limit={500} value={description} onChange={setDescription} />
    </FormDialog>
  );
}
