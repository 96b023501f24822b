// Small pictures of the built-in props, all drawn by one renderer.
import { Box3, DirectionalLight, HemisphereLight, Mesh, MeshLambertMaterial, PerspectiveCamera, Scene, Sphere, Vector3, WebGLRenderer } from "three";

import { merged, type Part, piecesOf } from "./parts";

const SIDE = 192;
const TOWARDS_THE_EYE = new Vector3(0.55, 0.45, 0.85).normalize();
const [drawn, material] = [new Map<string, string>(), new MeshLambertMaterial({ vertexColors: true })];
let renderer: WebGLRenderer | undefined;

export function portraitOf({ id, parts, colour }: { id: string; parts: Part[]; colour: string }): string {
  if (drawn.has(id)) return drawn.get(id)!;
  if (!renderer || renderer.getContext().isContextLost()) (renderer = new WebGLRenderer({ alpha: true, antialias: true })).setSize(SIDE, SIDE);
  const [meshes, sun] = [merged(piecesOf(parts, colour)).map(({ geometry }) => new Mesh(geometry, material)), new DirectionalLight("white", 1.6)];
  sun.position.set(-1, 3, 2);
  const scene = new Scene().add(...meshes, sun, new HemisphereLight("white", "#8a8f98", 1.5));
  const { center, radius } = new Box3().setFromObject(scene).getBoundingSphere(new Sphere());
  const camera = new PerspectiveCamera(24, 1, radius, 8 * radius);
  camera.position.copy(center).addScaledVector(TOWARDS_THE_EYE, 4.7 * radius);
  camera.lookAt(center);
  renderer.render(scene, camera);
  for (const { geometry } of meshes) geometry.dispose();
  return drawn.set(id, renderer.domElement.toDataURL()).get(id)!;
}
