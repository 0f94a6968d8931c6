// The fields of a part that is made, moved, turned or resized. What a part becomes on the board is
// for the Rust side to say.

import type { Board, Fields, Part, Point } from "./protocol.ts";

export type Tool = "move" | "peg" | "ramp" | "row" | "spout";

/** The steps of the grid across the page, and the degrees of one step of a turn. */
const GRID_STEPS = 50;
export const TURN_STEP = 15;

/** The fields that can be places, and the kinds of part that have an `angle`. */
const PLACES = ["at", "from", "to", "points"];
const ANGLED = ["Drawing", "Words", "Field"];

/** The field that each kind of part is resized by. */
const SIZED_BY: Record<string, string> = {
  Peg: "radius",
  Arc: "radius",
  Row: "spacing",
  Field: "spacing",
  Spout: "width",
  Funnel: "mouth",
  Drawing: "size",
  Words: "size",
};

/** Rounds what is written into the text: to the grid if it snaps, and else to a few digits. */
export class Ruler {
  readonly step: number;
  readonly snaps: boolean;
  readonly #digits: number;

  constructor([width]: Point, snaps: boolean) {
    this.step = width / GRID_STEPS;
    this.snaps = snaps;
    this.#digits = Math.max(0, 4 - Math.floor(Math.log10(width)));
  }

  tidy(number: number): number {
    // Adding 0 turns -0 into 0.
    return Number(number.toFixed(this.#digits)) + 0;
  }

  place([x, y]: Point): Point {
    const step = this.snaps ? this.step : this.step / 20;
    return [this.tidy(step * Math.round(x / step)), this.tidy(step * Math.round(y / step))];
  }

  angle(degrees: number): number {
    const step = this.snaps ? TURN_STEP : 1;
    return step * Math.round(degrees / step);
  }
}

export function isPoint(value: unknown): value is Point {
  return Array.isArray(value) && typeof value[0] === "number" && typeof value[1] === "number";
}

/** Each field of a part that holds places, by its path. */
function placesOf(part: Part): [path: string, value: Point | Point[]][] {
  const owner = (part.shape ?? part) as Part;
  const prefix = part.shape ? "shape." : "";
  return PLACES.filter((name) => Array.isArray(owner[name])).map((name) => [
    prefix + name,
    owner[name] as Point | Point[],
  ]);
}

function pointsOf(part: Part): Point[] {
  return placesOf(part).flatMap(([, value]) => (isPoint(value) ? [value] : value));
}

function mapped(part: Part, ruler: Ruler, move: (point: Point) => Point): Fields {
  const tidied = (point: Point) => move(point).map((number) => ruler.tidy(number));
  return Object.fromEntries(
    placesOf(part).map(([path, it]) => [path, isPoint(it) ? tidied(it) : it.map(tidied)]),
  );
}

/** The place that snaps to the grid as a part moves. A field that fills the page has none. */
export function anchorOf(part: Part): Point | undefined {
  return pointsOf(part)[0];
}

/** The place that a part turns about, if it can be turned. */
export function pivotOf(part: Part): Point | undefined {
  if (["Peg", "Spout", "Funnel"].includes(part.kind)) return undefined;
  const points = pointsOf(part);
  const mean = (axis: 0 | 1) => points.reduce((sum, it) => sum + it[axis], 0) / points.length;
  return points.length > 0 ? [mean(0), mean(1)] : undefined;
}

/** The ends of a part that can be dragged on their own, by their fields. */
export function endsOf(part: Part): [path: string, place: Point][] {
  return placesOf(part).flatMap(([path, value]): [string, Point][] =>
    isPoint(value) && !path.endsWith("at") ? [[path, value]] : [],
  );
}

export function moved(part: Part, [across, up]: Point, ruler: Ruler): Fields {
  return mapped(part, ruler, ([x, y]) => [x + across, y + up]);
}

/** Turns a part anticlockwise. A field's pattern turns within its shape. */
export function turned(part: Part, degrees: number, ruler: Ruler): Fields {
  const pivot = pivotOf(part);
  if (!pivot) return {};
  if (ANGLED.includes(part.kind)) return { angle: (Number(part.angle ?? 0) + degrees) % 360 };
  if (part.kind === "Arc") {
    const from = (Number(part.from) + degrees) % 360;
    return { from, to: from + Number(part.to) - Number(part.from) };
  }
  const radians = (degrees * Math.PI) / 180;
  const [cosine, sine] = [Math.cos(radians), Math.sin(radians)];
  return mapped(part, ruler, (point) => {
    const [x, y] = [point[0] - pivot[0], point[1] - pivot[1]];
    return [pivot[0] + x * cosine - y * sine, pivot[1] + x * sine + y * cosine];
  });
}

/** Makes a part so many times as large, or for a row or a field, its pegs so much further apart. */
export function resized(part: Part, times: number, ruler: Ruler, page: Point): Fields {
  const field = SIZED_BY[part.kind];
  if (field) return { [field]: ruler.tidy(times * Number(part[field] ?? spacingOn(page))) };
  const [x, y] = pivotOf(part) ?? [0, 0];
  return mapped(part, ruler, (it) => [x + (it[0] - x) * times, y + (it[1] - y) * times]);
}

/** The distance between new pegs: about a dozen rows fill a page, in whole steps of the grid. */
function spacingOn([width, height]: Point): number {
  const step = width / GRID_STEPS;
  return step * Math.max(3, Math.round(height / 14 / step));
}

/** The part that a tool makes when it is dragged between two places, or pressed at one. */
export function made(tool: Tool, from: Point, to: Point, ruler: Ruler, page: Point): Part {
  const spacing = ruler.tidy(spacingOn(page));
  const isDragged = Math.hypot(to[0] - from[0], to[1] - from[1]) >= ruler.step;
  const end = (across: number, up: number) =>
    isDragged ? to : ruler.place([from[0] + across * spacing, from[1] + up * spacing]);
  if (tool === "ramp") return { kind: "Ramp", from, to: end(2, -1.5) };
  if (tool === "row") return { kind: "Row", from, to: end(4, 0), spacing };
  if (tool === "spout") return { kind: "Spout", at: to, width: ruler.tidy(3 * ruler.step) };
  return { kind: "Peg", at: to, radius: ruler.tidy(spacing / 4) };
}

/** Pegs over all of a page, but for room over the keys and for a spout. */
export function background(page: Point, ruler: Ruler): Part {
  const spacing = ruler.tidy(spacingOn(page));
  const to = [page[0], ruler.tidy(page[1] - spacing)];
  return { kind: "Field", shape: { kind: "Rectangle", from: [0, spacing], to }, spacing };
}

/** A drawing or words, high on a page so that marbles can spread out under it. */
export function artwork(source: { file: string } | { text: string }, page: Point, ruler: Ruler) {
  const at = ruler.place([page[0] / 2, 0.62 * page[1]]);
  const size = "text" in source ? 0.7 * page[0] : Math.min(0.5 * page[0], 0.4 * page[1]);
  return { kind: "text" in source ? "Words" : "Drawing", ...source, at, size: ruler.tidy(size) };
}

/** A page of parts that is as like the board as parts can be, or with `isEmpty`, has none. */
export function startFrom(board: Board, isEmpty: boolean): { size: Point; parts: Part[] } {
  const size: Point = [100, Math.round((100 * board.size[1]) / board.size[0])];
  const ruler = new Ruler(size, true);
  const source = board.file ? { file: board.file } : board.text ? { text: board.text } : undefined;
  const own = source ? [artwork(source, size, ruler)] : [];
  return { size, parts: isEmpty ? [] : [...own, background(size, ruler)] };
}
