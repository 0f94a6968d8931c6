// A worker: it answers the page's requests in order, with one copy of the Rust side.

import { type Instance, instantiate } from "./engine/instance.ts";
import type { Order, Report } from "./engine/protocol.ts";

/** The least change of progress that is worth a message. */
const PROGRESS_STEP = 0.004;

let module: WebAssembly.Module;
let instance: Instance | undefined;
let reported = 0;
let queue = Promise.resolve();

function send(report: Report) {
  postMessage(report, { transfer: "bytes" in report ? [report.bytes] : [] });
}

function onProgress(progress: number) {
  if (Math.abs(progress - reported) < PROGRESS_STEP) return;
  reported = progress;
  send({ progress });
}

/** The Rust side cannot wait for a promise, and a worker may block. */
function fetchNow(path: string): Uint8Array | undefined {
  const request = new XMLHttpRequest();
  request.open("GET", path, false);
  request.responseType = "arraybuffer";
  try {
    request.send();
  } catch {
    return undefined;
  }
  return request.status === 200 ? new Uint8Array(request.response) : undefined;
}

async function answer(request: object, file: Blob | undefined) {
  try {
    const bytes = file && new Uint8Array(await file.arrayBuffer());
    instance ??= await instantiate(module, onProgress, fetchNow);
    reported = 0;
    send(instance(request, bytes));
  } catch (error) {
    const crash =
      `This browser could not finish the job (${error}). It may have run out of memory: ` +
      "try a clip or fewer marbles, or run the scenario with the retrograde command.";
    send({ crash });
  }
}

self.onmessage = ({ data: order }: MessageEvent<Order>) => {
  if ("module" in order) module = order.module;
  else queue = queue.then(() => answer(order.request, order.file));
};
