// Starts a page on the Rust side, or says why it cannot.

import { lackedToRun } from "./support.ts";
import { find, messageOf } from "./ui/dom.ts";
import { addIcons } from "./ui/icons.ts";
import { showProgress } from "./ui/notices.ts";

async function load(): Promise<WebAssembly.Module> {
  const lacked = lackedToRun();
  if (lacked) throw new Error(lacked);
  addIcons();
  showProgress(0);
  const response = await fetch("retrograde.wasm");
  if (!response.ok) throw new Error(`retrograde.wasm could not be fetched (${response.status}).`);
  // Streaming would need the server to know the file's type, and not every static host does.
  return WebAssembly.compile(await response.arrayBuffer());
}

export function start(page: (module: WebAssembly.Module) => Promise<unknown>) {
  const excuse = find("excuse", HTMLElement);
  excuse.hidden = true;
  load()
    .then(page)
    .catch((error) => {
      showProgress(undefined);
      excuse.textContent = messageOf(error);
      excuse.className = "excuse";
      excuse.hidden = false;
    });
}
