// What a drag does, from where the pointer goes down until it is lifted.

import { anchorOf, isPoint, made, moved, pivotOf, type Ruler, type Tool, turned } from "./parts.ts";
import type { BoardChange, Part, Point } from "./protocol.ts";
import type { BoardView, Handle } from "./view.ts";

/** Shows the drag as far as a place, and gives the change that lifting the pointer there makes. */
export type Drag = (place: Point) => BoardChange | undefined;

/** Where a drag starts, and what it works with. */
export interface Start {
  place: Point;
  view: BoardView;
  ruler: Ruler;
}

export function drawing({ place: start, view, ruler }: Start, tool: Tool, page: Point): Drag {
  const onPage = ([x, y]: Point) =>
    ruler.place([Math.min(page[0], Math.max(0, x)), Math.min(page[1], Math.max(0, y))]);
  return (place) => {
    const part = made(tool, onPage(start), onPage(place), ruler, page);
    view.guide([part.at, part.from, part.to].filter(isPoint));
    return { kind: "add", part };
  };
}

export function moving({ place: start, view, ruler }: Start, index: number, part: Part): Drag {
  const anchor = anchorOf(part);
  return (place) => {
    if (!anchor) return undefined;
    const [x, y] = ruler.place([anchor[0] + place[0] - start[0], anchor[1] + place[1] - start[1]]);
    const shift: Point = [x - anchor[0], y - anchor[1]];
    view.shift(index, shift);
    return { kind: "set", index, fields: moved(part, shift, ruler) };
  };
}

export function byHandle(start: Start, index: number, part: Part, { end }: Handle): Drag {
  const { view, ruler } = start;
  if (end) {
    const others = view.handlesOf(part).filter((it) => it.end && it.end !== end);
    return (place) => {
      view.guide([...others.map((it) => it.place), ruler.place(place)]);
      return { kind: "set", index, fields: { [end]: ruler.place(place) } };
    };
  }
  const pivot = pivotOf(part) ?? start.place;
  const bearing = ([x, y]: Point) => (Math.atan2(y - pivot[1], x - pivot[0]) * 180) / Math.PI;
  return (place) => {
    const degrees = ruler.angle(bearing(place) - bearing(start.place));
    view.turn(index, degrees, pivot);
    return { kind: "set", index, fields: turned(part, degrees, ruler) };
  };
}
