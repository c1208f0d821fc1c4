// How the worker reads the user's files for Go.
import type { Stream } from "../bindings/core";

declare const FileReaderSync: new () => { readAsArrayBuffer(blob: Blob): ArrayBuffer };

/** Frees a buffer now. Left to the collector, read buffers pile up to the size of the file. */
const release = (bytes?: Uint8Array<ArrayBuffer>) => bytes?.buffer.transfer?.(0);

const PIECE = 1 << 20;

/** Returns a file's pieces. Each takes the place of the last, since touching fresh memory is most of a read's cost. */
function piecesOf(blob: Blob) {
  const stream = blob.stream();
  try {
    const reader = stream.getReader({ mode: "byob" });
    const next = (last?: Uint8Array<ArrayBuffer>) =>
      reader.read(new Uint8Array(last?.buffer ?? new ArrayBuffer(Math.min(blob.size + 1, PIECE))));
    return { reader, next };
  } catch {
    // Safari's streams cannot fill a given buffer.
    const reader = stream.getReader();
    return { reader, next: () => reader.read() };
  }
}

/** Reads a file in order. The browser fetches the next piece while Go works on this one. */
export function streamOf(blob: Blob, arrived: (bytes: number) => void): Stream {
  const { reader, next } = piecesOf(blob);
  let piece: Uint8Array<ArrayBuffer> | undefined;
  let taken = 0;
  let state: "open" | "waiting" | "ended" | "failed" = "open";
  const fetchPiece = async () => {
    const reading = next(piece);
    [state, piece, taken] = ["waiting", undefined, 0];
    try {
      const { value, done } = await reading;
      [piece, state] = [value, done ? "ended" : "open"];
    } catch {
      state = "failed";
    }
    arrived(piece?.length ?? 0);
  };
  return {
    take(most) {
      if (state === "failed") throw new Error("unreadable");
      if (state === "ended") return null;
      if (piece && taken < piece.length) {
        const bytes = piece.subarray(taken, taken + most);
        taken += bytes.length;
        return bytes;
      }
      if (state === "open") fetchPiece();
      return undefined;
    },
    close() {
      release(piece);
      reader.cancel().catch(() => {});
    },
  };
}

/** Each read is a round trip to the browser's main process, and a search reads record after record. */
const BLOCK = 512 << 10;
const KEPT_BLOCKS = 8;

/** The most recently used first. */
let blocks: { blob: Blob; offset: number; bytes: Uint8Array<ArrayBuffer> }[] = [];

/** Returns part of a file. It is valid until the next call. */
export function readAt(blob: Blob, offset: number, length: number): Uint8Array {
  const end = Math.min(offset + length, blob.size);
  if (offset >= end) return new Uint8Array();
  const block = blocks.find((b) => b.blob === blob && b.offset <= offset && end <= b.offset + b.bytes.length) ?? {
    blob,
    offset,
    bytes: new Uint8Array(new FileReaderSync().readAsArrayBuffer(blob.slice(offset, offset + Math.max(length, BLOCK)))),
  };
  blocks = [block, ...blocks.filter((other) => other !== block)];
  for (const old of blocks.splice(KEPT_BLOCKS)) release(old.bytes);
  return block.bytes.subarray(offset - block.offset, end - block.offset);
}
