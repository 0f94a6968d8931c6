// The files that are fetched only when a scene needs them. `src/site.rs` reads them.

import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { deflateSync } from "node:zlib";
import { MODELS, ROOT, SITE, WEB } from "./folders.ts";

const wawoff2: { decompress(woff2: Uint8Array): Promise<Uint8Array> } = createRequire(
  import.meta.url,
)("wawoff2");

/** Fontsource's packages, each with a weight. A letter is set in the first that has it. */
const FONTS = [
  ["noto-sans-jp", 500],
  ["noto-sans-sc", 500],
  ["noto-sans-kr", 500],
  ["noto-sans-thai", 500],
  ["noto-sans-devanagari", 500],
  ["noto-color-emoji", 400],
] as const;

/** The built-in fonts have these. */
const BUILT_IN = /^(latin|cyrillic|vietnamese)/;

async function put(path: string, bytes: Uint8Array | string) {
  await mkdir(dirname(join(SITE, path)), { recursive: true });
  await writeFile(join(SITE, `${path}.zlib`), deflateSync(bytes));
}

/** A `unicode-range` of CSS as pairs of code points. */
function rangesOf(css: string): number[][] {
  return css.split(",").map((range) => {
    const [first = "", last = first] = range.replace("U+", "").split("-");
    return [Number.parseInt(first, 16), Number.parseInt(last, 16)];
  });
}

async function putFonts() {
  const index = [];
  for (const [font, weight] of FONTS) {
    const folder = join(WEB, "node_modules", "@fontsource", font);
    const read = async (name: string) => JSON.parse(await readFile(join(folder, name), "utf8"));
    const { version } = await read("package.json");
    for (const [subset, css] of Object.entries<string>(await read("unicode.json"))) {
      if (BUILT_IN.test(subset)) continue;
      const name = `${font}-${subset.replace(/[[\]]/g, "")}-${weight}-normal`;
      const file = `fonts/${name}-${version}.ttf`;
      index.push({ file, ranges: rangesOf(css) });
      if (existsSync(join(SITE, `${file}.zlib`))) continue;
      const woff2 = await readFile(join(folder, "files", `${name}.woff2`));
      await put(file, Buffer.from(await wawoff2.decompress(woff2)));
    }
  }
  await put("fonts/index.json", JSON.stringify(index));
}

export async function buildSite() {
  execFileSync("bash", [join(ROOT, ".ci", "fetch-network"), MODELS], { stdio: "inherit" });
  await put("network/nmp.onnx", await readFile(join(MODELS, "nmp.onnx")));
  for (const name of ["DejaVuSans.ttf", "DejaVuSansMono.ttf"]) {
    await put(
      `fonts/${name}`,
      await readFile(join(WEB, "node_modules", "dejavu-fonts-ttf", "ttf", name)),
    );
  }
  await putFonts();
}
