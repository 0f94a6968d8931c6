// Puts the Rust renderer's frames on a canvas, as large as this machine can draw them in time.

import type { Engine } from "../engine/engine.ts";
import type { Facts } from "../engine/protocol.ts";
import type { BlocksPart } from "../lab/protocol.ts";
import type { SolidView } from "../solid/view.ts";

/** The most pixels of a moving picture, from the sharpest down. */
const BUDGETS = [2_100_000, 1_000_000, 500_000, 250_000];
/** Milliseconds a frame, past which the picture is made smaller, and under which larger. */
const SLOW = 30;
const QUICK = 8;
/** How many frames are timed before the size is judged. */
const TRIAL = 24;
/** The longer side of a picture in My scenes, in pixels. */
const POSTER_SIDE = 240;
/** The smallest words of a part of the blocks, in the page's pixels, and as a share of its height. */
const LEAST_TYPE = 12;
const TYPE_SHARE = 0.04;
/** The least height of such a part in the page's pixels, and its greatest width over that height. */
const LEAST_PART_HEIGHT = 240;
const WIDEST_PART = 2.8;

export class Screen {
  /** What draws the scene, if it is shown in 3D. */
  solid: SolidView | undefined;
  readonly #canvas: HTMLCanvasElement;
  readonly #painter: Engine;
  #aspect = 1;
  #budget = 1;
  #times: number[] = [];
  /** What the canvas shows, so that a still picture is drawn once. */
  #shown = "";
  #busy = false;
  #part: BlocksPart | undefined;

  constructor(canvas: HTMLCanvasElement, painter: Engine) {
    this.#canvas = canvas;
    this.#painter = painter;
  }

  /** The painter has a new show, of this shape. */
  reset([width, height]: [number, number]) {
    this.#aspect = width / height;
    this.showPart(this.#part);
  }

  showPart(part: BlocksPart | undefined) {
    this.#part = part;
    this.#shown = "";
    const main = this.#canvas.closest("main");
    const room = main?.querySelector("#stage")?.clientWidth ?? 0;
    const aspect = part ? Math.min(room / LEAST_PART_HEIGHT, WIDEST_PART) : this.#aspect;
    main?.style.setProperty("--aspect", String(aspect));
  }

  redraw() {
    this.#shown = "";
  }

  clear() {
    this.#part = undefined;
    this.#shown = "";
    this.#canvas.width = 1;
  }

  /** A small JPEG of the moment that best stands for the painter's show. */
  async poster({ poster: time, full }: Facts): Promise<ArrayBuffer | null> {
    const scaled = (side: number) => Math.ceil((side * POSTER_SIDE) / Math.max(...full.size));
    const [width, height] = [scaled(full.size[0]), scaled(full.size[1])];
    const canvas = document.createElement("canvas");
    paint(canvas, (await this.#painter.ask("frame", { time, width, height })).bytes, width, height);
    const jpeg = await new Promise<Blob | null>((done) => canvas.toBlob(done, "image/jpeg", 0.85));
    return jpeg?.arrayBuffer() ?? null;
  }

  /** Draws a playback time, unless the last frame is still being drawn. */
  async draw(time: number, moving: boolean) {
    const [width, height] = this.#size(BUDGETS[moving ? this.#budget : 0] ?? 0);
    const wanted = [time, width, height, ...Object.values(this.solid?.orbit ?? {})].join();
    if (this.#busy || wanted === this.#shown) return;
    this.#busy = true;
    this.#shown = wanted;
    const began = performance.now();
    try {
      if (this.#part) return await drawPart(this.#painter, this.#canvas, this.#part, time);
      const file = this.solid?.picture(time, width, height);
      const { bytes } = await this.#painter.ask("frame", { time, width, height }, { file });
      if (this.#shown === wanted) paint(this.#canvas, bytes, width, height);
    } finally {
      this.#busy = false;
    }
    if (moving) this.#judge(performance.now() - began);
  }

  #size(budget: number): [number, number] {
    const sharp = this.#canvas.clientWidth * devicePixelRatio;
    const width = Math.min(sharp, Math.sqrt(budget * this.#aspect));
    return [Math.max(1, Math.round(width)), Math.max(1, Math.round(width / this.#aspect))];
  }

  #judge(milliseconds: number) {
    if (this.#times.push(milliseconds) < TRIAL) return;
    const median = this.#times.splice(0).sort((a, b) => a - b)[TRIAL / 2] ?? 0;
    if (median > SLOW) this.#budget = Math.min(this.#budget + 1, BUDGETS.length - 1);
    if (median < QUICK) this.#budget = Math.max(this.#budget - 1, 0);
  }
}

/** Fills a canvas with one part of the blocks' picture. */
export async function drawPart(
  painter: Engine,
  canvas: HTMLCanvasElement,
  part: BlocksPart,
  time: number,
) {
  const sharp = (side: number) => Math.max(1, Math.round(side * devicePixelRatio));
  const [width, height] = [sharp(canvas.clientWidth), sharp(canvas.clientHeight)];
  const typeSize = Math.max(sharp(LEAST_TYPE), TYPE_SHARE * height);
  const { bytes } = await painter.ask("part", { part, time, width, height, typeSize });
  paint(canvas, bytes, width, height);
}

function paint(canvas: HTMLCanvasElement, rgba: ArrayBuffer, width: number, height: number) {
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const pixels = new ImageData(new Uint8ClampedArray(rgba), width, height);
  canvas.getContext("2d", { alpha: false })?.putImageData(pixels, 0, 0);
}
