// What the page may ask of the Rust side, and what comes back. `src/request.rs` is the other half.

import type { Board, BoardChange } from "../board/protocol.ts";
import type { Figures, InstrumentName, LabRequests } from "../lab/protocol.ts";

/** What is being worked on. The files that it names are kept beside it. */
export interface Project {
  /** The name of the file that it came from. */
  name: string;
  /** The scenario, or null for a take or a proof, which is the file called `name`. */
  text: string | null;
  /** What the controls have changed in a take or a proof, as the same fields of a scenario. */
  restyle: string | null;
}

/** What a control is set to. Null puts back the default. */
export type Value = string | boolean | string[] | Record<string, number> | null;

export interface Choice {
  value: string;
  label: string;
  detail: string;
  /** The gallery's scene whose picture stands for it. */
  scene?: string | null;
}

/** What a slider runs over. With the unit `%`, 1 reads as 100%. */
export interface Scale {
  least: number;
  most: number;
  step: number;
  unit: string;
}

export interface Picker {
  /** The name of the file that is chosen. */
  value: string | null;
  accept: string;
  /** What it says while none is. */
  empty: string;
  removable: boolean;
}

export type Widget =
  | { kind: "choice"; options: Choice[]; value: string }
  | { kind: "pictures"; options: Choice[]; value: string }
  | { kind: "frame"; options: Choice[]; value: string }
  | { kind: "tracks"; options: Choice[]; value: string[]; usual: string[] }
  | { kind: "text"; value: string; placeholder: string }
  | { kind: "pair"; value: [string, string]; labels: [string, string] }
  | { kind: "clip"; value: [string, string] | null }
  | { kind: "seed"; value: string }
  | { kind: "slider"; value: number; scale: Scale }
  | { kind: "levels"; options: Choice[]; value: Record<string, number>; scale: Scale }
  | { kind: "toggle"; value: boolean }
  | ({ kind: "file" } & Picker)
  | { kind: "colours"; value: string[]; most: number | null; picture: Picker | null };

export interface Control {
  id: string;
  section: "scene" | "look" | "more" | "sound" | "experiment";
  label: string;
  hint: string;
  widget: Widget;
}

/** A field that a scenario can have. */
export interface Setting {
  /** Such as `look.theme`. */
  path: string;
  /** The kind of ending that has it, if it is an ending's. */
  ending: string | null;
  help: string;
  /** What its value starts and ends with, if anything. */
  brackets: string;
  choices: string[];
  /** Its default in RON, and what holds while nothing is set. */
  default: string | null;
  unset: string;
  limits: [least: number, most: number] | null;
  unit: string;
}

export interface Catalogue {
  /** The first entry is the tune that the studio opens on. */
  gallery: { name: string; title: string; description: string }[];
  /** A short tune, on which each choice that has a picture is shown. */
  sampler: Project;
  settings: Setting[];
  sampleRate: number;
  /** The most bytes that a scenario may have. */
  scenarioBytes: number;
}

export interface Opened {
  controls: Control[];
  /** Equal for two scenes that one search would serve. Null if the scene needs no search. */
  search: string | null;
}

export interface Names {
  title: string;
  /** What the scene's downloads are called, less their extensions. */
  stem: string;
  /** The card that it came from, while it is still that scene. */
  card: string | null;
  /** Whether it shows something else by now, under that card's title. */
  hasStaleTitle: boolean;
}

/** What a file that is opened or dropped is for. `Use` in `src/project.rs` describes each. */
export type Use = "scenario" | "archive" | "scene" | "board" | "other";

/** A solved scene. Its times are the video's, in seconds. */
export interface Facts {
  /** Whether the answer's bytes are a take. For the blocks they are the scenario. */
  isTake: boolean;
  instruments: InstrumentName[];
  summary: string;
  warnings: string[];
  /** Why it may be watched but not saved or exported, if it fails its audit. */
  unlawful: string | null;
  duration: number;
  /** Whether its end leads back into its start. */
  loops: boolean;
  /** When the marbles are already falling, and the first is about to land. */
  opening: number;
  /** When the song's own clock reads zero. */
  songStart: number;
  /** The moment that best stands for the scene. */
  poster: number;
  full: Shape;
  draft: Shape;
}

/** A video's frames. */
export interface Shape {
  size: [width: number, height: number];
  fps: number;
}

export interface Verdict {
  lawful: boolean;
  headline: string;
  /** What was checked. `holds` is null where nothing was owed. */
  findings: { question: string; holds: boolean | null; answer: string }[];
  doesNotProve: string;
  /** What the command prints. A heading has no value. */
  rows: [label: string, value: string | null][];
  figures: Figures;
}

type Nothing = Record<string, never>;

/** Each request's arguments and its answer. */
export interface Requests extends LabRequests {
  catalogue: [Nothing, Catalogue];
  /** With a file's first bytes: refuses one that is too large, or tells what it is for. */
  admit: [{ name: string; size: number }, Use];
  /** With a file's bytes: the project that opens it. */
  import: [{ name: string }, Project];
  bundled: [{ name: string }, Project];
  /** With a zip's bytes: its project, and its files' bytes one after another. */
  unpack: [{ name: string }, { project: Project; sizes: [path: string, size: number][] }];
  /** Answers with the download of a scenario and the supplied files that it names, and its name. */
  pack: [{ name: string; text: string }, string];
  /** The paths in a text that a file of this name could be meant for, the likeliest first. */
  places: [{ text: string; name: string; comments: boolean }, string[]];
  names: [{ project: Project }, Names];
  spell: [{ words: string }, Project];
  edit: [{ project: Project; control: string; value: Value }, Project];
  /** Gives a project the nudge, or whatever other experiment, that an earlier text of it had. */
  restoreExperiment: [{ project: Project; earlier: string }, Project];
  /** Takes out the title, the subtitle and the opening comment that a card gave a scene. */
  dropGalleryWords: [{ project: Project }, Project];
  /** Accepts a result in which some notes or pixels have no marble. */
  acceptPartial: [{ project: Project }, Project];
  /** The project's board before it is solved, with trial marbles. */
  board: [{ project: Project }, Board];
  editBoard: [{ project: Project; change: BoardChange }, Project];
  /** Drops a supplied file. */
  forget: [{ name: string }, null];
  /** With a file's bytes: lets scenes read it. */
  supply: [{ name: string }, null];
  open: [{ project: Project }, Opened];
  /** With a take of the opened scene: spares `solve` its work. */
  adopt: [Nothing, null];
  /** Solves the opened scene, and answers with its file too. */
  solve: [Nothing, Facts];
  /** With that file: the show that the requests below are about. */
  load: [{ name: string }, null];
  /** Given a project, it judges that instead: a proof's run says more than the take made of it. */
  audit: [{ project: Project | null }, Verdict];
  /** Answers with the file of a project's proof. */
  prove: [{ project: Project }, null];
  /** Answers with RGBA pixels. Given those of the 3D view, it lays only the words over them. */
  frame: [{ time: number; width: number; height: number }, null];
  /** Answers with the same frame as planar 4:2:0, by BT.709, in the limited range. */
  videoFrame: [{ time: number; width: number; height: number }, null];
  /** Answers with the show as an animated glTF scene. */
  model: [Nothing, null];
  play: [{ from: number; speed: number }, null];
  /** Answers with the next samples as 32-bit floats: all of the left, then all of the right. */
  samples: [{ count: number }, null];
}

export type Ask = keyof Requests;

export interface Answer<Result> {
  value: Result;
  bytes: ArrayBuffer;
}

/** Why a request was refused, in the command's own words. */
export interface Refusal {
  message: string;
  /** The part of the scenario's text that is at fault. */
  span: [start: number, end: number] | null;
  /** Whether there is a result, which lacks some marbles, for the user to accept. */
  isPartial: boolean;
}

export type Outcome = Answer<unknown> | { refusal: Refusal };

/** A message to a worker. The first brings the code. */
export type Order = { module: WebAssembly.Module } | { request: object; file: Blob | undefined };

/** A message from a worker, about the oldest request that it has not answered. */
export type Report = Outcome | { progress: number } | { crash: string };
