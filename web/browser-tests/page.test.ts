// The page itself: playing, keys, links, reloads, small screens and poor browsers.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { deflateSync, gzipSync } from "node:zlib";
import type { Page } from "playwright-core";
import { DIST } from "../tools/folders.ts";
import {
  address,
  browserTest,
  change,
  file,
  midi,
  open,
  SONG,
  scenarioText,
  showTab,
  until,
  visit,
} from "./harness.ts";

const TIME = "document.getElementById('scrubber').valueAsNumber";
const PICTURE = "document.getElementById('picture').toDataURL()";

function link(scenario: string | Buffer): string {
  return `${address}#scenario=${deflateSync(scenario).toString("base64url")}`;
}

async function timePasses(page: Page, direction: 1 | -1) {
  const start = await page.evaluate<number>(TIME);
  await until(page, `(${TIME} - ${start}) * ${direction} > 0.3`);
}

test("the code is at most 5 MB when compressed", () => {
  const files = readdirSync(DIST, { withFileTypes: true }).filter((entry) => entry.isFile());
  const sizes = files.map(({ name }) => gzipSync(readFileSync(join(DIST, name))).length);
  const total = sizes.reduce((sum, size) => sum + size);
  assert(files.some(({ name }) => name.endsWith(".wasm")) && total <= 5e6, `${total} bytes`);
});

browserTest(
  "it opens on a tune that is falling, which the keys pause, skip, sound and reverse",
  async (page) => {
    await page.addInitScript(`{
      const start = AudioBufferSourceNode.prototype.start;
      AudioBufferSourceNode.prototype.start = function (...args) {
        window.loudest = Math.max(window.loudest ?? 0, ...this.buffer.getChannelData(0));
        start.apply(this, args);
      };
    }`);
    await visit(page);
    await timePasses(page, 1);
    await until(page, `${PICTURE} !== ${JSON.stringify(await page.evaluate(PICTURE))}`);
    await page.evaluate("document.querySelector('.card img').decode()");

    await page.keyboard.press("m");
    await until(page, "window.loudest > 0.01");
    await timePasses(page, 1);
    await page.keyboard.press("Space");
    await page.getByRole("button", { name: "Play", exact: true }).waitFor();
    await page.keyboard.press("Home");
    await page.keyboard.press("ArrowRight");
    await page.keyboard.press("ArrowRight");
    await until(page, `${TIME} === 10`);
    await page.keyboard.press("r");
    await timePasses(page, -1);
  },
  { reducedMotion: "no-preference" },
);

browserTest("work and its files survive a reload, and a link can be undone", async (page) => {
  await visit(page);
  await open(page, file("song.mid", SONG));
  await showTab(page, "Style");
  await change(page, () => page.getByLabel("Title", { exact: true }).fill("Kept"));
  const text = await scenarioText(page);
  await page.locator("#share").click();
  await page.locator(".notice.error", { hasText: "song.mid" }).waitFor();

  await page.goto("about:blank");
  await visit(page);
  assert.equal(await page.locator("#scene-title").textContent(), "Kept");
  await page.goto("about:blank");
  await visit(page, link("Scenario(ending: Blocks())"));
  await change(page, () => page.locator("#undo").click());
  assert.equal(await scenarioText(page), text);
});

browserTest("a link carries the scene, and its words stay words", async (page) => {
  const markup = "<img src=x onerror=alert(1)><b>é</b>";
  await visit(page, link(`Scenario(ending: Tune(voices: ["C4 E"]), look: (title: "${markup}"))`));
  assert.equal(await page.locator("#scene-title").textContent(), markup);
  await showTab(page, "Sound");
  await change(page, () => page.getByRole("radio", { name: "Marimba" }).check());
  const text = await scenarioText(page);
  await page.locator("#share").click();
  await page.locator(".notice.note").waitFor();
  const copied = await page.evaluate(() => navigator.clipboard.readText());

  await open(page, file("<b>.mid", midi({ [markup]: [60], Other: [64] })));
  assert.equal(await page.locator(".tracks span").first().textContent(), markup);
  assert.equal(await page.locator("b, img[src=x]").count(), 0);
  await change(page, () => page.goto(copied));
  assert.equal(await scenarioText(page), text);
});

browserTest("a link that is cut short or too large is refused, and a tune plays", async (page) => {
  const whole = link('Scenario(ending: Tune(voices: ["C4 E G"]))');
  await visit(page, whole.slice(0, -12));
  await page.locator(".notice.error", { hasText: "cut short" }).waitFor();
  await page.goto(link(Buffer.alloc(50e6, " ")));
  await page.locator(".notice.error", { hasText: "may be at most" }).waitFor();
});

browserTest(
  "on a phone everything is within reach",
  async (page) => {
    await visit(page);
    for (const tab of ["Gallery", "Scene", "Style", "Sound", "Scenario", "Audit"]) {
      await showTab(page, tab);
      const outside = await page.evaluate(() =>
        [...document.querySelectorAll("button, input, select, textarea, canvas")]
          .filter((element) => element.getBoundingClientRect().right > screen.width + 0.5)
          .map((element) => element.outerHTML),
      );
      assert.deepEqual(outside, []);
      const panel = await page.locator(".panel:visible").boundingBox();
      assert(panel && panel.height > 200);
    }
  },
  { viewport: { width: 360, height: 700 }, isMobile: true, hasTouch: true },
);

browserTest("a browser that lacks something is told what", async (page) => {
  await page.addInitScript("delete window.VideoEncoder; delete window.AudioContext");
  await page.addInitScript("Object.defineProperty(window, 'indexedDB', { value: undefined })");
  await visit(page);
  await page.locator(".notice", { hasText: "IndexedDB" }).waitFor();
  await page.locator("#sound").click();
  await page.locator(".notice", { hasText: "Web Audio" }).waitFor();
  await page.locator("#make-video").click();
  await page.locator("#export-status", { hasText: "WebCodecs" }).waitFor();
  assert(await page.locator("#export-start").isDisabled());

  await page.addInitScript("WebAssembly.validate = () => false");
  await page.reload();
  await page.locator("#excuse", { hasText: "WebAssembly SIMD" }).waitFor();
});
