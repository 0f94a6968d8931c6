// What the site holds for the scenes that need it: the network that hears notes, and fonts.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "playwright-core";
import {
  browserTest,
  command,
  download,
  file,
  folder,
  link,
  open,
  run,
  SONG,
  showTab,
  TUNE,
  testInBoth,
  until,
  visit,
  write,
} from "./harness.ts";

function fetched(page: Page, folder: string): string[] {
  const urls: string[] = [];
  page.context().on("request", (it) => it.url().includes(`/${folder}/`) && urls.push(it.url()));
  return urls;
}

function succeeds({ status, said }: ReturnType<typeof run>) {
  assert.equal(status, 0, said);
}

/** Each 20 ms of a file's sound, as its root mean square. */
function envelope(path: string): number[] {
  const { bytes } = run("ffmpeg", "-i", path, "-f", "f32le", "-ac", "1", "-ar", "8000", "-");
  const samples = new Float32Array(new Uint8Array(bytes).buffer);
  return Array.from(
    { length: Math.floor(samples.length / 160) },
    (_, at) => Math.hypot(...samples.subarray(160 * at, 160 * at + 160)) / Math.sqrt(160),
  );
}

browserTest("an MP3 is heard as the command hears it, and becomes a video", async (page) => {
  file("song.mid", SONG);
  succeeds(command("render", "song.mid", "-o", "played.wav"));
  succeeds(run("ffmpeg", "-y", "-i", "played.wav", "song.mp3"));
  const networks = fetched(page, "network");
  await visit(page, link(TUNE));
  assert.deepEqual(networks, []);

  await open(page, join(folder, "song.mp3"));
  const scenario = 'Scenario(ending: Midi(file: "song.mp3"), export: (size: (320, 180), fps: 15))';
  await write(page, scenario);
  assert(await page.locator("#warnings").isHidden(), await page.locator("#warnings").innerText());
  await showTab(page, "Audit");
  const notes = (path: string) => JSON.parse(readFileSync(path, "utf8")).score.notes;
  const take = await download(page, "#save-take");
  const heard = notes(take);
  succeeds(command("solve", file("mp3.ron", scenario), "-o", "mp3.json"));
  const pitches = (notes: { pitch: number }[]) => notes.map(({ pitch }) => pitch);
  assert.deepEqual(pitches(heard), pitches(notes(join(folder, "mp3.json"))));
  assert([72, 76, 79, 84].every((pitch) => pitches(heard).includes(pitch)));

  await page.locator("#make-video").click();
  const sound = envelope(await download(page, "#export-start"));
  succeeds(command("render", take, "-o", "mp3.wav"));
  const meant = envelope("mp3.wav");
  const start = (levels: number[]) => levels.findIndex((it) => it > 0.3 * Math.max(...meant));
  const [early, late] = [start(meant), start(sound)];
  assert(early > 0 && Math.abs(late - early) <= 2, `it starts at ${late}, and not ${early}`);
});

browserTest("a file that is no recording is refused, and the scene stays", async (page) => {
  await visit(page, link(TUNE));
  await open(page, file("broken.mp3", Buffer.concat([Buffer.from("ID3\x04"), Buffer.alloc(500)])));
  await page.locator("#notices", { hasText: "broken.mp3" }).waitFor();
  assert.equal(await page.locator("#scene-summary").innerText(), "3 marbles");
});

testInBoth("Japanese, Korean, Thai and emoji are drawn, with the site's fonts", async (page) => {
  const titled = (title: string) =>
    `Scenario(ending: Tune(voices: ["C4"]), look: (title: "${title}"))`;
  await visit(page, link(titled("\u{10fffd}")));
  await page.locator("#warnings").waitFor();
  await write(page, titled("さくら 벚꽃 ดอกไม้ 🌸"));
  await until(page, "document.getElementById('warnings').hidden");
});
