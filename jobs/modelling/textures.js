// KTX2 stays compressed on the graphics card, which is what a phone or a headset runs out of.
import { EXTTextureWebP, KHRTextureBasisu } from "@gltf-transform/extensions";
import { getTextureColorSpace } from "@gltf-transform/functions";
import { encodeToKTX2 } from "ktx2-encoder";
import sharp from "sharp";

const [WIDEST, NARROWEST] = [1024, 64];
const PIXELS_IN_ALL = 4 * WIDEST ** 2;

/** `whileReadable` is called once broken textures are gone, and before the rest are compressed. Returns how many were broken. */
export async function compressTextures(document, whileReadable) {
  const root = document.getRoot();
  const plain = root.listTextures().filter((each) => each.getMimeType() !== "image/ktx2");
  const side = Math.max(Math.min(WIDEST, 2 ** Math.floor(Math.log2(Math.sqrt(PIXELS_IN_ALL / plain.length)))), NARROWEST);
  const pixels = new Map();
  let unreadable = 0;
  for (const texture of plain) {
    const found = texture.getImage() && (await shrunk(texture.getImage(), side).catch(() => void (unreadable += 1)));
    if (found) pixels.set(texture, found);
    else texture.dispose();
  }
  await whileReadable();
  for (const [texture, image] of pixels) {
    const isColour = getTextureColorSpace(texture) === "srgb";
    const options = { isUASTC: false, qualityLevel: 200, compressionLevel: 1, generateMipmap: true, isPerceptual: isColour, isSetKTX2SRGBTransferFunc: isColour, enableDebug: false };
    const encoded = await encodeToKTX2(image.data, { ...options, imageDecoder: async () => image }).catch(() => undefined);
    if (encoded) texture.setImage(encoded).setMimeType("image/ktx2");
    else texture.setImage(await sharp(image.data, { raw: { ...image, channels: 4 } }).webp().toBuffer()).setMimeType("image/webp");
  }
  for (const each of root.listExtensionsUsed().filter(({ extensionName }) => /_texture_(webp|avif|basisu)/.test(extensionName))) each.dispose();
  for (const texture of root.listTextures()) document.createExtension(texture.setURI("").getMimeType() === "image/ktx2" ? KHRTextureBasisu : EXTTextureWebP).setRequired(true);
  return unreadable;
}

/** Each side becomes a power of two, which block compression and mipmaps both suit. */
async function shrunk(bytes, side) {
  const picture = sharp(bytes);
  const { width, height, format } = await picture.metadata();
  if (!["png", "jpeg", "webp", "heif"].includes(format)) throw new Error(format);
  const fitted = [width, height].map((each) => Math.min(Math.max(2 ** Math.round(Math.log2(each)), 4), side));
  const data = await picture.resize(...fitted, { fit: "fill" }).toColourspace("srgb").ensureAlpha().raw({ depth: "uchar" }).toBuffer();
  return { data: new Uint8Array(data), width: fitted[0], height: fitted[1] };
}
