// Starts the studio, or says why it cannot.

import { App } from "./app.ts";
import { lackedToRun } from "./support.ts";
import { find, messageOf } from "./ui/dom.ts";
import { addIcons } from "./ui/icons.ts";
import { showProgress } from "./ui/notices.ts";

async function start() {
  const lacked = lackedToRun();
  if (lacked) throw new Error(lacked);
  addIcons();
  showProgress(0);
  const response = await fetch("retrograde.wasm");
  if (!response.ok) throw new Error(`retrograde.wasm could not be fetched (${response.status}).`);
  // Streaming would need the server to know the file's type, and not every static host does.
  await App.start(await WebAssembly.compile(await response.arrayBuffer()));
}

const excuse = find("excuse", HTMLElement);
excuse.hidden = true;
start().catch((error) => {
  showProgress(undefined);
  excuse.textContent = messageOf(error);
  excuse.className = "excuse";
  excuse.hidden = false;
});
