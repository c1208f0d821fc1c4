/** Unpacks gzip that was written as base64, as the HTML files carry their data. */
export function unpack(base64: string): Response {
  const binary = atob(base64);
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip")));
}

/** Returns the text of a data block in this document. */
export const block = (id: string): string => document.getElementById(id)?.textContent ?? "";
