// What lies under the pointer.

import type { Board, OfPart, Point } from "./protocol.ts";

export function distance(one: Point, other: Point): number {
  return Math.hypot(one[0] - other[0], one[1] - other[1]);
}

function toLine([x, y]: Point, [x1, y1, x2, y2]: [number, number, number, number]): number {
  const along = ((x - x1) * (x2 - x1) + (y - y1) * (y2 - y1)) / ((x2 - x1) ** 2 + (y2 - y1) ** 2);
  const share = Math.min(1, Math.max(0, along));
  return distance([x, y], [x1 + share * (x2 - x1), y1 + share * (y2 - y1)]);
}

function toBox([x, y]: Point, [left, bottom, right, top]: [number, number, number, number]) {
  return Math.hypot(Math.max(left - x, 0, x - right), Math.max(bottom - y, 0, y - top));
}

/**
 * The index of the part nearest to a place, if any is within `reach`. A field is the background of
 * most boards, so any other part is taken before it.
 */
export function partAt(board: Board, place: Point, reach: number): number | undefined {
  const measured = <Shape>(things: OfPart<Shape>[], measure: (shape: Shape) => number) =>
    things.map(({ part, shape }) => ({ part, gap: measure(shape) }));
  const near = [
    ...measured(board.pegs, ([x, y, radius]) => distance(place, [x, y]) - radius),
    ...measured(board.walls, (wall) => toLine(place, wall)),
    ...measured(board.spouts, ({ x, y, width, height }) =>
      toBox(place, [x - width / 2, y, x + width / 2, y + height]),
    ),
    // A peg that stands over a picture can still be picked.
    ...measured(board.pictures, ({ area }) => toBox(place, area) + reach / 2),
  ].filter(({ part, gap }) => part !== null && gap <= reach);
  const isField = (part: number | null) => Number(board.parts?.[part ?? -1]?.kind === "Field");
  near.sort((one, other) => isField(one.part) - isField(other.part) || one.gap - other.gap);
  return near[0]?.part ?? undefined;
}
