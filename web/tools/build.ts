// Builds the studio into `dist`.

import { execFileSync } from "node:child_process";
import { mkdir, readFile, rm, writeFile } from "node:fs/promises";
import { delimiter, join } from "node:path";
import { DIST, ROOT, TARGET } from "./folders.ts";
import { buildGallery } from "./gallery.ts";
import { buildPage } from "./page.ts";

const WASM = "wasm32-unknown-unknown";

async function buildRust() {
  const toolchain = execFileSync("bash", [join(ROOT, ".ci", "toolchain"), WASM], {
    encoding: "utf8",
    stdio: ["ignore", "pipe", "inherit"],
  }).trim();
  const what = ["--package", "retrograde-web", "--crate-type", "cdylib", "--target", WASM];
  execFileSync("cargo", ["rustc", "--locked", "--release", ...what, "--target-dir", TARGET], {
    cwd: ROOT,
    stdio: "inherit",
    env: {
      ...process.env,
      PATH: toolchain + delimiter + process.env.PATH,
      CARGO_PROFILE_RELEASE_STRIP: "symbols",
      CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUSTFLAGS: "-C target-feature=+simd128",
    },
  });
  return readFile(join(TARGET, WASM, "release", "retrograde_web.wasm"));
}

const wasm = await buildRust();
await rm(DIST, { recursive: true, force: true });
await mkdir(DIST);
await writeFile(join(DIST, "retrograde.wasm"), wasm);
await buildPage();
console.log("Solving the gallery");
await buildGallery(await WebAssembly.compile(wasm), join(DIST, "gallery"), join(TARGET, "gallery"));
