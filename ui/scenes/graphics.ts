let renderer: string | null | undefined;

function rendererName() {
  if (renderer !== undefined) return renderer;
  const gl = document.createElement("canvas").getContext("webgl2");
  renderer = gl && String(gl.getParameter(gl.getExtension("WEBGL_debug_renderer_info")?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER));
  gl?.getExtension("WEBGL_lose_context")?.loseContext();
  return renderer;
}

export const hasWebGl = () => rendererName() !== null;

/** As on a remote desktop, where the processor has to work out every pixel. */
export const lacksGraphicsCard = () => /swiftshader|llvmpipe|basic render/i.test(rendererName() ?? "");
