// The ways in which work leaves the page: a link, a download, a video, a take and a proof. Each is
// of the scene as it is now written, and never of an earlier one that is still on the screen.

import { placesOf } from "../document/files.ts";
import type { OpenScene } from "../document/open-scene.ts";
import { ExportDialog } from "../export/dialog.ts";
import { linkTo } from "../link.ts";
import type { Player } from "../play/player.ts";
import type { Solved } from "../solving/solution.ts";
import type { Studio } from "../studio.ts";
import { button, download, make, messageOf, sentence } from "./dom.ts";
import { clearNotices, complain, notify } from "./notices.ts";
import { Prover } from "./prover.ts";

export function connectSaving(
  module: WebAssembly.Module,
  studio: Studio,
  player: Player,
  sampleRate: number,
) {
  const [exporter, prover] = [new ExportDialog(module, sampleRate), new Prover(module)];
  const connect = (id: string, action: (scene: OpenScene) => Promise<unknown>) => {
    button(id).onclick = async () => {
      // The click may have left a field, whose change comes first.
      await studio.act(async () => {});
      if (studio.scene) await action(studio.scene).catch(complain);
    };
  };
  const whenSolved =
    (use: (solved: Solved, stem: string) => unknown) => async (scene: OpenScene) => {
      const waiting = setTimeout(
        () => notify("note", "That will follow once the scene is solved."),
        1000,
      );
      const outcome = await studio.parts.solution.outcome();
      clearTimeout(waiting);
      clearNotices("note");
      if (outcome.kind === "failed") throw new Error(`Mend the scene first. ${why(outcome.error)}`);
      if (outcome.kind !== "solved") return;
      const { unlawful } = outcome.solved.show.facts;
      if (unlawful) throw new Error(`This run cannot be saved or exported, since ${unlawful}.`);
      await use(outcome.solved, await stemOf(studio, scene));
    };
  const saveTake = whenSolved(({ show }, stem) => download(`${stem}.json`, show.saved));

  connect("share", (scene) => share(studio, scene));
  connect("download", (scene) => (scene.contents.isTake ? saveTake(scene) : save(studio, scene)));
  connect("save-take", saveTake);
  connect(
    "save-proof",
    whenSolved((solved, stem) => prover.save(solved, stem)),
  );
  connect(
    "make-video",
    whenSolved(({ show }, stem) => {
      player.set({ playing: false });
      exporter.open(show, stem, player.solid);
    }),
  );
  addEventListener("keydown", (event) => {
    if (!(event.ctrlKey || event.metaKey) || event.key.toLowerCase() !== "s") return;
    event.preventDefault();
    button("download").click();
  });
}

function why(error: unknown): string {
  return sentence(messageOf(error));
}

/** What a scene's downloads are called, in letters that any system takes in a file's name. */
async function stemOf({ parts }: Studio, scene: OpenScene): Promise<string> {
  const { value: names } = await parts.desk.ask("names", { project: scene.work.project });
  const stem = parts.library.get(scene.id)?.label ?? names.stem;
  const safe = stem.replace(/[\\/:*?"<>|\p{Cc}]+/gu, " ").replace(/^[\s.-]+/, "");
  return [...safe].slice(0, 60).join("").trim() || "scene";
}

/** Says that work has left the page. Work with a mistake leaves too, so that it is never trapped. */
async function report(studio: Studio, done: string, allWell: string, ...extras: Node[]) {
  const mistake = await studio.parts.solution.mistake();
  if (mistake)
    notify("error", `${done}, but the scenario has a mistake. ${why(mistake)}`, ...extras);
  else notify("note", `${done}. ${allWell}`, ...extras);
}

async function share(studio: Studio, { work, contents }: OpenScene) {
  const needed = [];
  for (const path of work.files.keys()) {
    if (contents.isTake || (await placesOf(studio.parts.desk, work, path)).length)
      needed.push(path);
  }
  if (needed.length > 0) {
    const names = needed.join(", ");
    throw new Error(`A link carries no files, and this scene needs ${names}. Use Download.`);
  }
  const link = await linkTo(contents.text);
  const allWell = "The whole scene is in it.";
  try {
    await navigator.clipboard.writeText(link);
    await report(studio, "Link copied", allWell);
  } catch {
    const field = make("input", { type: "text", readOnly: true, value: link, ariaLabel: "Link" });
    await report(studio, "Here is the link", allWell, field);
    field.select();
  }
}

/** The scenario, or if it names any files, a zip of it and them. */
async function save(studio: Studio, scene: OpenScene) {
  const { desk } = studio.parts;
  const request = { name: await stemOf(studio, scene), text: scene.contents.text };
  const [, { value: name, bytes }] = await Promise.all([
    desk.supply(scene.work.files),
    desk.ask("pack", request),
  ]);
  download(name, new Blob([bytes]));
  await report(studio, `${name} is in your downloads`, "The studio and the command both open it.");
}
