// The files that are kept with the open scene, under its text.

import { admit, placesOf } from "../document/files.ts";
import type { Studio } from "../studio.ts";
import { button, chooseFiles, find, iconButton, make, megabytes } from "./dom.ts";
import { notify } from "./notices.ts";

export async function showFiles(studio: Studio) {
  const { scene, parts } = studio;
  if (!scene) return;
  const { work } = scene;
  const chip = async ([path, file]: [string, Blob]) => {
    const item = make("li", { title: megabytes(file.size) }, make("span", {}, path));
    if ((await placesOf(parts.desk, work, path, true)).length > 0) return item;
    const putBack = () => scene === studio.scene && studio.putFile(path, file);
    const remove = () => {
      studio.putFile(path, undefined);
      notify("note", `${path} was removed.`, make("button", { onclick: putBack }, "Put it back"));
    };
    item.append(make("small", {}, "unused"), iconButton("close", `Remove ${path}`, remove));
    return item;
  };
  find("files", HTMLElement).replaceChildren(...(await Promise.all([...work.files].map(chip))));

  const attach = async (files: File[]) =>
    studio.attach(await Promise.all(files.map((file) => admit(parts.desk, file))));
  button("add-file").onclick = () =>
    chooseFiles("", true, (files) => studio.act(() => attach(files)));
}
