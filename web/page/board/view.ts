// The page on the screen: its grid, its parts, and the handles of the one that is chosen.

import { endsOf, pivotOf } from "./parts.ts";
import type { Board, OfPart, Part, Point } from "./protocol.ts";
import { box, disc, element, line } from "./svg.ts";
import { KEY_LENGTH, TrialView } from "./trial.ts";

/** The space round the page, as a share of its width. Above it there is room for the rain. */
const MARGIN = 0.02;
const SKY = 0.07;

/** In pixels: the radius of a handle, and how far the one that turns stands from its pivot. */
const HANDLE = 8;
const LEVER = 52;

/** Something to drag: an end of a part, by the path of its field, or the lever that turns it. */
export interface Handle {
  place: Point;
  end?: string;
}

export class BoardView {
  readonly svg: SVGSVGElement;
  readonly trial = new TrialView();
  readonly #page = element("g");
  readonly #shapes = element("g");
  readonly #handles = element("g", { class: "handles" });
  readonly #guide = element("path", { class: "guide" });
  #groups = new Map<number | null, SVGGElement>();

  constructor(svg: SVGSVGElement) {
    this.svg = svg;
    svg.append(this.#page, this.#shapes, this.trial.group, this.#guide, this.#handles);
  }

  /** The page's units in one pixel of the screen. */
  get pixel(): number {
    return 1 / (this.svg.getScreenCTM()?.a ?? 1);
  }

  placeOf({ clientX, clientY }: PointerEvent): Point {
    const fromScreen = this.svg.getScreenCTM()?.inverse();
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(fromScreen);
    return [x, -y];
  }

  show(board: Board, gridStep: number | undefined) {
    const [width, height] = board.size;
    const [margin, keys, sky] = [MARGIN * width, KEY_LENGTH * width, SKY * width];
    const seen = box(-margin, -keys - margin, width + margin, height + sky);
    this.svg.setAttribute("viewBox", Object.values(seen).join(" "));
    this.#page.replaceChildren(
      element("rect", { ...box(0, 0, width, height), class: "page" }),
      element("path", { class: "grid", d: gridStep ? grid(board.size, gridStep) : "" }),
    );
    this.#groups = groupsOf(board);
    this.#shapes.replaceChildren(...this.#groups.values());
    this.guide([]);
    this.trial.show(board);
  }

  /** Marks one part as chosen, or none. */
  choose(index: number | undefined, handles: Handle[]) {
    for (const [part, group] of this.#groups) group.classList.toggle("chosen", part === index);
    const knob = ({ place, end }: Handle) =>
      element("path", { d: disc(place, HANDLE * this.pixel), class: end ? "end" : "lever" });
    this.#handles.replaceChildren(...handles.map(knob));
  }

  handlesOf(part: Part): Handle[] {
    const ends = endsOf(part).map(([end, place]) => ({ end, place }));
    const pivot = part.kind === "Field" ? undefined : pivotOf(part);
    return pivot ? [...ends, { place: [pivot[0], pivot[1] + LEVER * this.pixel] }] : ends;
  }

  /** Shows a part moved, until the board is shown again. */
  shift(index: number, [across, up]: Point) {
    this.#transform(index, `translate(${across} ${-up})`);
  }

  /** Shows a part turned anticlockwise, until the board is shown again. */
  turn(index: number, degrees: number, [x, y]: Point) {
    this.#transform(index, `rotate(${-degrees} ${x} ${-y})`);
  }

  /** Shows a line through the places of something that is being drawn. */
  guide(places: Point[]) {
    const dots = places.map((place) => disc(place, 3 * this.pixel));
    this.#guide.setAttribute("d", line(places) + dots.join(""));
  }

  #transform(index: number, transform: string) {
    this.#handles.replaceChildren();
    this.#groups.get(index)?.setAttribute("transform", transform);
  }
}

function grid([width, height]: Point, step: number): string {
  const steps = (length: number) =>
    Array.from({ length: Math.floor(length / step) + 1 }, (_, index) => index * step);
  const columns = steps(width).map((x) => `M${x} 0V${-height}`);
  return [...columns, ...steps(height).map((y) => `M0 ${-y}H${width}`)].join("");
}

/** All that comes from each part, as one group. */
function groupsOf(board: Board): Map<number | null, SVGGElement> {
  const groups = new Map<number | null, SVGGElement>();
  const add = (part: number | null, child: SVGElement) => {
    const kind = board.parts?.[part ?? -1]?.kind ?? "";
    groups.set(part, groups.get(part) ?? element("g", { "data-kind": kind }));
    groups.get(part)?.append(child);
  };
  const addPaths = <Shape>(name: string, things: OfPart<Shape>[], data: (it: Shape) => string) => {
    const paths = new Map<number | null, string>();
    for (const { part, shape } of things) paths.set(part, (paths.get(part) ?? "") + data(shape));
    for (const [part, d] of paths) add(part, element("path", { class: name, d }));
  };
  for (const { part, shape } of board.pictures) {
    const href = `data:image/png;base64,${shape.png}`;
    add(part, element("image", { ...box(...shape.area), href, preserveAspectRatio: "none" }));
  }
  addPaths("pegs", board.pegs, ([x, y, radius]) => disc([x, y], radius));
  addPaths("walls", board.walls, ([x1, y1, x2, y2]) => `M${x1} ${-y1}L${x2} ${-y2}`);
  addPaths("spouts", board.spouts, ({ x, y, width, height }) => {
    const flare = height / 2;
    return `M${x - width / 2} ${-y}h${width}l${flare} ${-height}h${-width - 2 * flare}z`;
  });
  return groups;
}
