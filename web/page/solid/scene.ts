// The Rust side's glTF scene, made ready for three.js and posed at any time.

import * as THREE from "three";
import { type GLTF, GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { Reflector } from "three/addons/objects/Reflector.js";
import { Batch, solidsIn } from "./batches.ts";

/** glTF's lux to one of three.js's units of light. */
const LUX = 683;
/** How much of the room metal and gloss reflect. */
const ROOM_LIGHT = 0.3;
/** How much of the floor's own colour covers its reflection. */
const FLOOR_OPACITY = 0.72;
const SHADOW_PIXELS = 2048;
const MIRROR_PIXELS = 1024;

/** A turn about the point that the planned camera looks at, in radians, and a factor of its distance. */
export interface Orbit {
  round: number;
  above: number;
  distance: number;
}

export class SolidScene {
  readonly scene = new THREE.Scene();
  readonly camera: THREE.PerspectiveCamera;
  /** The file's own nodes. They are posed, and the batches are drawn in their place. */
  readonly #nodes: THREE.Object3D;
  readonly #planned: THREE.PerspectiveCamera;
  readonly #batches: Batch[];
  readonly #posers: ((time: number) => void)[];
  readonly #suns: { light: THREE.DirectionalLight; towards: THREE.Vector3 }[] = [];

  static async of(glb: ArrayBuffer, room: THREE.Texture): Promise<SolidScene> {
    return new SolidScene(await new GLTFLoader().parseAsync(glb, ""), room);
  }

  private constructor({ scene: nodes, cameras, animations }: GLTF, room: THREE.Texture) {
    this.#nodes = nodes;
    this.#planned = cameras[0] as THREE.PerspectiveCamera;
    this.camera = this.#planned.clone();
    Object.assign(this.scene, { environment: room, environmentIntensity: ROOM_LIGHT });
    nodes.updateMatrixWorld();

    const named = new Map<string, THREE.Object3D>();
    nodes.traverse((node) => {
      named.set(node.name, node);
      if (node instanceof THREE.DirectionalLight) this.#addSun(node);
    });
    this.#posers = (animations[0]?.tracks ?? []).map((track) => {
      const { nodeName, propertyName } = THREE.PropertyBinding.parseTrackName(track.name);
      const property = named.get(nodeName)?.[propertyName as "position" | "quaternion" | "scale"];
      const keys = track.InterpolantFactoryMethodLinear(new Float32Array(track.getValueSize()));
      return (time) => property?.fromArray(Array.from(keys.evaluate(time)));
    });

    const solids = solidsIn(nodes);
    const floor = solids.find(({ name }) => name === "Floor");
    if (floor) this.#addMirror(floor);
    this.#batches = Batch.allOf(solids);
    this.scene.add(...this.#batches.map(({ mesh }) => mesh));
  }

  pose(time: number, { round, above, distance }: Orbit) {
    for (const pose of this.#posers) pose(time);
    this.#nodes.updateMatrixWorld();
    for (const batch of this.#batches) batch.update();

    const { position, quaternion } = this.#planned;
    const back = new THREE.Vector3(0, 0, 1).applyQuaternion(quaternion);
    const reach = position.z / back.z;
    const middle = position.clone().addScaledVector(back, -reach);
    const angles = new THREE.Spherical().setFromVector3(back);
    angles.set(reach * distance, angles.phi - above, angles.theta + round);
    this.camera.position.setFromSpherical(angles).add(middle);
    this.camera.lookAt(middle);

    // Shadows are sharpest if their map covers only what can be seen.
    const half = 0.6 * reach * Math.max(1, distance);
    for (const { light, towards } of this.#suns) {
      light.target.position.copy(middle);
      light.position.copy(middle).addScaledVector(towards, 2 * half);
      const box = { left: -half, right: half, bottom: -half, top: half, near: 0, far: 4 * half };
      Object.assign(light.shadow.camera, box).updateProjectionMatrix();
      light.shadow.normalBias = (3 * half) / SHADOW_PIXELS;
    }
  }

  dispose() {
    for (const solid of solidsIn(this.scene)) {
      if (solid instanceof Reflector || solid instanceof THREE.InstancedMesh) solid.dispose();
      for (const part of [solid.geometry, solid.material, solid.material.map]) part?.dispose();
    }
    for (const { light } of this.#suns) light.dispose();
  }

  /** The first casts the shadows. */
  #addSun(source: THREE.DirectionalLight) {
    const light = new THREE.DirectionalLight(source.color, source.intensity / LUX);
    light.castShadow = this.#suns.length === 0;
    light.shadow.mapSize.setScalar(SHADOW_PIXELS);
    light.shadow.radius = 3;
    this.#suns.push({ light, towards: source.getWorldDirection(new THREE.Vector3()) });
    this.scene.add(light, light.target);
  }

  /** Lays a mirror just under the top of the floor, which lets a little of it through. */
  #addMirror(floor: THREE.Mesh<THREE.BufferGeometry, THREE.MeshStandardMaterial>) {
    const box = new THREE.Box3().setFromObject(floor);
    const size = box.getSize(new THREE.Vector3());
    const options = { textureWidth: MIRROR_PIXELS, textureHeight: MIRROR_PIXELS };
    const mirror = new Reflector(new THREE.PlaneGeometry(size.x, size.z), options);
    box.getCenter(mirror.position).setY(box.max.y - 0.1 * size.y);
    mirror.rotateX(-Math.PI / 2);
    floor.material.setValues({ transparent: true, opacity: FLOOR_OPACITY });
    this.scene.add(mirror);
  }
}
