// A user who does everything in any order, and waits for nothing, must lose nothing.

import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import {
  browserTest,
  choose,
  file,
  LONG_SONG,
  link,
  SONG,
  showTab,
  storedScenes,
  TUNE,
  type,
  until,
  visit,
} from "./harness.ts";

const STEPS = 45;

/** Whole numbers below a bound, by Park and Miller's generator. */
function seeded(seed: number) {
  let state = seed;
  return (bound: number) => {
    state = (state * 48_271) % 2_147_483_647;
    return state % bound;
  };
}

/** What breaks a scenario: a stray word, a bracket, a quote. */
const MISTAKES = ["oops", ")", '"', "look: ("];

async function wander(page: Page, seed: number) {
  const below = seeded(seed);
  /** The words that were typed into each scene, by its id. */
  const typed = new Map<string, string[]>();
  const OPEN = "sessionStorage.getItem('retrograde-open-scene')";
  const remember = async (word: string) => {
    const id = await page.evaluate<string>(OPEN);
    typed.set(id, [...(typed.get(id) ?? []), word]);
  };
  const opening = async (action: () => Promise<unknown>) => {
    const last = JSON.stringify(await page.evaluate(OPEN));
    await action();
    await until(page, `${OPEN} !== ${last}`);
  };
  const clickIfThere = (selector: string) =>
    page.evaluate(`document.querySelector(${JSON.stringify(selector)})?.click()`);

  const keys = async (word: string) => {
    await type(page, "\n// ", "End");
    await page.keyboard.type(word);
    await remember(word);
  };
  const reload = async () => {
    await page.reload();
    await page.locator("body[data-ready]").waitFor();
  };
  const actions: Record<string, (word: string) => Promise<unknown>> = {
    keys,
    keysAndReload: (word) => keys(word).then(reload),
    mistake: async (word) => {
      await type(page, `\n${word} ${MISTAKES[below(MISTAKES.length)]}`, "End");
      await remember(word);
    },
    theme: () => clickIfThere(`#control-theme-${below(2) ? "Light" : "Dark"}`),
    seed: () => clickIfThere("#control-seed-another"),
    clip: () => clickIfThere("#control-clip-1-here"),
    board: () => clickIfThere("#control-board-orbits"),
    nudge: () => clickIfThere("#nudge"),
    cancel: () => clickIfThere("#busy:not([hidden]) button"),
    undoAndRedo: async () => {
      if (await page.locator("#undo").isDisabled()) return;
      await page.locator("#undo").click();
      await page.locator("#redo").click();
      await page.locator("#redo:disabled").waitFor();
    },
    link: (word) => opening(() => page.evaluate(`location.href = "${link(`${TUNE}// ${word}`)}"`)),
    song: (word) =>
      opening(() => choose(page, "#open", file(`${word}.mid`, below(2) ? SONG : LONG_SONG))),
    badFile: () => choose(page, "#open", file("score.pdf", "%PDF-1.7")),
    olderScene: async () => {
      const older = page.locator("#scenes li[aria-current=false] .name");
      const count = await older.count();
      if (count > 0) await opening(() => older.nth(below(count)).dispatchEvent("click"));
    },
    reload,
  };

  await visit(page, link(TUNE));
  const done: string[] = [];
  for (let step = 0; step < STEPS; step++) {
    const [name, action] = Object.entries(actions)[below(Object.keys(actions).length)] ?? [];
    done.push(String(name));
    await action?.(`word${step}x`);
    // The studio asks before a reload while a new file is being stored, and a user would wait.
    if (name === "song") await storedScenes(page);
  }
  await reload();
  await showTab(page, "Scenario");
  const scenes = await storedScenes(page);
  assert([...typed.values()].flat().length >= 5, `too little was typed in: ${done}`);
  for (const [id, words] of typed) {
    const text = scenes.find((scene) => scene.id === id)?.contents.text ?? "";
    const lost = words.filter((word) => !text.includes(word));
    assert.deepEqual(lost, [], `after: ${done}`);
  }
}

const seed = Number(process.env.SEED ?? 2024);
browserTest("nothing typed is ever lost", (page) => wander(page, seed));
browserTest("nothing typed is ever lost", (page) => wander(page, seed + 1), {}, "Firefox");
