// Opening, changing and saving scenes, each compared with what the command makes of the same.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "playwright-core";
import {
  browserTest,
  change,
  choose,
  command,
  download,
  drawing,
  file,
  folder,
  link,
  open,
  PEGS,
  pick,
  SONG,
  scenarioText,
  showTab,
  TUNE,
  testInBoth,
  until,
  visit,
  write,
} from "./harness.ts";

async function savedTake(page: Page): Promise<Buffer> {
  await showTab(page, "Audit");
  return readFileSync(await download(page, "#save-take", "studio-"));
}

function commandsTake(...args: string[]): Buffer {
  const { status, said } = command("solve", ...args, "-o", "command.json");
  assert.equal(status, 0, said);
  return readFileSync(join(folder, "command.json"));
}

function assertSameBytes(studio: Buffer, commands: Buffer) {
  const at = studio.findIndex((byte, index) => byte !== commands[index]);
  const near = (take: Buffer) => take.subarray(Math.max(0, at - 80), at + 40).toString();
  assert(studio.equals(commands), `at byte ${at}:\n${near(studio)}\n${near(commands)}`);
}

/** The mean of the picture's red, green and blue, from 0 to 255. */
const BRIGHTNESS = `(() => {
  const canvas = document.getElementById("picture");
  const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  return data.reduce((sum, byte, at) => sum + (at % 4 < 3 ? byte : 0), 0) / (0.75 * data.length);
})()`;

testInBoth("a song's take has the command's bytes, before and after restyling", async (page) => {
  await visit(page, link(TUNE));
  await open(page, file("song.mid", SONG));
  const plain = await savedTake(page);
  assertSameBytes(plain, commandsTake("song.mid"));
  await page.locator("#verdict.holds").waitFor();

  await showTab(page, "Style");
  await until(page, `${BRIGHTNESS} < 110`);
  await pick(page, "Light");
  await until(page, `${BRIGHTNESS} > 150`);
  await showTab(page, "Sound");
  await change(page, () => page.getByRole("radio", { name: "Marimba" }).check());
  await showTab(page, "Style");
  await change(page, () => page.getByLabel("Title", { exact: true }).fill('A "quoted", title)'));
  const flags = ["--theme", "light", "--instrument", "marimba", "--title", 'A "quoted", title)'];
  assertSameBytes(await savedTake(page), commandsTake("song.mid", ...flags));

  await showTab(page, "Scene");
  await change(page, () => page.getByRole("checkbox", { name: "Bass" }).uncheck());
  await change(page, () => page.getByRole("radio", { name: "Tall" }).check());
  await change(page, () => page.getByRole("button", { name: "Another seed" }).click());
  const changed = await savedTake(page);
  assert.equal(JSON.parse(changed.toString()).marbles.length, 6);
  assertSameBytes(changed, commandsTake(await download(page, "#download")));
});

browserTest("the opening tune and a typed word are the command's too", async (page) => {
  await visit(page);
  const name = await page.locator(".card[aria-current=true]").getAttribute("value");
  assertSameBytes(await savedTake(page), commandsTake(String(name)));
  await page.getByLabel("Words for marbles to spell").fill("Hi");
  await change(page, () => page.keyboard.press("Enter"));
  assertSameBytes(await savedTake(page), commandsTake("--text", "Hi"));
});

browserTest("a take opens and is restyled, and a forged one fails its audit", async (page) => {
  file("song.mid", SONG);
  const take = commandsTake("song.mid");
  await visit(page, link(TUNE));
  await open(page, file("take.json", take));
  await showTab(page, "Style");
  await pick(page, "Light");
  assertSameBytes(await savedTake(page), commandsTake("take.json", "--theme", "light"));

  const forged = JSON.parse(take.toString());
  forged.gravity *= 1.01;
  await open(page, file("forged.json", JSON.stringify(forged)));
  await page.locator("#verdict.fails").waitFor();
  await page.locator("#make-video").click();
  await page.getByText("cannot be saved or exported").waitFor();
});

browserTest("a nudge, alone or beside the take, is the command's", async (page) => {
  await visit(page, link(TUNE));
  await open(page, file("song.mid", SONG));
  const plain = await savedTake(page);
  await change(page, () => page.locator("#nudge").click());
  assertSameBytes(await savedTake(page), commandsTake("song.mid", "--nudge", "0.001"));
  await change(page, () => page.getByRole("switch", { name: "Side by side" }).check());
  assertSameBytes(await savedTake(page), commandsTake("song.mid", "--beside"));
  await change(page, () => page.keyboard.press("n"));
  assertSameBytes(await savedTake(page), plain);
});

browserTest("a proof is the command's, opens, can be cut, and fails if forged", async (page) => {
  await visit(page, link(TUNE));
  await open(page, file("song.mid", SONG));
  await showTab(page, "Audit");
  const saved = await download(page, "#save-proof");
  assert.equal(command("prove", "song.mid", "-o", "proof.json").status, 0);
  assertSameBytes(readFileSync(saved), readFileSync(join(folder, "proof.json")));

  await open(page, saved);
  await page.getByText("The numbers").click();
  await page.locator("#figures", { hasText: "fewest digits" }).waitFor();
  await change(page, () => page.getByRole("radio", { name: "16", exact: true }).check());
  assertSameBytes(await savedTake(page), commandsTake("proof.json", "--digits", "16"));

  const forged = JSON.parse(readFileSync(saved, "utf8"));
  for (const release of forged.releases) release[1] = Number(release[1]).toFixed(3);
  await open(page, file("forged.json", JSON.stringify(forged)));
  await page.locator("#verdict.fails").waitFor();
});

browserTest("a drawn board and a clip are the command's", async (page) => {
  await visit(page, link(TUNE));
  await open(page, file("song.mid", SONG));
  await open(page, file("pegs.svg", PEGS));
  await page.getByRole("group", { name: "Clip" }).getByRole("textbox").last().fill("0:01");
  await change(page, () => page.keyboard.press("Enter"));
  const flags = ["--board", "pegs.svg", "--clip", "0-1"];
  assertSameBytes(await savedTake(page), commandsTake("song.mid", ...flags));
});

browserTest("a bad file gets the command's message, and the last scene stays", async (page) => {
  await visit(page);
  const title = await page.locator("#scene-title").textContent();
  const bad = {
    "cut.mid": SONG.subarray(0, 10),
    "torn.png": "not a picture",
    "half.json": '{"format": 1',
    "letter.doc": "Dear marbles",
    "torn.zip": "PK",
  };
  for (const [name, contents] of Object.entries(bad)) {
    await choose(page, "#open", file(name, contents));
    const shown = await page.locator(".notice.error p", { hasText: name }).textContent();
    assert.equal(command("check", name).said.split("\n")[0], `error: ${shown}`);
    assert.equal(await page.locator("#scene-title").textContent(), title);
  }
});

browserTest("a scenario waits for the file that it names, which may be dropped", async (page) => {
  await visit(page, link(TUNE));
  await open(page, file("mine.ron", 'Scenario(ending: Midi(file: "music/song.mid"))'));
  await page.locator("#problem", { hasText: "song.mid" }).waitFor();
  const dataTransfer = await page.evaluateHandle(
    (bytes) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([new Uint8Array(bytes)], "song.mid"));
      return transfer;
    },
    [...SONG],
  );
  await change(page, () => page.dispatchEvent("body", "drop", { dataTransfer }));
  assert.equal(await page.locator("#scene-title").textContent(), "Mine");
  assert.equal(await page.locator("#scene-summary").textContent(), "12 marbles");
  assert.match(await scenarioText(page), /music\/song\.mid/);
});

browserTest(
  "files of one name are both kept, in a download that both programs open",
  async (page) => {
    const text = TUNE.replace("),\n", '),\n    board: (file: "art/Heart.svg"),\n');
    await visit(page, link(TUNE));
    await open(page, file("mine.ron", text), file("Heart.svg", PEGS));
    await showTab(page, "Style");
    const logo = file("Heart.svg", drawing('<rect width="100" height="80" fill="red"/>'));
    await change(page, () => choose(page, "#control-logo", logo));
    const [withLogo, take] = [await scenarioText(page), await savedTake(page)];
    assert.match(withLogo, /"art\/Heart.svg".*logo: "Heart 2.svg"/s);

    // A file stays with the scene while its line is commented out, across a reload too.
    await write(page, withLogo.replace("board:", "// board:"));
    await visit(page);
    await write(page, withLogo);
    assertSameBytes(await savedTake(page), take);

    const zip = await download(page, "#download");
    assert.deepEqual(
      JSON.parse(commandsTake(zip).toString()).pegs,
      JSON.parse(take.toString()).pegs,
    );
    await write(page, TUNE);
    await open(page, zip);
    assert.equal(await scenarioText(page), withLogo);
    assertSameBytes(await savedTake(page), take);
  },
);

browserTest("the blocks take any masses, and their reversal is verified", async (page) => {
  await visit(page);
  await change(page, () => page.locator(".card[value=blocks-3]").click());
  const masses = page.getByRole("group", { name: "Masses" }).getByRole("textbox");
  await masses.first().fill("1/3");
  await change(page, () => page.keyboard.press("Tab"));
  await masses.last().fill("1e6");
  await change(page, () => page.keyboard.press("Enter"));
  await showTab(page, "Audit");
  await page.locator("#verdict.holds").waitFor();
  // The count is the whole part of π / atan(√(m/M)).
  const count = Math.floor(Math.PI / Math.atan(Math.sqrt(1 / 3e6)));
  for (const label of ["Collisions out", "Collisions back"]) {
    const figure = page.locator("#figures div", { hasText: label }).locator("dd");
    assert.equal(await figure.textContent(), String(count));
  }
  assert.doesNotMatch(await scenarioText(page), /Three digits/);
});
