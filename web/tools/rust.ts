// The Rust side: builds it, and runs it outside a browser.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { delimiter, join } from "node:path";
import { instantiate } from "../page/engine/instance.ts";
import type { Answer, Ask, Requests } from "../page/engine/protocol.ts";
import { ROOT, SITE, TARGET } from "./folders.ts";

const TRIPLE = "wasm32-unknown-unknown";
export const WASM = join(TARGET, TRIPLE, "release", "retrograde_web.wasm");

export function buildRust() {
  const toolchain = execFileSync("bash", [join(ROOT, ".ci", "toolchain"), TRIPLE], {
    encoding: "utf8",
    stdio: ["ignore", "pipe", "inherit"],
  }).trim();
  const what = ["--package", "retrograde-web", "--crate-type", "cdylib", "--target", TRIPLE];
  // Level 3 only unrolls more of these crates' loops, which makes the first load larger.
  for (const name of ["core", "reverse", "sound", "viewer"]) {
    what.push("--config", `profile.release.package.retrograde-${name}.opt-level=2`);
  }
  execFileSync("cargo", ["rustc", "--locked", "--release", ...what, "--target-dir", TARGET], {
    cwd: ROOT,
    stdio: "inherit",
    env: {
      ...process.env,
      PATH: toolchain + delimiter + process.env.PATH,
      // The crates that the profile does not name are made small, for the sake of the first load.
      CARGO_PROFILE_RELEASE_OPT_LEVEL: "s",
      CARGO_PROFILE_RELEASE_CODEGEN_UNITS: "1",
      CARGO_PROFILE_RELEASE_STRIP: "symbols",
      CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUSTFLAGS: "-C target-feature=+simd128",
    },
  });
}

/** A function that makes requests of a new copy, and throws what that refuses. */
export async function startRust() {
  const module = await WebAssembly.compile(await readFile(WASM));
  const fetchNow = (path: string) => readFileSync(join(SITE, path));
  const rust = await instantiate(module, () => {}, fetchNow);
  return <Name extends Ask>(ask: Name, args: Requests[Name][0], bytes?: ArrayBuffer) => {
    const outcome = rust({ ask, ...args }, bytes && new Uint8Array(bytes));
    if ("refusal" in outcome) throw new Error(outcome.refusal.message);
    return outcome as Answer<Requests[Name][1]>;
  };
}
