// The text and the controls together, with mistakes in either.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import {
  atRest,
  browserTest,
  change,
  choose,
  download,
  file,
  LONG_SONG,
  link,
  open,
  pick,
  press,
  SONG,
  scenarioText,
  showTab,
  TUNE,
  testInBoth,
  visit,
  write,
} from "./harness.ts";

testInBoth(
  "with a mistake in the text a control changes its own value, and Undo one step",
  async (page) => {
    const right = '// 🎹 mine\nScenario(ending: Tune(voices: ["C4 E G"]), look: (color_by: Hand))';
    const wrong = right.replace("E G", "E H");
    const steps = [right, wrong, wrong.replace("Hand", "Track")];
    await visit(page, link(right));
    await write(page, wrong);
    assert.equal(await page.locator(".cm-lintRange-error").textContent(), "H");
    await showTab(page, "Style");
    await pick(page, "Track");
    assert.equal(await scenarioText(page), steps[2]);

    // The steps, the controls and the last good picture all outlast a reload.
    await visit(page);
    await page.locator("#scene-summary", { hasText: "3 marbles" }).waitFor();
    await page.locator("#control-seed").waitFor();
    for (const [button, step] of [
      ["#undo", 1],
      ["#undo", 0],
      ["#redo", 1],
      ["#redo", 2],
    ] as const) {
      await press(page, button);
      assert.equal(await scenarioText(page), steps[step]);
    }

    assert.equal(readFileSync(await download(page, "#download"), "utf8"), steps[2]);
    await page.locator(".notice.error", { hasText: /downloads, but .* mistake.*`H/ }).waitFor();
    await page.locator("#share").click();
    await page.locator(".notice.error", { hasText: /link.*, but .* mistake/i }).waitFor();
    await page.locator("#make-video").click();
    await page.locator(".notice.error", { hasText: "Mend the scene first" }).waitFor();
  },
);

browserTest("a click goes to a mistake in bar 45", async (page) => {
  const bars = Array.from({ length: 60 }, (_, bar) => (bar === 44 ? "C4 X9 |" : "C4 E |"));
  const text = `Scenario(ending: Tune(voices: ["\n${bars.join("\n")}"]))`;
  await visit(page, link(text));
  await page.getByRole("button", { name: "Line 46" }).click();
  await page.locator(".cm-activeLineGutter", { hasText: "46" }).waitFor();
  await change(page, () => page.keyboard.type("G"));
  assert.equal(await scenarioText(page), text.replace("X9", "G"));
  assert(await page.locator("#problem").isHidden());
});

browserTest("a title keeps its line break, and its letters are one step of Undo", async (page) => {
  const text = TUNE.replace("),\n", '),\n    look: (title: "One\\nTwo"),\n');
  await visit(page, link(text));
  await showTab(page, "Style");
  await page.getByLabel("Title", { exact: true }).press("ControlOrMeta+End");
  await change(page, () => page.keyboard.type(" and three"));
  assert.equal(await scenarioText(page), text.replace("Two", "Two and three"));
  await press(page, "#undo");
  assert.equal(await scenarioText(page), text);
});

browserTest("a song that is still being solved is the scene, and outlasts Cancel", async (page) => {
  await visit(page, link(TUNE));
  await choose(page, "#open", file("long.mid", LONG_SONG));
  await page.locator("#busy-progress[value]").waitFor();
  await page.locator("#make-video").click();
  await showTab(page, "Style");
  await page.getByLabel("Title", { exact: true }).fill("Meanwhile");
  await choose(page, "#open", file("score.pdf", "%PDF-1.7"));
  await page.locator(".notice.error", { hasText: "PDF" }).waitFor();
  await press(page, "#busy-cancel");
  await page.locator("#problem", { hasText: "cancelled" }).waitFor();
  assert.match(await scenarioText(page), /long\.mid.*Meanwhile/s);
  assert(await page.locator("#export").isHidden());

  await showTab(page, "Scene");
  await page.getByRole("checkbox", { name: "Bass" }).uncheck();
  await change(page, () => page.getByRole("checkbox", { name: /^Piano/ }).uncheck());
  await page.locator(".control:has(.tracks) .fault").waitFor();
  await change(page, () => page.getByRole("button", { name: "Only Bass" }).click());
  assert.equal(await page.locator("#scene-summary").textContent(), "2 marbles");
});

browserTest("a refused value stays in its control, with a plain message there", async (page) => {
  await visit(
    page,
    link('Scenario(ending: Tune(voices: ["(C4 E)x8"]), clip: (from: 0, to: 1 /* verse */))'),
  );
  const ends = page.getByRole("group", { name: "Clip" }).getByRole("textbox");
  await ends.first().fill("0:02");
  await change(page, () => page.keyboard.press("Tab"));
  await ends.last().fill("0:03");
  await change(page, () => page.keyboard.press("Enter"));
  assert.match(await scenarioText(page), /from: 2, to: 3 \/\* verse/);

  await press(page, ".card[value=blocks-3]");
  const masses = page.getByRole("group", { name: "Masses" });
  for (const typed of ["16 kg", "10,000"]) {
    await masses.getByRole("textbox").last().fill(typed);
    await change(page, () => page.keyboard.press("Enter"));
    assert.doesNotMatch(String(await masses.locator(".fault").textContent()), /masses:|\.ron|\("/);
    assert.equal(await masses.getByRole("textbox").last().inputValue(), typed);
  }
});

browserTest(
  "a file of the wrong kind is refused by its control, and changes nothing",
  async (page) => {
    await visit(page, link(TUNE));
    await open(page, file("song.mid", SONG));
    const text = await scenarioText(page);
    for (const [tab, control] of [
      ["Sound", "sound-soundfont"],
      ["Style", "logo"],
    ] as const) {
      await showTab(page, tab);
      await choose(page, `#control-${control}`, file("score.pdf", "%PDF-1.7"));
      await page.locator(`.control:has(#control-${control}) .refusal`).waitFor();
      await atRest(page);
      assert.equal(await scenarioText(page), text);
    }
    assert.deepEqual(await page.locator("#files span").allTextContents(), ["song.mid"]);
    assert(await page.locator("#undo").isDisabled());
  },
);

browserTest("a second nudge gives back the experiment that the first replaced", async (page) => {
  const text = TUNE.replace("),\n", "),\n    solver: (digits: [16, 32], beside: true),\n");
  await visit(page, link(text));
  await press(page, "#nudge");
  await showTab(page, "Audit");
  await page.locator("#save-proof").click();
  await page.locator(".notice.error", { hasText: "nudge" }).waitFor();
  await press(page, "#nudge");
  assert.equal(await scenarioText(page), text);

  await press(page, "#nudge");
  await write(page, "// meanwhile", "End");
  await press(page, "#nudge");
  assert.match(await scenarioText(page), /^(?!.*nudge).*digits: \[16, 32\].*meanwhile$/s);
});

browserTest("a card's words and name do not outlive its scene", async (page) => {
  await visit(page, link(TUNE));
  await page.locator("#new-tune").click();
  await page.locator("#scene-title", { hasText: "Ode to Joy" }).waitFor();
  await write(page, (await scenarioText(page)).replace("E4:1 E F G", "A4:1 B C5 D"));
  assert((await download(page, "#download")).endsWith("My scene.ron"));
  await press(page, "#drop-words");
  assert.doesNotMatch(await scenarioText(page), /Ode to Joy/);
});

browserTest("the editor completes fields and their values, and explains them", async (page) => {
  await visit(page, link('Scenario(ending: Tune(voices: ["C4"]), look: ())'));
  await showTab(page, "Scenario");
  await page.locator("#text").focus();
  for (const key of ["ControlOrMeta+End", "ArrowLeft", "ArrowLeft"]) await page.keyboard.press(key);
  for (const [typed, offered] of [
    ["them", "theme"],
    ["Li", "Light"],
  ] as const) {
    await page.keyboard.type(typed);
    const option = page.getByRole("option", { name: offered, exact: true });
    await change(page, () => option.click());
  }
  assert.match(await scenarioText(page), /look: \(theme: Light\)/);
  await page.locator("#text").getByText("theme", { exact: true }).hover();
  await page.locator(".setting-help", { hasText: /One of Dark, Light/ }).waitFor();
});

browserTest("a result that lacks marbles is shown only if the user agrees", async (page) => {
  const ending = "ending: Targets(places: [(left: 5, right: 6, times: [0, 0.001, 0.002, 0.003])])";
  await visit(page, link(`Scenario(${ending}, solver: (method: Samples), board: (spouts: 1))`));
  await page.locator("#problem", { hasText: "2 of 4 marbles" }).waitFor();
  await change(page, () => page.getByRole("button", { name: "Go on without them" }).click());
  assert.match(await scenarioText(page), /partial: true/);
  await page.locator("#warnings", { hasText: "2 of 4 marbles" }).waitFor();
});
