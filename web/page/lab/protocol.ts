// The measurements of a loaded show. `src/lab/` is the other half. Times are the video's.

export type InstrumentName = "blocks" | "bins" | "twins";

export type BlocksPart = "track" | "circle" | "wedge";

/** The blocks at one moment. Numbers are text, since they can outgrow a float. */
export interface Readings {
  count: string;
  returning: boolean;
  readings: [name: string, value: string][];
  /** Newest first: its number, what was hit, both velocities, the energy and the momentum. */
  log: string[][];
}

export interface Bins {
  /** For each bin from the left, the marbles that chance would give it in the end. */
  expected: number[];
  /** For each bin, when each marble enters it. */
  runs: { name: string; arrivals: number[][] }[];
}

/** Two runs that start a hair apart. Their clock is their own. */
export interface Twins {
  pegs: [x: number, y: number, radius: number][];
  walls: [x1: number, y1: number, x2: number, y2: number][];
  radius: number;
  marbles: number;
  placesASecond: number;
  seconds: number;
  /** The greatest distance between a marble and its twin. */
  distances: [time: number, radii: number][];
  /** When that first passes one radius. */
  parting: number | null;
  digitsASecond: number;
  digitsABounce: number;
}

/** The few fields of `retrograde check --json` that the page reads. */
export interface Figures {
  collisions?: string | number;
  reverse_collisions?: string;
  returned_exactly?: boolean;
  count_over_root_ratio?: string;
  marbles?: number;
  goals?: number | null;
  missed_goals?: number;
  worst_bounce_error?: number;
  peg_hits_per_marble?: number;
  return_error?: number | null;
  beside?: Figures;
}

export interface LabRequests {
  readings: [{ time: number }, Readings];
  /** Holds the blocks at the next collision or the last, and answers with its time. */
  step: [{ time: number; later: boolean }, number];
  /** Answers with RGBA pixels, whose smallest words are `typeSize` pixels high. */
  part: [{ part: BlocksPart; time: number; width: number; height: number; typeSize: number }, null];
  /** Answers with the CSV of the collisions in a range such as `5..20`, or of all. */
  log: [{ range: string | null }, null];
  bins: [Record<string, never>, Bins];
  /** Answers too with 32-bit floats: for each moment, each marble's x and y in one run, then the other. */
  twins: [{ hair: number }, Twins];
}
