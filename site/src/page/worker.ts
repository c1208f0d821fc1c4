// Runs the tracker off the main thread. Go pulls the bytes that it wants from the user's files.
import { type Core, type Host, startCore } from "../bindings/core";
import { unpack } from "../bindings/packed";
import { messageOf } from "../replay/words";
import type { Reply, Request } from "./protocol";

declare const FileReaderSync: new () => { readAsArrayBuffer(blob: Blob): ArrayBuffer };

/** Each read of a file is a round trip to the browser's main process, so it reads ahead. */
const BLOCK = 4 << 20;
const FIRST_BLOCK = 256 << 10;
/** Subagents' files are read in turn with the main one. */
const CACHED_BLOCKS = 4;

interface Block {
  file: number;
  offset: number;
  bytes: Uint8Array<ArrayBuffer>;
}

const reader = new FileReaderSync();
let files: Blob[] = [];
/** The least recently used first. */
let blocks: Block[] = [];
const furthest: number[] = [];
let progress = 0;
let core: Core | undefined;

const send = (reply: Reply, ...transfer: ArrayBuffer[]) => postMessage(reply, { transfer });

function readBlock(file: number, offset: number, length: number): Block {
  const previous = blocks.findLast((block) => block.file === file);
  const onward = previous && offset > previous.offset && offset <= previous.offset + previous.bytes.length;
  const size = Math.max(length, onward ? BLOCK : FIRST_BLOCK);
  blocks = blocks.filter((block, i) => {
    const kept = block !== previous && i >= blocks.length - CACHED_BLOCKS;
    if (!kept) block.bytes.buffer.transfer?.(0); // frees it now, not at the next collection
    return kept;
  });
  const bytes = new Uint8Array(reader.readAsArrayBuffer((files[file] as Blob).slice(offset, offset + size)));
  const gained = offset + bytes.length - (furthest[file] ?? 0);
  if (gained > 0) {
    furthest[file] = offset + bytes.length;
    progress += gained;
    send({ kind: "progress", bytes: progress });
  }
  return { file, offset, bytes };
}

const host: Host = {
  read(file, offset, length) {
    const end = Math.min(offset + length, files[file]?.size ?? 0);
    if (offset >= end) return new Uint8Array();
    const block =
      blocks.find((b) => b.file === file && b.offset <= offset && end <= b.offset + b.bytes.length) ??
      readBlock(file, offset, length);
    blocks = [...blocks.filter((other) => other !== block), block];
    return block.bytes.subarray(offset - block.offset, end - block.offset);
  },
  append(file, bytes) {
    files[file] = new Blob([files[file] ?? "", bytes]);
  },
  emit: (bytes) => send({ kind: "part", bytes }, bytes.buffer),
};

async function answer(request: Request): Promise<unknown> {
  if (request.kind === "start") {
    const { wasm } = request;
    const module = typeof wasm === "string" ? await WebAssembly.compile(await unpack(wasm).arrayBuffer()) : wasm;
    core = await startCore(module, host);
    return module;
  }
  if (!core) throw new Error("the tracker could not start in this browser");
  files = request.files ?? files;
  return core.call(request.method, request.number, request.data);
}

let queue = Promise.resolve();
self.onmessage = ({ data }: MessageEvent<Request>) => {
  queue = queue
    .then(async () => send({ kind: "answer", value: await answer(data) }))
    .catch((error) => send({ kind: "error", message: messageOf(error) }));
};
