// node main.js FOLDER MODEL OUT. Writes model.glb, thumbnail.webp and report.json, or only a report with a refusal.
import { writeFileSync } from "node:fs";
import { join } from "node:path";

import { dedup, meshopt, prune, unpartition } from "@gltf-transform/functions";
import { MeshoptEncoder } from "meshoptimizer";

import { bake, standOnOrigin } from "./baking.js";
import { addLevels } from "./levels.js";
import { open, Refusal } from "./opening.js";
import { compressTextures } from "./textures.js";
import { drawThumbnail } from "./thumbnail.js";

/** Sketchfab writes these into `extras`, with an address in brackets after the author. */
function statedIn({ extras, copyright }) {
  const [author, licence, notice] = [extras?.author, extras?.license, copyright].map((each) => (typeof each === "string" ? each.slice(0, 1000) : ""));
  return { author: author.replace(/\s*\(https?:.*/s, "") || notice, licence: `${licence}\n${notice}` };
}

async function prepare(folder, model, out) {
  const { io, document, missing } = await open(folder, model);
  const stated = statedIn(document.getRoot().getAsset());
  const mesh = await bake(document);
  const { size, scaledBy } = standOnOrigin(mesh);
  const { before, levels } = await addLevels(document, mesh);
  await document.transform(prune({ keepSolidTextures: true }), dedup());
  const unreadable = await compressTextures(document, async () => writeFileSync(join(out, "thumbnail.webp"), await drawThumbnail(mesh, size)));
  await document.transform(unpartition(), meshopt({ encoder: MeshoptEncoder, level: "medium", quantizationVolume: "scene" }));
  writeFileSync(join(out, "model.glb"), await io.writeBinary(document));
  return { size, scaledBy, trianglesBefore: before, levels, lostTextures: missing + unreadable, ...stated };
}

const [folder, model, out] = process.argv.slice(2);
const report = await prepare(folder, model, out).catch((error) => ({
  refusal: error instanceof Refusal ? error.kind : "invalid",
  detail: String(error?.message ?? error).replaceAll(`${folder}/`, "").slice(0, 300),
}));
writeFileSync(join(out, "report.json"), JSON.stringify(report));
