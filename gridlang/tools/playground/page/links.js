// A link holds the work after its `#`, which a browser does not send to the host.

const PREFIX = "#work=";
// Bytes of program and input. A short link could otherwise unpack to gigabytes.
const MOST_BYTES = 1_000_000;

export async function linkTo({ program, input }) {
  const json = new Blob([JSON.stringify({ program, input })]);
  if (json.size > MOST_BYTES) throw new Error("A link holds at most 1 MB of program and input.");
  const packed = await new Response(json.stream().pipeThrough(new CompressionStream("deflate"))).arrayBuffer();
  const base64 = btoa(Array.from(new Uint8Array(packed), (byte) => String.fromCharCode(byte)).join(""));
  return new URL(PREFIX + base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", ""), location).href;
}

export const holdsWork = (hash) => hash.startsWith(PREFIX);

export async function workIn(hash) {
  const base64 = hash.slice(PREFIX.length).replaceAll("-", "+").replaceAll("_", "/");
  const packed = new Blob([Uint8Array.from(atob(base64), (character) => character.charCodeAt(0))]);
  const unpacked = packed.stream().pipeThrough(new DecompressionStream("deflate")).pipeThrough(limit());
  const { program, input } = await new Response(unpacked).json();
  if (typeof program !== "string" || typeof input !== "string") throw new TypeError("it holds no program");
  return { program, input };
}

function limit() {
  let size = 0;
  return new TransformStream({
    transform(chunk, controller) {
      if ((size += chunk.length) > MOST_BYTES) throw new RangeError("it holds too much");
      controller.enqueue(chunk);
    },
  });
}
