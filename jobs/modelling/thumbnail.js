// A model seen from the front right and above, drawn without a graphics card.
import sharp from "sharp";

const [SIDE, DRAWN] = [256, 768];
const [YAW, PITCH] = [0.6, 0.4];
const LIGHT = [-0.37, 0.56, 0.74];
const SKIN = 256;

export async function drawThumbnail(mesh, size) {
  const parts = mesh.listPrimitives();
  const views = parts.map((part) => seen(part.getAttribute("POSITION").getArray(), size[1] / 2));
  const [low, high] = [Math.min, Math.max].map((most, end) => [0, 1].map((axis) => views.reduce((all, view) => view.reduce((best, each, at) => (at % 3 === axis ? most(best, each) : best), all), end ? -Infinity : Infinity)));
  const zoom = (0.9 * DRAWN) / Math.max(high[0] - low[0], high[1] - low[1]);
  const canvas = { colours: new Uint8ClampedArray(4 * DRAWN ** 2), depths: new Float32Array(DRAWN ** 2).fill(-Infinity) };
  for (const [at, part] of parts.entries()) {
    const view = views[at].map((each, k) => (k % 3 === 2 ? each * zoom : DRAWN / 2 + (k % 3 ? -zoom : zoom) * (each - (low[k % 3] + high[k % 3]) / 2)));
    const [indices, paint] = [part.getIndices().getArray(), await painterOf(part)];
    for (let first = 0; first < indices.length; first += 3) fill(canvas, view, indices.subarray(first, first + 3), paint);
  }
  return sharp(canvas.colours, { raw: { width: DRAWN, height: DRAWN, channels: 4 } }).resize(SIDE).webp({ quality: 85 }).toBuffer();
}

function seen(points, middle) {
  const view = new Float32Array(points.length);
  for (let at = 0; at < points.length; at += 3) {
    const [x, y, z] = [points[at], points[at + 1] - middle, points[at + 2]];
    const towards = x * Math.sin(YAW) + z * Math.cos(YAW);
    view.set([x * Math.cos(YAW) - z * Math.sin(YAW), y * Math.cos(PITCH) - towards * Math.sin(PITCH), y * Math.sin(PITCH) + towards * Math.cos(PITCH)], at);
  }
  return view;
}

/** A function from a point of a triangle to its linear colour, or to nothing where it is cut out. */
async function painterOf(part) {
  const material = part.getMaterial();
  const [factor, tints, image] = [material?.getBaseColorFactor() ?? [0.6, 0.62, 0.66, 1], part.getAttribute("COLOR_0"), material?.getBaseColorTexture()?.getImage()];
  const places = image && part.getAttribute(`TEXCOORD_${material.getBaseColorTextureInfo().getTexCoord()}`);
  const skin = places && (await sharp(image).resize(SKIN, SKIN, { fit: "fill" }).toColourspace("srgb").ensureAlpha().raw().toBuffer().catch(() => undefined));
  const moved = skin && material.getBaseColorTextureInfo().getExtension("KHR_texture_transform");
  const blend = (values, corners, shares) => shares.reduce((sum, share, k) => values.getElement(corners[k], []).map((each, axis) => (sum[axis] ?? 0) + share * each), []);
  return (corners, shares) => {
    const place = skin && blend(places, corners, shares).map((each, axis) => (moved ? each * moved.getScale()[axis] + moved.getOffset()[axis] : each));
    const [u, v] = skin ? place.map((each) => Math.min(Math.floor((each - Math.floor(each)) * SKIN), SKIN - 1)) : [];
    const [texel, tint] = [skin?.subarray(4 * (v * SKIN + u)), tints ? blend(tints, corners, shares) : [1, 1, 1]];
    if (texel && texel[3] < 100 && material.getAlphaMode() !== "OPAQUE") return undefined;
    return [0, 1, 2].map((k) => factor[k] * tint[k] * (texel ? (texel[k] / 255) ** 2.2 : 1));
  };
}

function fill({ colours, depths }, view, corners, paint) {
  const [a, b, c] = [...corners].map((each) => view.subarray(3 * each, 3 * each + 3));
  const [u, v] = [b, c].map((each) => each.map((value, axis) => value - a[axis]));
  const normal = [u[1] * v[2] - u[2] * v[1], u[0] * v[2] - u[2] * v[0], u[0] * v[1] - u[1] * v[0]];
  const area = normal[2];
  if (!area) return;
  const light = 0.25 + 0.7 * Math.max((Math.sign(area) * normal.reduce((sum, each, axis) => sum + each * LIGHT[axis], 0)) / Math.hypot(...normal), 0);
  const [[left, right], [top, bottom]] = [0, 1].map((axis) => [Math.ceil(Math.min(a[axis], b[axis], c[axis])), Math.max(a[axis], b[axis], c[axis])]);
  for (let y = top; y <= bottom; y++) {
    for (let x = left; x <= right; x++) {
      const second = ((x - a[0]) * v[1] - (y - a[1]) * v[0]) / area;
      const third = ((y - a[1]) * u[0] - (x - a[0]) * u[1]) / area;
      const [depth, at] = [a[2] + second * u[2] + third * v[2], y * DRAWN + x];
      const colour = second >= 0 && third >= 0 && second + third <= 1 && depth > depths[at] && paint(corners, [1 - second - third, second, third]);
      if (!colour) continue;
      depths[at] = depth;
      colours.set([...colour.map((each) => 255 * (each * light) ** (1 / 2.2)), 255], 4 * at);
    }
  }
}
