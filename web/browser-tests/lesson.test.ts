// The lesson from end to end, and the studio's lab. With $SHOTS set, a picture of each step is saved there.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "playwright-core";
import { address, browserTest, download, link, PHONE, showTab, until, visit } from "./harness.ts";

const PROJECTOR = { viewport: { width: 1920, height: 1080 } };

/** Each step's link, the guess to make, and what it must then say. */
const WALK: [id: string, guess: string, says: RegExp][] = [
  ["blocks", "12", /You said 12 collisions\.\s+There were 31 collisions/],
  ["pi", "314", /you were right.*There were 314\..* 3\.14\./s],
  ["turn", "Somewhere else", /The answer was “Exactly where.*31 collisions .* 31 on the way back/s],
  ["twins", "2,5", /You said 2\.5 seconds.*parted after [\d.]+ s\. They lost [\d.]+ digits/s],
  ["swarm", "Only in the exact one", /you were right/],
  [
    "valley",
    "About as many as chance would",
    /you were right.*Of 61 marbles, the original put 7 /s,
  ],
  ["song", "No, they only fall and bounce", /you were right.*39 marbles/s],
  ["nudge", "Almost none", /you were right.*of the 39 notes/s],
];

async function assertLegible(page: Page) {
  const small = await page.evaluate(`[...document.querySelectorAll("main *")]
    .filter((it) => it.checkVisibility() && [...it.childNodes].some((node) => node.data?.trim()))
    .filter((it) => parseFloat(getComputedStyle(it).fontSize) < 12)
    .map((it) => it.textContent)`);
  assert.deepEqual(small, []);
  assert(await page.evaluate("document.documentElement.scrollWidth <= innerWidth"));
}

async function shoot(page: Page, name: string) {
  const { SHOTS } = process.env;
  const path = join(SHOTS ?? "", `${page.viewportSize()?.width}-${name}.png`);
  if (SHOTS) await page.screenshot({ path, fullPage: true });
}

/** Drags the scrubber that can be seen to its end. */
async function skipToEnd(page: Page) {
  await page.locator("#stage[aria-busy=false]").waitFor({ state: "attached" });
  await page.locator("[type=range]:visible").evaluate((scrubber: HTMLInputElement) => {
    scrubber.valueAsNumber = Number(scrubber.max) + 1;
    scrubber.dispatchEvent(new Event("input"));
  });
}

async function walk(page: Page) {
  await page.goto(`${address}lesson.html`);
  for (const [id, guess, says] of WALK) {
    await page.locator(`body[data-step=${id}] #stage[aria-busy=false]`).waitFor();
    assert(await page.locator("#run").isDisabled(), "it ran with no prediction");
    if (/^\d/.test(guess)) await page.locator("#guess").fill(guess);
    else await page.getByRole("radio", { name: guess }).check();
    await page.locator("#run").click();
    await until(
      page,
      "[...document.querySelectorAll('[type=range]')].some((it) => it.value > 0.2)",
    );
    await skipToEnd(page);
    await page.locator("#outcome").waitFor();
    assert.match(await page.locator("#outcome").innerText(), says);
    await assertLegible(page);
    await shoot(page, id);
    if (id !== WALK.at(-1)?.[0]) await page.locator("#next").click();
  }
}

browserTest("the whole lesson on a phone", walk, PHONE);
browserTest("the whole lesson on a projector", walk, PROJECTOR);

browserTest("a step's link opens it, and a step that is left early says nothing", async (page) => {
  await page.goto(`${address}lesson.html#pi`);
  await page.locator("#guess").fill("5");
  await page.locator("#run").click();
  await page.getByRole("link", { name: "Two blocks and a wall" }).click();
  await page.locator("body[data-step=blocks]").waitFor();
  await page.locator("#guess").fill("6");
  await page.locator("#run").click();
  await page.locator(".counter", { hasText: /[1-9]/ }).waitFor();
  await skipToEnd(page);
  await page.locator("#outcome", { hasText: /You said 6 .*There were 31 /s }).waitFor();
});

browserTest(
  "on a phone the blocks step by one collision, and their log is saved",
  async (page) => {
    await visit(page, link("Scenario(ending: Blocks(masses: (1, 1)))"));
    const count = page.locator(".counter strong");
    for (const [button, wanted] of [
      ["on", "1"],
      ["on", "2"],
      ["on", "3"],
      ["back", "2"],
    ]) {
      await page.locator(`#step-${button}`).tap();
      await count.getByText(wanted ?? "", { exact: true }).waitFor();
    }
    // Equal masses swap their velocities, and the wall turns the small one round.
    const rows = (await page.locator(".bench tbody tr").allInnerTexts()).map((it) =>
      it.split("\t"),
    );
    assert.deepEqual(rows, [
      ["2", "wall", "1", "0", "0.5", "1"],
      ["1", "block", "−1", "0", "0.5", "−1"],
    ]);
    const log = readFileSync(await download(page, ".bench .csv"), "utf8");
    assert.match(log, /^collision,contact.*\n1,block.*\n2,wall.*\n3,block.*\n$/);
    for (const turn of ["Readings", "Circle", "Wedge"]) {
      await showTab(page, turn);
      await assertLegible(page);
      await shoot(page, turn);
    }
  },
  PHONE,
);

browserTest(
  "a pour's counts and its twins' distance are saved, and the audit explains",
  async (page) => {
    await visit(page, link("Scenario(ending: Bins(counts: [3, 1, 0, 0, 0, 0, 1, 2]))"));
    await showTab(page, "Lab");
    const bins = readFileSync(await download(page, ".histogram .csv"), "utf8")
      .trim()
      .split("\r\n");
    const column = (at: number) => bins.slice(1).map((row) => Number(row.split(",")[at]));
    assert.deepEqual(column(1), [3, 1, 0, 0, 0, 0, 1, 2]);
    assert(Math.abs(column(2).reduce((sum, count) => sum + count) - 7) < 1e-9);

    await page.locator("#hair").selectOption("1e-3");
    await page.locator("#run-twins").click();
    await page.locator("#twins-result", { hasText: "digits of agreement" }).waitFor();
    await shoot(page, "lab");
    const [, first] = readFileSync(await download(page, ".twins .csv"), "utf8").split("\r\n");
    assert(Math.abs(Number(first?.split(",")[1]) - 1e-3) < 1e-12, first);

    await showTab(page, "Audit");
    await page.getByText("It does not prove").waitFor();
    assert(await page.locator("#figures").isHidden());
    await shoot(page, "audit");
    await page.getByText("The numbers").click();
    await page.locator("#figures", { hasText: "worst bounce error" }).waitFor();
  },
);
