// A scene as text, and where a new one comes from.
import { Button } from "@radix-ui/themes";
import { FileUp } from "lucide-react";

import { translate } from "../browser/i18n";
import { useFetched } from "../items/api";
import { Awaited } from "../items/Awaited";
import { call } from "../scenes/api";
import type { SceneDocument } from "../scenes/types";
import { chooseFile, complain } from "../studio/api";
import { CARD, MUTED } from "../studio/parts";

const LARGEST_FILE = 2_000_000;

export const written = (scene: object) => JSON.stringify(scene, null, 2).replace(/\[[\d\s,.-]+\]/g, (numbers) => (numbers.includes("\n") ? numbers.replace(/\s+/g, "").replaceAll(",", ", ") : numbers));

export function read(text: string): { scene?: SceneDocument; fault?: string } {
  try {
    const scene = JSON.parse(text);
    if (!scene || typeof scene !== "object" || Array.isArray(scene)) throw new Error("{ … }");
    return { scene };
  } catch (error) {
    return { fault: translate("scene.notJson", { reason: (error as Error).message }) };
  }
}

async function textOf(file: File) {
  if (file.size > LARGEST_FILE) throw new Error(translate("scene.tooLarge"));
  const bytes = new Uint8Array(await file.arrayBuffer());
  return new TextDecoder({ 255: "utf-16le", 254: "utf-16be" }[bytes[0]!] ?? "utf-8").decode(bytes);
}

export function Opener({ onOpened }: { onOpened: (text: string) => void }) {
  const open = () => chooseFile(".json,application/json").then((file) => file && textOf(file).then(onOpened, complain));
  return <Button type="button" variant="soft" color="gray" onClick={open}><FileUp size={14} /> {translate("scene.openFile")}</Button>;
}

export function Examples({ onPicked }: { onPicked: (scene: SceneDocument) => void }) {
  const fetched = useFetched(() => call<{ name: string; document: SceneDocument }[]>("SceneExamples", {}), []);
  return (
    <Awaited fetched={fetched}>
      {(examples) => (
        <div className="grid gap-3 sm:grid-cols-2">
          <p className={`${MUTED} sm:col-span-2`}>{translate("scene.startFrom")}</p>
          {examples.map(({ name, document }) => (
            <button key={name} type="button" onClick={() => onPicked(document)} className={`${CARD} flex cursor-pointer flex-col gap-1 p-3 text-left hover:border-(--accent-8)`}>
              <span className="text-sm font-semibold">{document.title}</span>
              <span className={`${MUTED} line-clamp-3`}>{document.briefing}</span>
            </button>
          ))}
        </div>
      )}
    </Awaited>
  );
}
