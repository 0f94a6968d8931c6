// Draws the many things that share a shape in one call, whatever their colours.

import { Color, InstancedMesh, Mesh, MeshStandardMaterial, type Object3D } from "three";

type Solid = Mesh<Mesh["geometry"], MeshStandardMaterial>;

export function solidsIn(root: Object3D): Solid[] {
  const solids: Solid[] = [];
  root.traverse((it) => it instanceof Mesh && solids.push(it as Solid));
  return solids;
}

/** How brightly a material shines by itself, in multiples of its colour. */
function glowOf({ emissive, emissiveIntensity, color }: MeshStandardMaterial): number {
  const glow = (emissiveIntensity * Math.max(...emissive)) / Math.max(...color, 1e-6);
  return Number(glow.toFixed(2));
}

export class Batch {
  readonly mesh: InstancedMesh;
  readonly #solids: Solid[];

  /** Sorts solids into batches. They themselves are not to be drawn. */
  static allOf(solids: Solid[]): Batch[] {
    const alike = new Map<string, [Solid, ...Solid[]]>();
    for (const solid of solids) {
      const { metalness, roughness, map } = solid.material;
      const kind = [
        solid.geometry.id,
        metalness,
        roughness,
        map?.id,
        glowOf(solid.material),
      ].join();
      if (!alike.get(kind)?.push(solid)) alike.set(kind, [solid]);
    }
    return [...alike.values()].map((solids) => new Batch(solids));
  }

  private constructor(solids: [Solid, ...Solid[]]) {
    const [{ geometry, material: own }] = solids;
    const white = new Color(1, 1, 1);
    const material = new MeshStandardMaterial().copy(own);
    material.setValues({ color: white, emissive: white, emissiveIntensity: glowOf(own) });
    // By itself, three.js gives an instance's colour only to the light that it reflects.
    material.onBeforeCompile = (shader) => {
      const anchor = "#include <emissivemap_fragment>";
      const tinted = `${anchor}\ntotalEmissiveRadiance *= vColor.rgb;`;
      shader.fragmentShader = shader.fragmentShader.replace(anchor, tinted);
    };
    this.#solids = solids;
    this.mesh = new InstancedMesh(geometry, material, solids.length);
    this.mesh.setColorAt(0, white);
    Object.assign(this.mesh, { castShadow: !own.map, receiveShadow: true, frustumCulled: false });
  }

  /** Takes up where the solids now are. Those with a scale of 0 are left out. */
  update() {
    const { mesh } = this;
    mesh.count = 0;
    for (const { scale, matrixWorld, material } of this.#solids) {
      if (scale.x * scale.z === 0) continue;
      mesh.setMatrixAt(mesh.count, matrixWorld);
      mesh.setColorAt(mesh.count++, material.color);
    }
    mesh.visible = mesh.count > 0;
    mesh.instanceMatrix.needsUpdate = true;
    if (mesh.instanceColor) mesh.instanceColor.needsUpdate = true;
  }
}
