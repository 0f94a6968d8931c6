// What the first studio stored: the last scene that solved, and any text that was typed after it.

import { openDB } from "idb";
import type { Work } from "../engine/engine.ts";

const [DATABASE, STORE] = ["keyval-store", "keyval"];
const [WORK, DRAFT] = ["retrograde-work-1", "retrograde-draft-1"];

/** Hands both over, and removes them if `keep` says that they are safely stored. */
export async function moveStorage1(keep: (work?: Work, draft?: string) => Promise<boolean>) {
  // Other pages of the site may share this database, so it is made just as they would make it.
  const upgrade = (database: { createObjectStore(name: string): unknown }) =>
    void database.createObjectStore(STORE);
  const database = await openDB(DATABASE, undefined, { upgrade });
  const [work, draft] = [await database.get(STORE, WORK), await database.get(STORE, DRAFT)];
  if ((work || draft) && (await keep(work, draft))) {
    await Promise.all([WORK, DRAFT].map((key) => database.delete(STORE, key)));
  }
  database.close();
}
