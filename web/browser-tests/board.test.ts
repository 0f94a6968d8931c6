// The board editor, with a mouse and with a finger.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import type { Page } from "playwright-core";
import {
  atRest,
  browserTest,
  choose,
  command,
  download,
  drawing,
  file,
  link,
  PHONE,
  scenarioText,
  showTab,
  visit,
} from "./harness.ts";

type Point = [number, number];

const SCALE = '// Mine\nScenario(\n    ending: Tune(voices: ["C4 D E F G A B C5"]),\n)\n';

/** Does something in the editor, and waits until the board on the screen is the text's. */
async function edit(page: Page, action: () => Promise<unknown>) {
  await page.evaluate(`document.getElementById("board-editor").ariaBusy = "true"`);
  await action();
  await page.locator("#board-editor[aria-busy=false]").waitFor();
}

function press(page: Page, name: string) {
  return edit(page, () => page.locator(`#board-${name}`).click());
}

function takeTool(page: Page, name: string) {
  return page.locator("#board-tools").getByRole("radio", { name }).check();
}

/** Where a place on the board is on the screen. */
function pixelOf(page: Page, [x, y]: Point): Promise<Point> {
  return page.evaluate(`{
    const at = new DOMPoint(${x}, ${-y}).matrixTransform(document.querySelector(".sheet").getScreenCTM());
    [at.x, at.y];
  }`);
}

async function dragPixels(page: Page, from: Point, to: Point, meanwhile?: () => Promise<unknown>) {
  await edit(page, async () => {
    await page.mouse.move(...from);
    await page.mouse.down();
    await page.mouse.move(...to, { steps: 3 });
    await meanwhile?.();
    await page.mouse.up();
  });
}

async function drag(page: Page, from: Point, to = from, meanwhile?: () => Promise<unknown>) {
  await dragPixels(page, await pixelOf(page, from), await pixelOf(page, to), meanwhile);
}

async function partsOf(page: Page): Promise<string[]> {
  const text = await scenarioText(page);
  return text.split("\n").flatMap((line) => line.match(/^ {8}(.*),$/)?.[1] ?? []);
}

async function openEditor(page: Page, scenario: string) {
  await visit(page, link(scenario));
  await showTab(page, "Scene");
  await press(page, "open");
}

/** Closes the editor, and checks that the studio plays every note as the command would. */
async function assertPlays(page: Page) {
  await page.locator("#board-done").click();
  await atRest(page);
  await page.locator("#scene-summary", { hasText: "8 marbles" }).waitFor({ state: "attached" });
  await showTab(page, "Audit");
  await page.locator("#verdict", { hasText: "Lawful" }).waitFor();
  const take = JSON.parse(readFileSync(await download(page, "#save-take"), "utf8"));
  const pitches = take.marbles.map((it: { target: number }) => take.targets[it.target].pitch);
  assert.deepEqual(pitches.sort(), [60, 62, 64, 65, 67, 69, 71, 72]);

  file("drawn.ron", await scenarioText(page));
  const solved = command("solve", "drawn.ron", "-o", "-");
  assert.equal(solved.status, 0, solved.said);
  assert.deepEqual(JSON.parse(solved.bytes.toString()).marbles, take.marbles);
  return take;
}

browserTest("a board is drawn with the mouse, and plays a tune", async (page) => {
  await openEditor(page, SCALE);
  assert.equal(await scenarioText(page), SCALE, "opening the editor changes nothing");
  await press(page, "clear");
  assert.match((await page.locator("#board-status").textContent()) ?? "", /has no pegs/);

  await takeTool(page, "Row");
  await drag(page, [4.3, 29.6], [94.4, 30.4]);
  await takeTool(page, "Peg");
  await drag(page, [20.6, 19.3]);
  await takeTool(page, "Ramp");
  await drag(page, [80, 24], [90, 14]);
  const drawn = [
    "Row(from: (4, 30), to: (94, 30), spacing: 6)",
    "Peg(at: (20, 20), radius: 1.5)",
    "Ramp(from: (80, 24), to: (90, 14))",
  ];
  assert.deepEqual(await partsOf(page), drawn);

  // The ramp is still chosen. Its lever turns it a quarter, and one end is then dragged alone.
  await takeTool(page, "Move");
  const [x, y] = await pixelOf(page, [85, 19]);
  await dragPixels(page, [x, y - 52], [x - 60, y + 2]);
  await drag(page, [90, 24], [92, 26]);
  await drag(page, [20, 20], [30.4, 16.4]);
  const changed = ["Peg(at: (30, 16), radius: 1.5)", "Ramp(from: (80, 14), to: (92, 26))"];
  assert.deepEqual((await partsOf(page)).slice(1), changed);
  await edit(page, () => page.keyboard.press("Delete"));
  assert.deepEqual((await partsOf(page)).slice(1), changed.slice(1));
  for (let step = 0; step < 4; step++) await press(page, "undo");
  assert.deepEqual(await partsOf(page), drawn);

  const addFile = (path: string) => edit(page, () => choose(page, "#board-drawing", path));
  await addFile(file("empty.svg", drawing("")));
  assert.match((await page.locator("#board-status").textContent()) ?? "", /nothing to be seen/);
  await addFile(file("kite.svg", drawing('<path d="M50 0L70 30L50 80L30 30Z" fill="red"/>')));
  await press(page, "left");
  await press(page, "field");
  const [kite, field] = (await partsOf(page)).slice(3);
  assert.match(kite ?? "", /^Drawing\(file: "kite.svg", at: \(50, \d+\), size: .*, angle: 15\)$/);
  assert.match(field ?? "", /^Field/);
  assert.equal(await page.locator(".sheet image").count(), 1);
  assert((await page.locator(".sheet .marbles").getAttribute("d"))?.includes("a"));

  const take = await assertPlays(page);
  assert.equal(take.board_art.pictures.length, 1);
  assert((await scenarioText(page)).startsWith("// Mine"));
});

browserTest("words are typed onto a board, and stay text", async (page) => {
  await openEditor(page, SCALE);
  await press(page, "clear");
  await press(page, "words");
  await page.keyboard.type('A "b"');
  await edit(page, () => page.keyboard.press("Enter"));
  await press(page, "smaller");
  await press(page, "field");
  assert.match((await partsOf(page))[0] ?? "", /^Words\(text: "A \\"b\\"", at: .*, size: 56\)$/);
  assert(await page.locator("#board-text").isHidden());
  assert.equal((await assertPlays(page)).board_art.pictures.length, 1);
});

browserTest("keys that no trial marble reaches are marked, even during a drag", async (page) => {
  await openEditor(page, SCALE);
  await press(page, "keep");
  const missed = page.locator(".key.missed");
  assert.equal(await missed.count(), 0);
  await takeTool(page, "Ramp");
  await drag(page, [0, 36], [60, 0], () => missed.first().waitFor());
  assert.match((await page.locator("#board-status").textContent()) ?? "", /reaches C4, D4/);
  await edit(page, () => page.keyboard.press("ControlOrMeta+z"));
  assert.equal(await missed.count(), 0);
});

browserTest(
  "a board is drawn with a finger on a phone, and plays a tune",
  async (page) => {
    await openEditor(page, SCALE.replace(",\n", ",\n    export: (size: (1080, 1920)),\n"));
    await press(page, "keep");
    const screen = await page.context().newCDPSession(page);
    const swipe = async (...places: Point[]) => {
      const pixels = await Promise.all(places.map((place) => pixelOf(page, place)));
      await edit(page, async () => {
        for (const [index, [x, y]] of pixels.entries()) {
          const type = index ? "touchMove" : "touchStart";
          await screen.send("Input.dispatchTouchEvent", { type, touchPoints: [{ x, y }] });
        }
        await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
      });
    };
    await takeTool(page, "Ramp");
    await swipe([10, 70], [16, 64], [24, 56]);
    await takeTool(page, "Spout");
    const height = Number((await scenarioText(page)).match(/size: \(100, (\d+)\)/)?.[1]);
    const top = 2 * Math.floor(height / 2);
    await swipe([30, top]);
    await takeTool(page, "Move");
    await swipe([31, top], [41, top], [51, top]);
    assert.deepEqual((await partsOf(page)).slice(1), [
      "Ramp(from: (10, 70), to: (24, 56))",
      `Spout(at: (50, ${top}), width: 6)`,
    ]);
    assert.equal((await assertPlays(page)).spouts.length, 1);
  },
  PHONE,
);
