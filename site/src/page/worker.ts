// Runs the tracker off the main thread. Go pulls the bytes that it wants from the user's files.
import { decompress } from "fzstd";
import { type Core, type Host, startCore } from "../bindings/core";
import { bytesOf } from "../bindings/packed";
import type { OpenRequest } from "../generated/calls";
import { messageOf } from "../replay/words";
import type { Reply, Request } from "./protocol";
import { gather, readAt, streamOf } from "./reading";

const PROGRESS_MS = 150;
/** The calls that go through a folder, a few files at a time. */
const OF_FOLDERS = ["look", "row"];

let files: Blob[] = [];
let core: Core | undefined;
/** How far each file has been read. One in a folder is read twice, the first time only its start. */
let furthest: number[] = [];
/** Once Go counts a call's progress itself, the bytes that it reads say nothing. */
let counted = false;
let reported = 0;

const send = (reply: Reply, ...transfer: ArrayBuffer[]) => postMessage(reply, { transfer });

function report(done: () => number, total?: number): void {
  if (performance.now() - reported < PROGRESS_MS) return;
  reported = performance.now();
  send({ kind: "progress", done: done(), total });
}

function progress(file: number, position: number): void {
  furthest[file] = Math.max(furthest[file] ?? 0, position);
  if (!counted) report(() => furthest.reduce((sum, bytes) => sum + bytes, 0));
}

async function keep(indexes: number[]): Promise<void> {
  const copies = [];
  for (const index of indexes) {
    const file = files[index] as Blob;
    const copy = await new Response(file.stream()).blob().catch(() => file);
    files[index] = copy;
    copies.push(copy);
  }
  send({ kind: "kept", copies });
}

const host: Host = {
  open(file) {
    let position = 0;
    const arrived = (bytes: number) => {
      position += bytes;
      progress(file, position);
      core?.wake();
    };
    return streamOf(files[file] as Blob, arrived, () => send({ kind: "refused", file }));
  },
  read(file, offset, length) {
    try {
      return readAt(files[file] ?? new Blob(), offset, length);
    } catch (error) {
      send({ kind: "refused", file });
      throw error;
    }
  },
  append(file, bytes) {
    files[file] = new Blob([files[file] ?? "", bytes]);
  },
  emit: (bytes) => send({ kind: "part", bytes }, bytes.buffer),
  progress(done, total) {
    counted = true;
    report(() => done, total);
  },
};

const compile = (zstd: string) => WebAssembly.compile(decompress(bytesOf(zstd)) as Uint8Array<ArrayBuffer>);

async function answer(request: Exclude<Request, { kind: "keep" | "lengthen" }>): Promise<unknown> {
  if (request.kind === "start") {
    const { wasm } = request;
    const module = typeof wasm === "string" ? await compile(wasm) : wasm;
    core = await startCore(module, host);
    return module;
  }
  if (!core) throw new Error("the tracker could not start in this browser");
  if (!request.files) return core.begin(request.method, request.number, request.data);
  [files, furthest, counted] = [request.files, [], false];
  gather(OF_FOLDERS.includes(request.method) ? files : []);
  const opening: OpenRequest = JSON.parse(request.data);
  for (const [i, file] of opening.files.entries()) {
    Object.assign(file, { size: files[i]?.size, modified: file.modified ?? (files[i] as File).lastModified });
  }
  return core.begin(request.method, request.number, JSON.stringify(opening));
}

let queue = Promise.resolve();
self.onmessage = ({ data }: MessageEvent<Request>) => {
  if (data.kind === "keep") return void keep(data.files);
  if (data.kind === "lengthen") {
    for (const [file, blob] of data.files) files[file] = blob;
    return;
  }
  queue = queue
    .then(async () => send({ kind: "answer", value: await answer(data) }))
    .catch((error) => send({ kind: "error", message: messageOf(error) }));
};
