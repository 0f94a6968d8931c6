// Changes on their way to the database. A page that closes abandons its writes to IndexedDB, but a
// write to localStorage is finished before the next key is pressed.

import type { StoredScene } from "./stored.ts";

const PREFIX = "retrograde-journal-2 ";

/** The journal is a second line of defence, so the studio goes on where it is full or refused. */
function attempt<Result>(job: () => Result): Result | undefined {
  try {
    return job();
  } catch {
    return undefined;
  }
}

export function note(visit: string, scene: StoredScene) {
  const entry = JSON.stringify({ ...scene, picture: null });
  attempt(() => localStorage.setItem(`${PREFIX}${visit} ${scene.id}`, entry));
}

export function strike(visit: string, id: string) {
  attempt(() => localStorage.removeItem(`${PREFIX}${visit} ${id}`));
}

/** Hands over each scene that an earlier visit did not finish storing, and strikes it out. */
export function recover(keep: (scene: StoredScene) => void) {
  for (const [key, entry] of attempt(() => Object.entries<string>(localStorage)) ?? []) {
    if (!key.startsWith(PREFIX)) continue;
    localStorage.removeItem(key);
    attempt(() => keep(JSON.parse(entry)));
  }
}

const OPEN = "retrograde-open-scene";

/** Each tab comes back to its own scene after a reload. */
export function noteOpenScene(id: string) {
  attempt(() => sessionStorage.setItem(OPEN, id));
}

export function lastOpenScene(): string | undefined {
  return attempt(() => sessionStorage.getItem(OPEN)) ?? undefined;
}
