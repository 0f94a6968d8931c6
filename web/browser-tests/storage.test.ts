// My scenes, and what becomes of work when tabs meet, storage fails, or an old studio stored it.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import type { Page } from "playwright-core";
import {
  address,
  atRest,
  browserTest,
  change,
  download,
  file,
  link,
  open,
  press,
  SONG,
  scenarioText,
  showTab,
  storedScenes,
  TUNE,
  testInBoth,
  type,
  visit,
  write,
} from "./harness.ts";

const names = (page: Page) => page.locator("#scenes .name").allTextContents();
const row = (page: Page, name: string) =>
  page.locator(".scenes li", { has: page.getByText(name, { exact: true }) });
const act = (page: Page, name: string, action: string) =>
  row(page, name).getByRole("button", { name: action, exact: true }).click();
const sample = (name: string) => readFileSync(new URL(`samples/${name}`, import.meta.url), "utf8");

testInBoth("scenes are listed, and can be renamed, copied, deleted and restored", async (page) => {
  await visit(page, link(TUNE));
  await write(page, "// mine", "End");
  await open(page, file("song.mid", SONG));
  await open(page, file("song.mid", SONG));
  await page.locator("#shelf-mine").check();
  assert.deepEqual(await names(page), ["Song", "Shared"]);

  await act(page, "Shared", "Rename");
  await page.keyboard.type("Étude");
  await page.keyboard.press("Enter");
  await act(page, "Song", "Make a copy");
  await change(page, () => act(page, "Song", "Delete"));
  await page.locator(".notice").getByRole("button", { name: "Undo" }).click();
  await act(page, "Étude", "Delete");
  await storedScenes(page);

  await visit(page);
  await page.locator("#shelf-mine").check();
  assert.deepEqual(await names(page), ["Song (copy)", "Song"]);
  assert.equal(await page.locator("#scenes img[src^=blob]").count(), 2);
  await page.locator("#deleted summary").click();
  await act(page, "Étude", "Restore");
  await change(page, () => act(page, "Étude", "Étude"));
  assert.equal(await scenarioText(page), `${TUNE}// mine`);
  assert((await download(page, "#download")).endsWith("Étude.ron"));

  // The copy shares its file with the scene that it was made from, and must outlive that.
  await act(page, "Song", "Delete");
  page.once("dialog", (dialog) => dialog.accept());
  await act(page, "Song", "Delete for good");
  await change(page, () => act(page, "Song (copy)", "Song (copy)"));
  await visit(page);
  assert.equal((await storedScenes(page)).length, 2);
  assert.equal(await page.locator("#scene-summary").textContent(), "12 marbles");
});

browserTest(
  "two tabs never overwrite each other, and a tab takes up the other's work",
  async (page) => {
    await visit(page, link(TUNE));
    const other = await page.context().newPage();
    await visit(other);
    await write(page, "// first", "End");
    await write(other, "// second", "End");
    await other.locator(".notice", { hasText: "Another tab" }).waitFor();
    await write(other, " again", "End");
    assert.equal(await scenarioText(page), `${TUNE}// first`);
    assert.equal(await scenarioText(other), `${TUNE}// second again`);

    await other.locator("#shelf-mine").check();
    await change(other, () => act(other, "Shared", "Shared"));
    await write(other, " and third", "End");
    await change(page, () => page.evaluate("dispatchEvent(new Event('focus'))"));
    await write(page, " and last", "End");
    assert.equal(await scenarioText(page), `${TUNE}// first and third and last`);
    assert.equal((await storedScenes(page)).length, 2);
  },
);

testInBoth("what storage 1 held opens whole: the scene, its file and the draft", async (page) => {
  await page.goto(`${address}licences.txt`);
  await page.evaluate(`new Promise((resolve) => {
    const { database, store, ...values } = ${sample("storage-1.json")};
    const work = values["retrograde-work-1"];
    const blob = (base64) => new Blob([Uint8Array.from(atob(base64), (it) => it.charCodeAt(0))]);
    work.files = new Map(Object.entries(work.files).map(([name, bytes]) => [name, blob(bytes)]));
    const opening = indexedDB.open(database);
    opening.onupgradeneeded = () => {
      const made = opening.result.createObjectStore(store);
      for (const [key, value] of Object.entries(values)) made.put(value, key);
    };
    opening.onsuccess = () => resolve(opening.result.close());
  })`);
  const old = JSON.parse(sample("storage-1.json"));
  await visit(page);
  assert.equal(await scenarioText(page), old["retrograde-draft-1"]);
  await visit(page);
  await page.locator("#shelf-mine").check();
  assert.deepEqual(await names(page), ["Waltz (draft)", "Waltz"]);
  await change(page, () => act(page, "Waltz", "Waltz"));
  assert.equal(await scenarioText(page), old["retrograde-work-1"].project.text);
  assert.equal(await page.locator("#scene-summary").textContent(), "2 marbles");
});

browserTest(
  "a full quota is said plainly, and the work is stored once there is room",
  async (page) => {
    const devtools = await page.context().newCDPSession(page);
    const origin = new URL(address).origin;
    await devtools.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 1 });
    await visit(page, link(TUNE));
    await open(page, file("song.mid", SONG));
    await page.locator("#storage-trouble", { hasText: "storage is full" }).waitFor();
    assert((await download(page, "#storage-download")).endsWith("song.zip"));

    await devtools.send("Storage.overrideQuotaForOrigin", { origin });
    await write(page, "// room", "End");
    assert.match(await scenarioText(page), /room$/);
    await visit(page);
    assert.equal(await page.locator("#scene-summary").textContent(), "12 marbles");
  },
);

browserTest(
  "refused storage is said plainly, and the scenes last as long as the tab",
  async (page) => {
    await page.addInitScript(`for (const name of ["indexedDB", "localStorage", "sessionStorage"]) {
    Object.defineProperty(window, name, { get() { throw new DOMException("", "SecurityError"); } });
  }`);
    await visit(page, link(TUNE));
    await page.locator("#storage-trouble", { hasText: "refuses to store" }).waitFor();
    await write(page, "// mine", "End");
    await press(page, ".card[value=blocks-3]");
    await page.locator("#shelf-mine").check();
    await change(page, () => act(page, "Shared", "Shared"));
    assert.equal(readFileSync(await download(page, "#download"), "utf8"), `${TUNE}// mine`);
  },
);

browserTest("a key that never reached the database is there after a reload", async (page) => {
  await visit(page, link(TUNE));
  await storedScenes(page);
  await page.evaluate(
    "IDBObjectStore.prototype.put = function () { this.transaction.abort(); }; 0",
  );
  await type(page, "// last words", "End");
  page.once("dialog", (dialog) => dialog.accept());
  await page.reload();
  await atRest(page);
  assert.equal(await scenarioText(page), `${TUNE}// last words`);
  await showTab(page, "Scenario");
  await page.locator("#text", { hasText: "last words" }).waitFor();
});
