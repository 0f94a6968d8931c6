// The licences of what the studio carries, which go wherever it is published.

import { readdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { DIST, MODELS, ROOT, WEB } from "./folders.ts";

const PREFACE = `Retrograde is under the MIT or the Apache-2.0 licence, as you choose.

The source of each npm package below is in that package, at the version given. The AAC encoder is a
file of its own, and contains FFmpeg's encoder, which is under the LGPL 2.1 or later: see ffmpeg.org.`;

type Package = { version: string; dev?: boolean };

async function ofPackage([path, { version }]: [string, Package]): Promise<[string, string]> {
  const [name, folder] = [path.replace("node_modules/", ""), join(WEB, path)];
  const licence = (await readdir(folder)).find((file) => /^licen[cs]e/i.test(file));
  if (!licence) throw new Error(`${name} has no licence`);
  return [`${name} ${version}`, join(folder, licence)];
}

export async function writeLicences() {
  const { packages } = JSON.parse(await readFile(join(WEB, "package-lock.json"), "utf8"));
  const carried = Object.entries<Package>(packages).filter(
    ([path, { dev }]) => path !== "" && !dev && !path.includes("@types/"),
  );
  const files: [title: string, path: string][] = [
    ["Retrograde (MIT)", join(ROOT, "LICENSE-MIT")],
    ["Retrograde (Apache-2.0)", join(ROOT, "LICENSE-APACHE")],
    ["The picture's fonts", join(ROOT, "show", "fonts", "OFL.txt")],
    ["Basic Pitch, the network that hears notes (Apache-2.0)", join(MODELS, "NOTICE")],
    ...(await Promise.all(carried.map(ofPackage))),
  ];
  const parts = files.map(async ([title, path]) => `== ${title}\n\n${await readFile(path)}`);
  await writeFile(
    join(DIST, "licences.txt"),
    [PREFACE, ...(await Promise.all(parts))].join("\n\n"),
  );
}
