// One running copy of the Rust side. `src/boundary.rs` describes the calls.

import type { Outcome, Refusal } from "./protocol.ts";

interface Exports {
  memory: WebAssembly.Memory;
  reserve(length: number): number;
  call(jsonLength: number): void;
}

export type Instance = (request: object, file?: Uint8Array) => Outcome;

/** The result throws if the code traps, and must not be called again after that. */
export async function instantiate(
  module: WebAssembly.Module,
  onProgress: (share: number) => void,
  fetchNow: (path: string) => Uint8Array | undefined,
): Promise<Instance> {
  let outcome: Outcome | undefined;
  // Addresses past 2 GB arrive as negative numbers.
  const view = (at: number, length: number) =>
    new Uint8Array(rust.memory.buffer, at >>> 0, length >>> 0);
  const page = {
    progress: onProgress,
    fetch(pathAt: number, pathLength: number) {
      const file = fetchNow(new TextDecoder().decode(view(pathAt, pathLength)));
      if (file) view(rust.reserve(file.length), file.length).set(file);
      return file !== undefined;
    },
    answer(jsonAt: number, jsonLength: number, bytesAt: number, bytesLength: number) {
      const json = new TextDecoder().decode(view(jsonAt, jsonLength));
      const result: { Ok: unknown } | { Err: Refusal } = JSON.parse(json);
      const bytes = view(bytesAt, bytesLength).slice().buffer;
      outcome = "Ok" in result ? { value: result.Ok, bytes } : { refusal: result.Err };
    },
  };
  const rust = (await WebAssembly.instantiate(module, { page })).exports as unknown as Exports;

  return (request, file = new Uint8Array()) => {
    const json = new TextEncoder().encode(JSON.stringify(request));
    const length = json.length + file.length;
    const input = view(rust.reserve(length), length);
    input.set(json);
    input.set(file, json.length);
    rust.call(json.length);
    const answered = outcome;
    outcome = undefined;
    if (!answered) throw new Error("no answer");
    return answered;
  };
}
