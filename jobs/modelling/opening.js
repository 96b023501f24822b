// Validates a model and reads it. It may name files in its own folder, and nothing else.
import { existsSync, readFileSync } from "node:fs";
import { dirname, resolve, sep } from "node:path";

import { Logger, NodeIO } from "@gltf-transform/core";
import { ALL_EXTENSIONS } from "@gltf-transform/extensions";
import draco from "draco3dgltf";
import validator from "gltf-validator";
import { pack } from "gltfpack";
import { MeshoptDecoder, MeshoptEncoder } from "meshoptimizer";

// Exporters often get these wrong, and they concern only what is computed afresh or left out.
const HARMLESS = /^(ACCESSOR_(ELEMENT_OUT_OF_M|M(IN|AX)_MISMATCH|VECTOR3_NON_UNIT|INVALID_SIGN|NON_CLAMPED|WEIGHTS|JOINTS|ANIMATION)|ANIMATION_|CAMERA_|IMAGE_|SKIN_NO_COMMON_ROOT|SKIN_SKELETON|ROTATION_NON_UNIT|NODE_MATRIX_NON_TRS|EMPTY_ENTITY|MESH_PRIMITIVE_(POSITION_ACCESSOR_WITHOUT_BOUNDS|TOO_FEW_TEXCOORDS)|BUFFER_VIEW_TARGET|TEXTURE_INVALID_IMAGE_MIME_TYPE)/;
const [CR, LF] = [13, 10];
const MOST_ISSUES = 5000;
const MOST_ELEMENTS = 60_000_000; // in all accessors: one with no buffer takes memory that its file doesn't

export class Refusal extends Error {
  constructor(kind, detail = "") {
    super(detail);
    this.kind = kind;
  }
}

export async function open(folder, model) {
  const path = resolve(folder, model);
  let missing = 0;
  function beside(name) {
    const target = resolve(dirname(path), name.replaceAll("\\", "/"));
    if (!target.startsWith(resolve(folder) + sep) || !existsSync(target)) throw new Refusal("incomplete", name);
    return new Uint8Array(readFileSync(target));
  }
  const bytes = /\.obj$/i.test(path) ? await fromObj(readFileSync(path).map((byte, at, all) => (byte === CR && all[at + 1] !== LF ? LF : byte)), beside) : withoutMark(new Uint8Array(readFileSync(path)));
  await validate(bytes, (uri) => beside(decoded(uri)));

  const io = new NodeIO().setLogger(new Logger(Logger.Verbosity.SILENT)).registerExtensions(ALL_EXTENSIONS);
  await Promise.all([MeshoptDecoder.ready, MeshoptEncoder.ready]);
  io.registerDependencies({ "draco3d.decoder": await draco.createDecoderModule(), "meshopt.decoder": MeshoptDecoder, "meshopt.encoder": MeshoptEncoder });
  io.setStrictResources(false);
  io.resolve = (_, uri) => decoded(uri);
  io.readURI = async (uri, type) => {
    try {
      return uri === path ? bytes : beside(uri);
    } catch (error) {
      missing += 1;
      throw error;
    }
  };
  const parts = await io.readAsJSON(path);
  if ((parts.json.accessors ?? []).reduce((sum, each) => sum + each.count, 0) > MOST_ELEMENTS) throw new Refusal("large");
  return { io, document: await io.readJSON(parts), missing };
}

function decoded(uri) {
  try {
    return decodeURIComponent(uri);
  } catch {
    return uri;
  }
}

const withoutMark = (bytes) => (bytes[0] === 0xef && bytes[1] === 0xbb ? bytes.slice(3) : bytes);

async function validate(bytes, read) {
  const options = { maxIssues: MOST_ISSUES, externalResourceFunction: async (uri) => read(uri) };
  const report = await validator.validateBytes(bytes, options).catch(() => Promise.reject(new Refusal("unknown")));
  const fault = report.issues.messages.find(({ severity, code, pointer }) => severity === 0 && !HARMLESS.test(code) && !pointer?.startsWith("/images/"));
  if (fault?.code === "IO_ERROR") throw new Refusal("incomplete", report.info?.resources?.find((each) => fault.pointer.startsWith(each.pointer))?.uri ?? fault.pointer);
  if (fault) throw new Refusal("invalid", `${fault.message}${fault.pointer ? ` (${fault.pointer})` : ""}`);
}

async function fromObj(text, beside) {
  let converted;
  const files = { read: (name) => (name === "in.obj" ? text : beside(name)), write: (_, data) => (converted = new Uint8Array(data)) };
  await pack(["-i", "in.obj", "-o", "out.glb", "-noq"], files);
  return converted;
}
