// How the worker reads the user's files for Go.
import type { Stream } from "../bindings/core";

declare const FileReaderSync: new () => { readAsArrayBuffer(blob: Blob): ArrayBuffer };

/** Frees a buffer now. Left to the collector, read buffers pile up to the size of the file. */
const release = (bytes?: Uint8Array<ArrayBuffer>) => bytes?.buffer.transfer?.(0);

const readWhole = (blob: Blob) => new Uint8Array(new FileReaderSync().readAsArrayBuffer(blob));

/** The most bytes that are gathered: of one file, and of all. Other files are read piece by piece. */
const SMALL = 4 << 20;
const MOST_GATHERED = 32 << 20;

/** The contents of some files, which are parts of one buffer. */
const gathered = new Map<Blob, Uint8Array<ArrayBuffer>>();

/**
 * Reads the small ones among some files in one request, and drops those that were gathered before. A request costs
 * the browser more than a small file's bytes do, and Go would make three for each: to survey it, to read it, and to
 * read back its edits.
 */
export function gather(blobs: Blob[]): void {
  release(gathered.values().next().value);
  gathered.clear();
  let room = MOST_GATHERED;
  const small = blobs.filter(({ size }) => {
    // A file that has gone seems empty, and only a read of its own tells the difference.
    const fits = size > 0 && size <= Math.min(SMALL, room);
    if (fits) room -= size;
    return fits;
  });
  if (!small.length) return;
  try {
    let rest = readWhole(new Blob(small));
    if (rest.length !== MOST_GATHERED - room) return;
    for (const blob of small) {
      gathered.set(blob, rest.subarray(0, blob.size));
      rest = rest.subarray(blob.size);
    }
  } catch {
    // One of them has changed. Reading each by itself will tell which.
  }
}

function streamOfBytes(bytes: Uint8Array): Stream {
  let taken = 0;
  return {
    take(most) {
      if (taken >= bytes.length) return null;
      taken += most;
      return bytes.subarray(taken - most, taken);
    },
    close() {},
  };
}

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
export function streamOf(blob: Blob, arrived: (bytes: number) => void, refused: () => void): Stream {
  const whole = gathered.get(blob);
  if (whole) return streamOfBytes(whole);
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
      refused();
    }
    arrived(piece?.length ?? 0);
  };
  return {
    take(most) {
      if (state === "failed") throw new Error("it has changed or gone since it was chosen, or may not be read");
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
  const whole = gathered.get(blob);
  if (whole) return whole.subarray(offset, end);
  const block = blocks.find((b) => b.blob === blob && b.offset <= offset && end <= b.offset + b.bytes.length) ?? {
    blob,
    offset,
    bytes: readWhole(blob.slice(offset, offset + Math.max(length, BLOCK))),
  };
  blocks = [block, ...blocks.filter((other) => other !== block)];
  for (const old of blocks.splice(KEPT_BLOCKS)) release(old.bytes);
  return block.bytes.subarray(offset - block.offset, end - block.offset);
}
