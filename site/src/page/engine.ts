// The page's side of a worker. Each run gets its own, so that ending the worker cancels a load and frees its memory.
import { block } from "../bindings/packed";
import type {
  Comparison,
  DiffScope,
  ExportOptions,
  ExportReport,
  Found,
  Match,
  Opening,
  OpenRequest,
  SourceRecord,
} from "../generated/calls";
import type { Body, FileDiff, History, Replay, SummaryLine } from "../generated/replay";
import { prepare } from "../replay/run";
import type { Source } from "../session/source";
import { modifiedAt, named, type Picked } from "./files";
import type { Reply, Request } from "./protocol";

export interface Export extends ExportReport {
  content: Blob;
}

interface Listeners {
  part?(bytes: Uint8Array<ArrayBuffer>): void;
  /** In bytes of the files, unless it has a total. */
  progress?(done: number, total?: number): void;
}

type How = Omit<OpenRequest, "files">;

interface Pending extends Listeners {
  resolve(value: unknown): void;
  reject(error: Error): void;
}

let script: string | undefined;
let compiled: WebAssembly.Module | undefined;

export class Engine implements Source {
  private readonly worker: Worker;
  private readonly pending: Pending[] = [];
  private ended?: Error;
  private kept?: (copies: Blob[]) => void;

  constructor() {
    script ??= URL.createObjectURL(new Blob([block("worker")], { type: "text/javascript" }));
    this.worker = new Worker(script);
    this.worker.onmessage = ({ data }: MessageEvent<Reply>) => this.receive(data);
    this.worker.onerror = (event) => {
      event.preventDefault();
      this.end(`the tracker stopped: ${event.message ?? "its worker could not start"}`);
    };
    this.ask<WebAssembly.Module>({ kind: "start", wasm: compiled ?? block("wasm") }).then(
      (module) => {
        compiled = module;
      },
      (error: Error) => this.end(`the tracker could not start in this browser: ${error.message}`),
    );
  }

  private receive(reply: Reply): void {
    if (reply.kind === "part") this.pending[0]?.part?.(reply.bytes);
    else if (reply.kind === "progress") this.pending[0]?.progress?.(reply.done, reply.total);
    else if (reply.kind === "kept") this.kept?.(reply.copies);
    else if (reply.kind === "answer") this.pending.shift()?.resolve(reply.value);
    else this.pending.shift()?.reject(new Error(reply.message));
  }

  private ask<T>(request: Request, listeners?: Listeners): Promise<T> {
    return new Promise((resolve, reject) => {
      if (this.ended) return reject(this.ended);
      this.pending.push({ ...listeners, resolve: resolve as Pending["resolve"], reject });
      this.worker.postMessage(request);
    });
  }

  private call<T>(method: string, number: number, data?: object, listeners?: Listeners, files?: Blob[]): Promise<T> {
    return this.ask({ kind: "call", method, number, data: JSON.stringify(data ?? null), files }, listeners);
  }

  end(why = "the replay was closed"): void {
    this.worker.terminate();
    this.ended ??= new Error(why);
    for (const { reject } of this.pending.splice(0)) reject(this.ended);
  }

  private read<T>(method: string, files: Picked[], how: How, listeners: Listeners = {}, number = 0): Promise<T> {
    // Asking a file for its size can wait for the disk, so the worker does that.
    const list = files.map(({ name, inFolder, shown, modified }) => ({ name, inFolder, shown, modified }));
    const blobs = files.map((file) => file.blob);
    return this.call(method, number, { files: list, ...how }, listeners, blobs);
  }

  /** Groups files by their names alone, and leaves out those that cannot be part of a run. */
  clusters(files: Picked[]): Promise<number[][]> {
    const names = files.map((file) => file.name);
    return this.call("clusters", 0, names);
  }

  find(files: Picked[]): Promise<Found[]> {
    return this.read("find", files, {});
  }

  compare(first: Picked[], second: Picked[]): Promise<Comparison> {
    return this.read("compare", [...first, ...second].map(named), {}, {}, first.length);
  }

  /** Replaces the blobs of some of the files that were opened with copies that cannot change. */
  async keep(files: Picked[], indexes: number[]): Promise<void> {
    const copies = await new Promise<Blob[]>((resolve) => {
      this.kept = resolve;
      this.worker.postMessage({ kind: "keep", files: indexes } satisfies Request);
    });
    for (const [i, index] of indexes.entries())
      Object.assign(files[index] ?? {}, { blob: copies[i], modified: modifiedAt(files[index] as Picked) });
  }

  /** Reads a run for exports. */
  load(files: Picked[], progress: (bytes: number) => void): Promise<void> {
    return this.read("load", files, { merge: true }, { progress });
  }

  /** Returns the Replay, unless the files hold several runs. */
  async open(files: Picked[], how: How, progress: (bytes: number) => void): Promise<Opening & { replay?: Replay }> {
    // The first part is the Replay without its long arrays. Each later one adds to one of them.
    let replay: Record<string, unknown[]> | undefined;
    const part = (bytes: Uint8Array) => {
      const parsed: Record<string, unknown[]> = JSON.parse(new TextDecoder().decode(bytes));
      for (const [name, items] of replay ? Object.entries(parsed) : []) {
        if (replay && Array.isArray(items) && !replay[name]?.push(...items)) replay[name] = items;
      }
      replay ??= parsed;
      prepare((parsed.tasks ?? []) as History[]);
    };
    const opening = await this.read<Opening>("open", files, how, { part, progress });
    return { ...opening, replay: replay as Replay | undefined };
  }

  body(step: number): Promise<Body> {
    return this.call("body", step);
  }

  async records(step: number): Promise<SourceRecord[]> {
    return (await this.call<SourceRecord[] | null>("records", step)) ?? [];
  }

  search(query: string, first: number, last: number): Promise<Match[]> {
    return this.call("search", 0, { query, first, last });
  }

  async diff(scope: DiffScope): Promise<FileDiff[] | undefined> {
    return (await this.call<FileDiff[] | null>("diff", 0, scope)) ?? undefined;
  }

  patch(scope: DiffScope): Promise<string> {
    return this.call("patch", 0, scope);
  }

  measure(): Promise<SummaryLine[]> {
    return this.call("measure", 0);
  }

  async export(options: ExportOptions, progress: Listeners["progress"]): Promise<Export> {
    const parts: BlobPart[] = [];
    const report = await this.call<ExportReport>("export", 0, options, {
      part: (bytes) => parts.push(bytes),
      progress,
    });
    return { ...report, content: new Blob(parts) };
  }
}
