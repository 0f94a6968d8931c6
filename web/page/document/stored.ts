// A scene as the browser stores it. This is storage 2, which every later studio must open.

/** How many changes each visit, by its id, has made to a scene. */
export type Version = Record<string, number>;

/** What the user has made. Everything else about a scene can be worked out again. */
export interface Contents {
  /** The name of the file that it came from. */
  name: string;
  /** Whether that file is a take or a proof. The text then holds only changes to its style. */
  isTake: boolean;
  text: string;
  /** Each file's path in the text, and the key under which its bytes are stored. */
  files: [path: string, key: string][];
  /** The editor's steps of Undo and Redo. */
  history: object | null;
  version: Version;
  /** When it was last changed, in milliseconds since 1970. */
  changed: number;
}

export interface StoredScene {
  id: string;
  contents: Contents;
  /** What its text calls it. */
  title: string;
  /** What the user has renamed it to. */
  label: string | null;
  /** A small JPEG. */
  picture: ArrayBuffer | null;
  /** The last text that had no mistake. */
  lastGoodText: string | null;
  deleted: number | null;
}

/** A scene of which nothing has been worked out yet. */
export function fresh(contents: Contents, title: string): Omit<StoredScene, "id"> {
  return { contents, title, label: null, picture: null, lastGoodText: null, deleted: null };
}

export type Patch = Partial<Omit<StoredScene, "id">>;

export function nameOf({ label, title }: StoredScene): string {
  return label ?? title;
}

/** Whether contents at one version have every change that those at an `other` have. */
export function includes(version: Version, other: Version): boolean {
  return Object.entries(other).every(([visit, changes]) => changes <= (version[visit] ?? 0));
}

/** `crypto.randomUUID` is missing on a page that is served by plain http. */
export function newId(): string {
  return crypto.getRandomValues(new BigUint64Array(2)).join("-");
}
