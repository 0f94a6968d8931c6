// The 3D view. WebGL runs in software here, so the pictures are small.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { test } from "node:test";
import type { Page } from "playwright-core";
import {
  browserTest,
  command,
  download,
  file,
  folder,
  link,
  run,
  TUNE,
  until,
  visit,
} from "./harness.ts";

const SCENARIO = `Scenario(
    ending: Tune(voices: ["C3 G C4 E"], tempo: 240),
    look: (title: "Solid", lead_in: 0.5, tail: 0.2),
    export: (size: (256, 144), fps: 5),
)`;
const PICTURE = "document.getElementById('picture').toDataURL()";
const SMALL = { viewport: { width: 420, height: 760 } };

async function changesPicture(page: Page, action: () => Promise<unknown>) {
  const before = JSON.stringify(await page.evaluate(PICTURE));
  await action();
  await until(page, `${PICTURE} !== ${before}`);
}

function pixels(path: string): Buffer {
  return run(
    "ffmpeg",
    "-i",
    path,
    "-ss",
    "0.6",
    "-frames",
    "1",
    "-f",
    "rawvideo",
    "-pix_fmt",
    "gray",
    "-",
  ).bytes;
}

browserTest(
  "a scene is shown in 3D in tens of calls, can be looked round, and exports with sound",
  async (page) => {
    await page.addInitScript(`for (const name of ["drawArrays", "drawElements", "drawElementsInstanced"]) {
      const draw = WebGL2RenderingContext.prototype[name];
      WebGL2RenderingContext.prototype[name] = function (...args) {
        window.calls++;
        draw.apply(this, args);
      };
    }`);
    await visit(page, link(SCENARIO));
    await page.locator("#make-video").click();
    const flat = await download(page, "#export-start", "flat-");
    await page.locator("#export-cancel").click();

    await changesPicture(page, () => page.locator("#solid").click());
    await page.locator("#solid[aria-pressed=true]").waitFor();
    await page.locator("#picture").hover();
    await page.mouse.down();
    await changesPicture(page, () => page.mouse.move(120, 150));
    await page.mouse.up();
    assert.equal(await page.locator("#play").getAttribute("aria-label"), "Play");

    await page.locator("#make-video").click();
    await page.evaluate("window.calls = 0");
    const video = await download(page, "#export-start");
    const probed = run("ffprobe", "-count_frames", "-show_streams", "-of", "json", video);
    const [picture, sound] = JSON.parse(probed.bytes.toString()).streams;
    const calls = (await page.evaluate<number>("window.calls")) / picture.nb_read_frames;
    assert(calls > 10 && calls < 100, `${calls} calls a frame`);
    assert.deepEqual([picture.width, picture.height, sound.channels], [256, 144, 2]);
    const [solid, plain] = [pixels(video), pixels(flat)];
    assert(Math.max(...solid) > 180 && Math.min(...solid) < 40, "the picture is blank");
    assert(
      solid.filter((level, at) => Math.abs(level - (plain[at] ?? 0)) > 20).length >
        solid.length / 10,
    );
  },
  SMALL,
);

browserTest("with no WebGL it says so, and stays flat", async (page) => {
  await page.addInitScript(`{
    const { getContext } = HTMLCanvasElement.prototype;
    HTMLCanvasElement.prototype.getContext = function (kind, options) {
      return kind === "webgl2" ? null : getContext.call(this, kind, options);
    };
  }`);
  await visit(page, link(TUNE));
  await page.locator("#solid").click();
  await page.getByText("no WebGL 2").waitFor();
  assert.equal(await page.locator("#solid").getAttribute("aria-pressed"), "false");
});

test("Khronos's validator finds no fault in the command's scenes", async () => {
  const { validateBytes } = createRequire(import.meta.url)("gltf-validator");
  const tune = file("solid.ron", SCENARIO);
  const scenes = [
    [tune],
    [tune, "--machine", "box"],
    [tune, "--machine", "solo"],
    [tune, "--beside", "--spouts", "1"],
  ];
  for (const scene of [...scenes, ["blocks-3"], ["swarm"], ["targets"], ["sunrise"]]) {
    const { status, said } = command("render", ...scene, "--to", "2", "-o", "scene.glb");
    assert.equal(status, 0, said);
    const { issues } = await validateBytes(new Uint8Array(readFileSync(join(folder, "scene.glb"))));
    assert.deepEqual(
      issues.messages.filter(({ severity }: { severity: number }) => severity <= 1),
      [],
    );
  }
});
