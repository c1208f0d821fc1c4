export function bytesOf(base64: string): Uint8Array<ArrayBuffer> {
  const binary = atob(base64);
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
  return bytes;
}

/** Unpacks gzip that was written as base64, as the HTML files carry their data. */
export const unpack = (base64: string): Response =>
  new Response(new Blob([bytesOf(base64)]).stream().pipeThrough(new DecompressionStream("gzip")));

/** Returns the text of a data block in this document. */
export const block = (id: string): string => document.getElementById(id)?.textContent ?? "";
