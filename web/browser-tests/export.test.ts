// Videos from the studio, probed with ffmpeg and compared with the command's pictures and sound.

import assert from "node:assert/strict";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { h264Codecs } from "../page/export/h264.ts";
import {
  browserTest,
  change,
  command,
  download,
  file,
  link,
  open,
  run,
  SONG,
  showTab,
  TUNE,
  until,
  visit,
} from "./harness.ts";

const [WIDTH, HEIGHT, FPS] = [320, 180, 15];
const SAMPLE_RATE = 48_000;
const SCENARIO = `Scenario(
    ending: Midi(file: "song.mid"),
    look: (lead_in: 1, tail: 0.5),
    export: (size: (${WIDTH}, ${HEIGHT}), fps: ${FPS}),
)`;

function decoded(path: string, ...format: string[]): Buffer {
  const { status, said, bytes } = run("ffmpeg", "-v", "error", "-i", path, ...format, "-");
  assert.deepEqual({ status, said }, { status: 0, said: "" });
  return bytes;
}

function frames(path: string): Buffer[] {
  const all = decoded(path, "-fps_mode", "passthrough", "-f", "rawvideo", "-pix_fmt", "rgb24");
  const size = 3 * WIDTH * HEIGHT;
  return Array.from({ length: all.length / size }, (_, at) =>
    all.subarray(at * size).subarray(0, size),
  );
}

/** The sound from time 0 of the file, with silence before it if its track starts later. */
function samples(path: string): Float32Array {
  const timed = ["-af", "aresample=async=1:min_hard_comp=0:first_pts=0"];
  const bytes = decoded(path, ...timed, "-f", "f32le", "-ac", "1", "-ar", String(SAMPLE_RATE));
  return new Float32Array(new Uint8Array(bytes).buffer);
}

function meanDifference(a: Buffer, b: Buffer): number {
  return a.reduce((sum, byte, at) => sum + Math.abs(byte - (b[at] ?? 0)), 0) / a.length;
}

/** The delay of `heard` after `meant` at which they are most alike, and how alike, up to 1. */
function bestMatch(meant: Float32Array, heard: Float32Array) {
  const [from, length, reach] = [SAMPLE_RATE, SAMPLE_RATE / 2, SAMPLE_RATE / 16];
  let best = { seconds: 0, likeness: -1, gain: 0 };
  for (let lag = -reach; lag <= reach; lag++) {
    let [both, first, second] = [0, 0, 0];
    for (let at = from; at < from + length; at += 4) {
      const [a, b] = [meant[at] ?? 0, heard[at + lag] ?? 0];
      both += a * b;
      first += a * a;
      second += b * b;
    }
    const likeness = both / Math.sqrt(first * second);
    if (likeness > best.likeness)
      best = { seconds: lag / SAMPLE_RATE, likeness, gain: both / first };
  }
  return best;
}

async function openRestyledSong(page: Page) {
  await visit(page, link(TUNE));
  await open(page, file("song.mid", SONG), file("short.ron", SCENARIO));
  await showTab(page, "Style");
  await change(page, () => page.getByRole("radio", { name: "Light", exact: true }).check());
}

for (const [format, codecs, browser] of [
  ["MP4", ["h264", "aac"], "Chromium"],
  ["WebM", ["vp9", "opus"], "Chromium"],
  ["WebM", ["vp9", "opus"], "Firefox"],
] as const) {
  browserTest(
    `a restyled song exports as ${format}, with the command's frames and sound`,
    async (page) => {
      await openRestyledSong(page);
      await page.locator("#make-video").click();
      await page.getByRole("radio", { name: format }).check();
      // The format must outlast a change of size.
      await page.getByRole("radio", { name: "Draft" }).check();
      await page.getByRole("radio", { name: "Full" }).check();
      const video = await download(page, "#export-start");
      assert(video.endsWith(`short.${format.toLowerCase()}`));

      const probed = run("ffprobe", "-v", "error", "-show_streams", "-of", "json", video);
      const [picture, sound] = JSON.parse(probed.bytes.toString()).streams;
      assert.deepEqual([picture.codec_name, sound.codec_name], codecs);
      assert.deepEqual([picture.width, picture.height, sound.channels], [WIDTH, HEIGHT, 2]);
      assert.equal(picture.r_frame_rate, `${FPS}/1`);
      assert.deepEqual([picture.color_range, picture.color_space], ["tv", "bt709"]);

      for (const output of [`${format}-%04d.png`, `${format}.wav`]) {
        const { status, said } = command("render", "short.ron", "--theme", "light", "-o", output);
        assert.equal(status, 0, said);
      }
      const [seen, meant] = [frames(video), frames(`${format}-%04d.png`)];
      assert.equal(seen.length, meant.length);
      for (const index of [5, 20, 30]) {
        const differences = meant.map((frame) => meanDifference(frame, seen[index] as Buffer));
        const least = Math.min(...differences);
        assert.equal(differences.indexOf(least), index, "a frame is out of its place");
        assert(least < 4, `frame ${index} is off by ${least} levels`);
      }

      const match = bestMatch(samples(`${format}.wav`), samples(video));
      assert(match.likeness > 0.98 && Math.abs(match.gain - 1) < 0.05, JSON.stringify(match));
      assert(Math.abs(match.seconds) < 0.01, `the sound is ${match.seconds} s late`);
    },
    {},
    browser,
  );
}

test("an MP4 asks for a level that holds its frame rate", () => {
  Object.assign(globalThis, { navigator: {} });
  const best = (width: number, height: number, fps: number) =>
    h264Codecs({ width, height, fps }, 1e7)[0];
  assert.deepEqual(
    [best(1920, 1080, 30), best(1920, 1080, 60), best(3840, 2160, 60)],
    ["avc1.640028", "avc1.64002a", "avc1.640034"],
  );
});

browserTest("a browser with no H.264 encoder says so, and offers WebM", async (page) => {
  await page.addInitScript(`{
    const ask = VideoEncoder.isConfigSupported;
    VideoEncoder.isConfigSupported = (it) => it.codec.startsWith("avc") ? Promise.resolve({ supported: false }) : ask(it);
  }`);
  await visit(page, link(TUNE));
  await page.locator("#make-video").click();
  await page.locator("#export-status", { hasText: "no H.264 encoder" }).waitFor();
  assert(await page.getByRole("radio", { name: "WebM" }).isChecked());
  assert(await page.locator("#export-start").isEnabled());
});

browserTest("an export can be cancelled, and saves nothing", async (page) => {
  let downloads = 0;
  page.on("download", () => downloads++);
  await visit(page);
  await page.locator("#make-video").click();
  const workers = page.workers().length;
  await page.getByRole("radio", { name: "Draft" }).check();
  await page.locator("#export-start").click();
  await until(page, "document.getElementById('export-progress').value > 0");
  const exporters = page.workers().slice(workers);
  assert(exporters.length >= 2);
  const ended = exporters.map((worker) => worker.waitForEvent("close"));
  await page.locator("#export-cancel").click();
  await Promise.all(ended);
  assert.equal(downloads, 0);
});
