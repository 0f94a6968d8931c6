// The built studio in Chromium and in Firefox, and the command to compare it with.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { after, test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { deflateSync } from "node:zlib";
import type { Browser, BrowserContextOptions, Page } from "playwright-core";
import { chromium, firefox } from "playwright-core";
import type { StoredScene } from "../page/document/stored.ts";
import { serve } from "../tools/page.ts";

/** Milliseconds that any one step may take. It is long, so that a busy machine passes too. */
const PATIENCE = 120_000;

export const folder = fs.mkdtempSync(join(tmpdir(), "retrograde-"));
const firefoxDownloads = join(folder, "firefox");
const server = await serve(0);
export const address = server.address;

function findProgram(variable: string, ...names: string[]): string {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const onPath = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  const found = process.env[variable] ?? onPath.find(fs.existsSync);
  assert(found, `there is no ${names[0]} on PATH; name a browser with ${variable}`);
  return found;
}

const LAUNCHERS = {
  Chromium: () =>
    chromium.launch({
      executablePath: findProgram("CHROMIUM", "chromium"),
      args: [
        "--disable-gpu",
        "--enable-unsafe-swiftshader",
        "--disable-quic",
        "--disable-background-networking",
        "--disable-sync",
      ],
    }),
  // This channel drives a stock Firefox, over WebDriver BiDi.
  Firefox: () =>
    firefox.launch({
      channel: "moz-firefox",
      executablePath: findProgram("FIREFOX", "firefox-esr", "firefox"),
      downloadsPath: firefoxDownloads,
      firefoxUserPrefs: { "ui.prefersReducedMotion": 1 },
    }),
};

const browsers: Partial<Record<keyof typeof LAUNCHERS, Browser>> = {};
after(async () => {
  await Promise.all(Object.values(browsers).map((browser) => browser.close()));
  await server.stop();
  fs.rmSync(folder, { recursive: true });
});

export const PHONE = { viewport: { width: 360, height: 700 }, isMobile: true, hasTouch: true };

/**
 * A test with a browser profile of its own. It also fails if the page throws or logs an error, or
 * asks any other host for anything. Scenes open paused, unless `options` says otherwise.
 */
export function browserTest(
  name: string,
  body: (page: Page) => Promise<void>,
  options: BrowserContextOptions = {},
  kind: keyof typeof LAUNCHERS = "Chromium",
) {
  test(`${name} (${kind})`, async () => {
    fs.mkdirSync(firefoxDownloads, { recursive: true });
    browsers[kind] ??= await LAUNCHERS[kind]();
    const permissions = ["clipboard-read", "clipboard-write"];
    const context = await browsers[kind].newContext({
      viewport: { width: 1280, height: 720 },
      ...(kind === "Chromium" && { reducedMotion: "reduce", permissions }),
      ...options,
    });
    const faults: string[] = [];
    context.setDefaultTimeout(PATIENCE);
    context.on("weberror", (error) => faults.push(String(error.error())));
    context.on("console", (line) => line.type() === "error" && faults.push(line.text()));
    context.on("request", (request) => {
      const url = request.url().replace("blob:", "");
      if (!url.startsWith(address) && !url.startsWith("data:")) faults.push(url);
    });
    try {
      await body(await context.newPage());
      assert.deepEqual(faults, []);
    } finally {
      await context.close();
    }
  });
}

export function testInBoth(name: string, body: (page: Page) => Promise<void>) {
  browserTest(name, body);
  browserTest(name, body, {}, "Firefox");
}

/** Waits until nothing is under way: the scene is solved, or has failed. */
export function atRest(page: Page) {
  return page.locator("body[data-ready] #stage[aria-busy=false]").waitFor();
}

export async function visit(page: Page, url = address) {
  await page.goto(url);
  await atRest(page);
}

export function link(scenario: string | Buffer): string {
  return `${address}#scenario=${deflateSync(scenario).toString("base64url")}`;
}

/** Three notes, which solve at once. */
export const TUNE = 'Scenario(\n    ending: Tune(voices: ["C4 E G"]),\n)\n';

async function eventually<Result>(what: string, attempt: () => Promise<Result> | Result) {
  for (const deadline = Date.now() + PATIENCE; Date.now() < deadline; await setTimeout(50)) {
    const result = await attempt();
    if (result) return result;
  }
  assert.fail(`never true: ${what.slice(0, 200)}`);
}

/** Waits for an expression to be true. Playwright's own wait needs `eval`, which the page forbids. */
export async function until(page: Page, expression: string) {
  await eventually(expression, () => page.evaluate(expression));
}

/** Does something, and waits until the studio has taken it up and come to rest. */
export async function change(page: Page, action: () => Promise<unknown>) {
  await page.evaluate(`{
    const stage = document.getElementById("stage");
    window.isAtRest = false;
    new MutationObserver(() => (window.isAtRest = stage.ariaBusy === "false"))
      .observe(stage, { attributeFilter: ["aria-busy"] });
  }`);
  await action();
  await until(page, "window.isAtRest");
}

export async function choose(page: Page, button: string, ...paths: string[]) {
  const chooser = page.waitForEvent("filechooser");
  await page.locator(button).click();
  await (await chooser).setFiles(paths);
}

export function open(page: Page, ...paths: string[]) {
  return change(page, () => choose(page, "#open", ...paths));
}

export function showTab(page: Page, name: string) {
  return page.getByRole("radio", { name, exact: true }).check();
}

/** Presses a button, and returns the path at which its download was put. */
export async function download(page: Page, button: string, prefix = ""): Promise<string> {
  if (page.context().browser() === browsers.Firefox) {
    // Playwright does not hear of Firefox's downloads. One that is unfinished is empty, or a part.
    await page.locator(button).click();
    const isWhole = (name: string) =>
      !name.endsWith(".part") &&
      fs.statSync(join(firefoxDownloads, name), { throwIfNoEntry: false })?.size;
    const name = await eventually("a download", () =>
      fs.readdirSync(firefoxDownloads).find(isWhole),
    );
    fs.renameSync(join(firefoxDownloads, name), join(folder, prefix + name));
    return join(folder, prefix + name);
  }
  const started = page.waitForEvent("download");
  await page.locator(button).click();
  const file = await started;
  const path = join(folder, prefix + file.suggestedFilename());
  await file.saveAs(path);
  return path;
}

/** Every scene that is in the browser's database, once the studio says that all is saved. */
export async function storedScenes(page: Page): Promise<StoredScene[]> {
  await page.locator("#storing[data-state=stored]").waitFor({ state: "attached" });
  return page.evaluate(`new Promise((resolve) => {
    indexedDB.open("retrograde").onsuccess = ({ target: { result: database } }) => {
      database.transaction("scenes").objectStore("scenes").getAll().onsuccess = ({ target }) =>
        resolve(target.result.map((scene) => ({ ...scene, picture: null })));
      database.close();
    };
  })`);
}

/** The open scene's text, as it is stored. The editor draws only the lines that are in sight. */
export async function scenarioText(page: Page): Promise<string> {
  const id = await page.evaluate("sessionStorage.getItem('retrograde-open-scene')");
  const scene = (await storedScenes(page)).find((scene) => scene.id === id);
  assert(scene, "the open scene is not stored");
  return scene.contents.text;
}

/** Types in the place of the whole text, or with `at`, at one of its ends. */
export async function type(page: Page, text: string, at?: "Home" | "End") {
  await showTab(page, "Scenario");
  await page.locator("#text").focus();
  await page.keyboard.press(`ControlOrMeta+${at ?? "a"}`);
  // Firefox's protocol has no way to insert text but key by key, so it is pasted.
  await page.evaluate(`{
    const paste = new Event("paste", { bubbles: true, cancelable: true });
    paste.clipboardData = { getData: () => ${JSON.stringify(text)} };
    document.getElementById("text").dispatchEvent(paste);
  }`);
}

export function write(page: Page, text: string, at?: "Home" | "End") {
  return change(page, () => type(page, text, at));
}

export function pick(page: Page, name: string) {
  return change(page, () => page.getByRole("radio", { name, exact: true }).check());
}

export function press(page: Page, button: string) {
  return change(page, () => page.locator(button).click());
}

/** Runs a program in the tests' folder. */
export function run(program: string, ...args: string[]) {
  const result = spawnSync(program, args, { cwd: folder, maxBuffer: 2 ** 28 });
  assert.ifError(result.error);
  return { status: result.status, bytes: result.stdout, said: result.stderr.toString() };
}

export function command(...args: string[]) {
  assert(process.env.RETROGRADE, "RETROGRADE must name the command; web/check sets it");
  return run(resolve(process.env.RETROGRADE), ...args);
}

export function file(name: string, contents: string | Uint8Array): string {
  const path = join(folder, name);
  fs.writeFileSync(path, contents);
  return path;
}

/** A MIDI file with a named track for each list of pitches, which are a quarter second apart. */
export function midi(tracks: Record<string, number[]>): Buffer {
  const chunk = (tag: string, body: number[]) => {
    const head = Buffer.from(`${tag}size`);
    head.writeUInt32BE(body.length, 4);
    return Buffer.concat([head, Buffer.from(body)]);
  };
  const bodies = Object.entries(tracks).map(([name, pitches]) => [
    ...[0, 0xff, 3, Buffer.byteLength(name), ...Buffer.from(name)],
    ...pitches.flatMap((pitch) => [0, 0x90, pitch, 90, 48, 0x80, pitch, 0]),
    ...[0, 0xff, 0x2f, 0],
  ]);
  const header = chunk("MThd", [0, 1, 0, bodies.length, 0, 96]);
  return Buffer.concat([header, ...bodies.map((body) => chunk("MTrk", body))]);
}

export const SONG = midi({ Melody: [72, 76, 79, 84, 79, 76], Bass: [48, 55, 52, 55, 48, 43] });

/** So many notes that its solve can be watched, and cancelled. */
export const LONG_SONG = midi({
  Piano: Array.from({ length: 12_000 }, (_, index) => 48 + ((index * 7) % 36)),
  Bass: [36, 43],
});

export function drawing(shapes: string): string {
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 80">${shapes}</svg>`;
}

export const PEGS = drawing(
  Array.from({ length: 9 * 10 }, (_, index) => {
    const [row, column] = [Math.floor(index / 10), index % 10];
    return `<circle cx="${2.5 + 5 * (row % 2) + 10 * column}" cy="${8 + 8 * row}" r="1.2"/>`;
  }).join(""),
);
