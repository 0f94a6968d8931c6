// What the board editor is told of a board, and the changes that it asks for. `src/board_editor.rs`
// is the other half. Places are in the page's units, from its lower left corner with y up.

export type Point = [x: number, y: number];

/** One of a scenario's `parts`, or a field's shape: its name as `kind`, and its fields as written. */
export interface Part {
  kind: string;
  [field: string]: unknown;
}

/** New values for some of a part's fields, each under its path, such as `shape.from`. */
export type Fields = Record<string, unknown>;

/** Something on the board, and the index of the part that it comes from. */
export interface OfPart<Shape> {
  part: number | null;
  shape: Shape;
}

/** A key, a bin or a pad. */
export interface Target {
  left: number;
  right: number;
  name: string;
  /** Whether the scene sends any marble there. */
  isWanted: boolean;
  /** Whether any trial marble came down near it. */
  isReached: boolean;
}

export interface Board {
  size: Point;
  /** Null if the board is not made of parts. It may then be made from a `file` or a `text`. */
  parts: (Part | null)[] | null;
  file: string | null;
  text: string | null;
  /** Each PNG is in base64. */
  pictures: OfPart<{
    area: [left: number, bottom: number, right: number, top: number];
    png: string;
  }>[];
  pegs: OfPart<[x: number, y: number, radius: number]>[];
  walls: OfPart<[x1: number, y1: number, x2: number, y2: number]>[];
  spouts: OfPart<{ x: number; y: number; width: number; height: number }>[];
  marbleRadius: number;
  /** Where each trial marble is, `stepsASecond` times a second. */
  falls: Point[][];
  stepsASecond: number;
  /** Where trial marbles came to rest. */
  stuck: Point[];
  targets: Target[];
  /** Why marbles cannot yet be let through it. */
  problem: string | null;
}

export type BoardChange =
  /** Makes the board a page of this size with these parts, whatever it was. */
  | { kind: "start"; size: Point; parts: Part[] }
  | { kind: "add"; part: Part }
  | { kind: "set"; index: number; fields: Fields }
  | { kind: "remove"; index: number };
