// The ways in which work leaves the page: a link, the scenario, the take.

import type { Engine } from "../engine/engine.ts";
import { linkTo } from "../link.ts";
import type { Solved } from "../solver.ts";
import { download, make, stem } from "./dom.ts";
import { notify } from "./notices.ts";

export async function share({ project, files }: Solved) {
  if (project.text === null || files.size > 0) {
    const names = [...files.keys()].join(", ");
    notify(
      "error",
      `A link carries no files, and this scene needs ${names}. Send a video instead.`,
    );
    return;
  }
  const link = await linkTo(project.text);
  try {
    await navigator.clipboard.writeText(link);
    notify("note", "Link copied. The whole scene is in it.");
  } catch {
    const field = make("input", { type: "text", readOnly: true, value: link, ariaLabel: "Link" });
    notify("note", "Copy this link. The whole scene is in it.", field);
    field.select();
  }
}

/** The gallery's files that it names are saved too, since the user has no copy of those. */
export async function saveScenario(solved: Solved, text: string, desk: Engine) {
  const name = `${stem(solved.project.name)}.ron`;
  download(name, new Blob([text]));
  for (const name of solved.bundledFiles) {
    download(name, new Blob([(await desk.ask("bundledFile", { name })).bytes]));
  }
  const files = [...solved.files.keys(), ...solved.bundledFiles].filter((file) => file !== name);
  const beside = files.length > 0 ? ` Keep it beside ${files.join(", ")}.` : "";
  notify("note", `The retrograde command can play and render ${name}.${beside}`);
}

export function saveTake({ show }: Solved) {
  download(show.facts.file, show.saved);
}
