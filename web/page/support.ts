// What this browser lacks, in words for its user.

/** The smallest module that uses a vector instruction: a function that returns `i8x16.splat 0`. */
const SIMD_PROBE = [
  0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123, 3, 2, 1, 0, 10, 8, 1, 6, 0, 65, 0, 253, 15,
  11,
];

const CURE = "Use a current Chrome, Edge, Firefox or Safari.";

/** Why the studio cannot run at all, if it cannot. */
export function lackedToRun(): string | undefined {
  const needs: [name: string, has: () => boolean][] = [
    ["WebAssembly", () => typeof WebAssembly === "object"],
    ["WebAssembly SIMD", () => WebAssembly.validate(new Uint8Array(SIMD_PROBE))],
    ["Web Workers", () => typeof Worker === "function"],
    ["Compression Streams", () => typeof CompressionStream === "function"],
  ];
  const lacked = needs.find(([, has]) => !has());
  return lacked && `This browser lacks ${lacked[0]}, which the studio needs. ${CURE}`;
}

export function lackedToSound(): string | undefined {
  if (typeof AudioContext === "function") return undefined;
  return `This browser lacks Web Audio, so scenes play in silence. ${CURE}`;
}

export function lackedToExport(): string | undefined {
  if (typeof VideoEncoder === "function") return undefined;
  return isSecureContext
    ? `This browser lacks WebCodecs, which making a video needs. ${CURE}`
    : "Browsers make videos only on a page that is served by https, or from localhost.";
}
