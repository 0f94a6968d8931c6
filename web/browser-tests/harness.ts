// The built studio in Chromium, the command to compare it with, and files for both to open.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { after, test } from "node:test";
import { type BrowserContextOptions, chromium, type Page } from "playwright-core";
import { serve } from "../tools/page.ts";

/** Milliseconds that any one step may take. It is long, so that a busy machine passes too. */
const PATIENCE = 120_000;

function findChromium(): string {
  const onPath = (process.env.PATH ?? "").split(delimiter).map((path) => join(path, "chromium"));
  const found = process.env.CHROMIUM ?? onPath.find(existsSync);
  assert(found, "there is no `chromium` on PATH; name a browser with CHROMIUM");
  return found;
}

export const folder = mkdtempSync(join(tmpdir(), "retrograde-"));
const server = await serve(0);
const browser = await chromium.launch({
  executablePath: findChromium(),
  args: ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-sync"],
});
after(async () => {
  await browser.close();
  await server.stop();
  rmSync(folder, { recursive: true });
});

export const address = server.address;

/**
 * A test with a browser profile of its own. It also fails if the page throws or logs an error, or
 * asks any other host for anything. Scenes open paused, unless `options` says otherwise.
 */
export function browserTest(
  name: string,
  body: (page: Page) => Promise<void>,
  options: BrowserContextOptions = {},
) {
  test(name, async () => {
    const context = await browser.newContext({
      viewport: { width: 1280, height: 720 },
      reducedMotion: "reduce",
      permissions: ["clipboard-read", "clipboard-write"],
      ...options,
    });
    const faults: string[] = [];
    context.setDefaultTimeout(PATIENCE);
    context.on("weberror", (error) => faults.push(String(error.error())));
    context.on("console", (line) => line.type() === "error" && faults.push(line.text()));
    context.on("request", (request) => {
      if (!request.url().replace("blob:", "").startsWith(address)) faults.push(request.url());
    });
    try {
      await body(await context.newPage());
      assert.deepEqual(faults, []);
    } finally {
      await context.close();
    }
  });
}

export async function visit(page: Page, url = address) {
  await page.goto(url);
  await page.locator("body[data-ready]").waitFor();
}

/** Waits for an expression to be true. Playwright's own wait needs `eval`, which the page forbids. */
export async function until(page: Page, expression: string) {
  const deadline = Date.now() + PATIENCE;
  while (!(await page.evaluate(expression))) {
    assert(Date.now() < deadline, `never true: ${expression.slice(0, 200)}`);
    await page.waitForTimeout(100);
  }
}

/** Does something, and waits until the studio has taken it up and come to rest. */
export async function change(page: Page, action: () => Promise<unknown>) {
  const watch = await page.evaluateHandle(() => {
    const watch = { isAtRest: false };
    const stage = document.getElementById("stage") as HTMLElement;
    new MutationObserver(() => {
      watch.isAtRest = stage.ariaBusy === "false";
    }).observe(stage, { attributeFilter: ["aria-busy"] });
    return watch;
  });
  await action();
  await page.waitForFunction((watch) => watch.isAtRest, watch, { polling: 50 });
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
  const started = page.waitForEvent("download");
  await page.locator(button).click();
  const file = await started;
  const path = join(folder, prefix + file.suggestedFilename());
  await file.saveAs(path);
  return path;
}

export function scenarioText(page: Page): Promise<string> {
  return page.locator("#text").inputValue();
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
  writeFileSync(path, contents);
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
