// A scenario in an address. It goes after the #, which browsers send to no server.

const PREFIX = "#scenario=";

export async function linkTo(scenario: string): Promise<string> {
  const packing = new Blob([scenario]).stream().pipeThrough(new CompressionStream("deflate"));
  const packed = new Uint8Array(await new Response(packing).arrayBuffer());
  const base64 = btoa(Array.from(packed, (byte) => String.fromCharCode(byte)).join(""));
  const code = base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  return new URL(PREFIX + code, location.href).href;
}

/** The scenario in a link's `hash`, if it has one. Unpacking stops once it passes `mostBytes`. */
export async function scenarioIn(hash: string, mostBytes: number): Promise<File | undefined> {
  if (!hash.startsWith(PREFIX)) return undefined;
  const parts: BlobPart[] = [];
  try {
    const base64 = hash.slice(PREFIX.length).replaceAll("-", "+").replaceAll("_", "/");
    const packed = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
    const unpacking = new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate"));
    const reader = unpacking.getReader();
    for (let size = 0; size <= mostBytes; ) {
      const { value } = await reader.read();
      if (!value) break;
      parts.push(value);
      size += value.length;
    }
    await reader.cancel();
  } catch {
    throw new Error("This link is damaged or cut short. Ask for the whole link again.");
  }
  return new File(parts, "shared.ron");
}
