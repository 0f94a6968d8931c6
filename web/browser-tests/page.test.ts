// The page itself: playing, keys, links, small screens and poor browsers.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import type { Page } from "playwright-core";
import { DIST } from "../tools/folders.ts";
import {
  browserTest,
  change,
  file,
  link,
  midi,
  open,
  PHONE,
  press,
  scenarioText,
  showTab,
  TUNE,
  until,
  visit,
  write,
} from "./harness.ts";

const TIME = "document.getElementById('scrubber').valueAsNumber";
const PICTURE = "document.getElementById('picture').toDataURL()";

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
  "a looped clip goes round, a change to the scene plays from the start, and Space is the player's",
  async (page) => {
    const look = "look: (lead_in: 0.5), clip: (from: 0, to: 1, loops: true)";
    await visit(page, link(`Scenario(ending: Tune(voices: ["C4 E G C E G"]), ${look})`));
    await page.locator("#sound").click();
    await page.locator("#rate").selectOption("2");
    const length = await page.evaluate<number>("Number(document.getElementById('scrubber').max)");
    await until(page, `${TIME} > ${0.6 * length}`);
    await until(page, `${TIME} < ${0.4 * length}`);

    await page.locator("#reverse").click();
    await page.keyboard.press("Space");
    await page.getByRole("button", { name: "Play", exact: true }).waitFor();
    assert.equal(await page.locator("#reverse").getAttribute("aria-pressed"), "true");
    await press(page, "#nudge");
    await page.getByRole("button", { name: "Pause" }).waitFor();
    await page.locator("#reverse[aria-pressed=false]").waitFor();
  },
  { reducedMotion: "no-preference" },
);

/** What a finger cannot reach or hit, what covers the picture, and words that are cut short. */
const FLAWS = `(() => {
  const picture = document.getElementById("picture").getBoundingClientRect();
  const seen = (selector) => [...document.querySelectorAll(selector)].filter((it) => it.checkVisibility());
  const flawed = seen("button:not(.name), select, textarea, summary, input:not([type=checkbox])").filter((it) => {
    const box = it.getBoundingClientRect();
    const covers = !it.closest(".panel") && box.top < picture.bottom && box.bottom > picture.top;
    return box.right > screen.width + 0.5 || Math.min(box.width, box.height) < 41.5 || covers;
  });
  const cut = seen(".card small, #time").filter((it) => it.scrollHeight > it.clientHeight + 1);
  return [...flawed, ...cut].map((it) => it.outerHTML.slice(0, 120));
})()`;

browserTest(
  "on a phone everything is within reach, and nothing is covered or cut",
  async (page) => {
    await visit(page, link(TUNE));
    assert(await page.locator("#time").isVisible());
    for (const tab of ["Library", "My scenes 1", "Scene", "Style", "Sound", "Scenario", "Audit"]) {
      await showTab(page, tab);
      assert.deepEqual(await page.evaluate(FLAWS), []);
      const panel = await page.locator(".panel:visible").boundingBox();
      assert(panel && panel.height > 250);
    }
    await write(page, TUNE.replace("E G", "E H"));
    await showTab(page, "Style");
    await page.getByRole("button", { name: "Line 2" }).tap();
    await change(page, () => page.keyboard.type("A"));
    await page.reload();
    assert.equal(await scenarioText(page), TUNE.replace("E G", "E A"));
  },
  PHONE,
);

browserTest("a browser that lacks something is told what", async (page) => {
  await page.addInitScript("delete window.VideoEncoder; delete window.AudioContext");
  await visit(page, link(TUNE));
  await page.locator("#sound").click();
  await page.locator(".notice", { hasText: "Web Audio" }).waitFor();
  await page.locator("#make-video").click();
  await page.locator("#export-status", { hasText: "WebCodecs" }).waitFor();
  assert(await page.locator("#export-start").isDisabled());

  await page.addInitScript("WebAssembly.validate = () => false");
  await page.reload();
  await page.locator("#excuse", { hasText: "WebAssembly SIMD" }).waitFor();
});
