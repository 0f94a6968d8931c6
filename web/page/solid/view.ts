// Draws a show in three dimensions, with three.js. The page loads this file only when it is asked for.

import * as THREE from "three";
import { RoomEnvironment } from "three/addons/environments/RoomEnvironment.js";
import { EffectComposer } from "three/addons/postprocessing/EffectComposer.js";
import { OutputPass } from "three/addons/postprocessing/OutputPass.js";
import { RenderPass } from "three/addons/postprocessing/RenderPass.js";
import { UnrealBloomPass } from "three/addons/postprocessing/UnrealBloomPass.js";
import { type Orbit, SolidScene } from "./scene.ts";

/** The strength and the spread of the glow, and the brightness above which things have one. */
const GLOW = [0.3, 0.35, 1] as const;

export class SolidView {
  readonly orbit: Orbit = { round: 0, above: 0, distance: 1 };
  readonly #renderer: THREE.WebGLRenderer;
  readonly #composer: EffectComposer;
  readonly #pass = new RenderPass(new THREE.Scene(), new THREE.Camera());
  readonly #room: THREE.Texture;
  readonly #copy = document.createElement("canvas");
  #scene: SolidScene | undefined;

  constructor(context: WebGL2RenderingContext) {
    const renderer = new THREE.WebGLRenderer({ canvas: context.canvas, context });
    renderer.toneMapping = THREE.NeutralToneMapping;
    renderer.shadowMap.enabled = true;
    renderer.shadowMap.autoUpdate = false;
    renderer.info.autoReset = false;
    this.#renderer = renderer;
    this.#room = new THREE.PMREMGenerator(renderer).fromScene(new RoomEnvironment(), 0.03).texture;
    const target = new THREE.WebGLRenderTarget(1, 1, { type: THREE.HalfFloatType, samples: 4 });
    this.#composer = new EffectComposer(renderer, target);
    const glow = new UnrealBloomPass(new THREE.Vector2(1, 1), ...GLOW);
    for (const pass of [this.#pass, glow, new OutputPass()]) this.#composer.addPass(pass);
  }

  async load(glb: ArrayBuffer) {
    const scene = await SolidScene.of(glb, this.#room);
    this.#scene?.dispose();
    this.#scene = scene;
    Object.assign(this.#pass, { scene: scene.scene, camera: scene.camera });
  }

  /** The RGBA pixels of a time of the video, with no words. */
  picture(time: number, width: number, height: number): Blob {
    const renderer = this.#renderer;
    if (renderer.getContext().isContextLost()) {
      throw new Error("The graphics card dropped the 3D view. Reload the page to have it back.");
    }
    if (this.#copy.width !== width || this.#copy.height !== height) {
      Object.assign(this.#copy, { width, height });
      renderer.setSize(width, height, false);
      this.#composer.setSize(width, height);
    }
    this.#scene?.pose(time, this.orbit);
    renderer.info.reset();
    renderer.shadowMap.needsUpdate = true;
    this.#composer.render();
    const pen = this.#copy.getContext("2d", { willReadFrequently: true });
    pen?.drawImage(renderer.domElement, 0, 0);
    return new Blob([pen?.getImageData(0, 0, width, height).data ?? ""]);
  }
}
