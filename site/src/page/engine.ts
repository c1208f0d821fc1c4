// The page's side of a worker. Each run gets its own, so that ending the worker cancels a load and frees its memory.
import { block } from "../bindings/packed";
import type {
  Clustering,
  Compared,
  Counts,
  DiffScope,
  ExportOptions,
  ExportReport,
  Found,
  Grepped,
  Haul,
  Match,
  Opening,
  OpenRequest,
  Patch,
  Plan,
  Query,
  Reviewed,
  SourceRecord,
  TableChange,
  TableRequest,
  TableView,
} from "../generated/calls";
import type { Body, FileDiff, History, Replay } from "../generated/replay";
import { prepare } from "../replay/run";
import type { Source } from "../session/source";
import { modifiedAt, type Picked } from "./files";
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

/** Puts a Replay together. The first part is all but its long arrays, and each later one adds to one of them. */
class ReplayParts {
  replay?: Replay;

  readonly add = (bytes: Uint8Array): void => {
    const parsed = JSON.parse(new TextDecoder().decode(bytes));
    const arrays = this.replay as Record<string, unknown[]> | undefined;
    for (const [name, items] of arrays ? Object.entries(parsed) : []) {
      if (arrays && Array.isArray(items) && !arrays[name]?.push(...items)) arrays[name] = items;
    }
    this.replay ??= parsed;
    prepare((parsed.tasks ?? []) as History[]);
  };
}

let script: string | undefined;
let compiled: WebAssembly.Module | undefined;

export class Engine implements Source {
  /** The indexes of the files that the browser would not read, of those that were given last. */
  readonly refused = new Set<number>();
  private readonly worker: Worker;
  private readonly pending: Pending[] = [];
  /** The files that were given last. */
  private given: Picked[] = [];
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
    else if (reply.kind === "refused") this.refused.add(reply.file);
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
    this.refused.clear();
    this.given = [...files];
    // Asking a file for its size can wait for the disk, so the worker does that.
    const list = files.map(({ name, inFolder, shown, modified }) => ({ name, inFolder, shown, modified }));
    const blobs = files.map((file) => file.blob);
    return this.call(method, number, { files: list, ...how }, listeners, blobs);
  }

  /** Groups files by their names alone, and leaves out those that cannot be part of a run. */
  clusters(files: Picked[]): Promise<Clustering> {
    const names = files.map((file) => file.name);
    return this.call("clusters", 0, names);
  }

  /** These three are the moves of finding runs; see tracker/internal/library/find.go. */
  look(files: Picked[]): Promise<Haul> {
    return this.read("look", files, {});
  }

  regroup(haul: Haul): Promise<Plan> {
    return this.call("regroup", 0, haul);
  }

  row(files: Picked[], name?: string): Promise<Found> {
    return this.read("row", files, { name });
  }

  /** These three serve the table of runs; see tracker/internal/bridge/table.go. */
  changeTable(change: TableChange): Promise<void> {
    return this.call("changeTable", 0, change);
  }

  viewTable(request: TableRequest): Promise<TableView> {
    return this.call("viewTable", 0, request);
  }

  grep(files: Picked[], name: string | undefined, query: Query): Promise<Grepped> {
    return this.read("grep", files, { name, query });
  }

  /** Takes a number of the files for the first run, and the rest for the second. */
  compare(files: Picked[], ofFirst: number): Promise<Compared> {
    return this.read("compare", files, {}, {}, ofFirst);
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
  load(files: Picked[], progress: Listeners["progress"]): Promise<void> {
    return this.read("load", files, { merge: true }, { progress });
  }

  /** Reads a review for exports, from the files that it used. It is told how many sessions were searched for it. */
  loadReview(files: Picked[], searched: number, progress: Listeners["progress"]): Promise<void> {
    return this.read("loadReview", files, {}, { progress }, searched);
  }

  /** Returns the Replay, unless the files hold several runs, a patch or a saved review. */
  async open(files: Picked[], how: How, progress: (bytes: number) => void): Promise<Opening & { replay?: Replay }> {
    const parts = new ReplayParts();
    const opening = await this.read<Opening>("open", files, how, { part: parts.add, progress });
    return { ...opening, replay: parts.replay };
  }

  /**
   * Reads what has been appended to files that were opened. It takes each with what it has become, and returns no
   * Replay if all must be opened afresh.
   */
  async grow(longer: Map<Picked, Picked>, how: How): Promise<Opening & { replay?: Replay }> {
    const files = new Map(Array.from(longer, ([before, now]) => [this.given.indexOf(before), now.blob]));
    if (files.has(-1)) return {};
    this.given = this.given.map((file) => longer.get(file) ?? file);
    this.worker.postMessage({ kind: "lengthen", files } satisfies Request);
    const sizes = Object.fromEntries(Array.from(files, ([file, blob]) => [file, blob.size]));
    const parts = new ReplayParts();
    const opening = await this.call<Opening>("grow", 0, { sizes, ...how }, { part: parts.add });
    return { ...opening, replay: parts.replay };
  }

  /** The first file is a patch, or a saved review. */
  review(files: Picked[], progress: (done: number, total: number) => void): Promise<Reviewed> {
    return this.read("review", files, {}, { progress: (done, total) => total && progress(done, total) });
  }

  /** Returns one of the review's sessions, by its place from 0. */
  async session(place: number): Promise<{ replay: Replay; source: Source }> {
    // The worker answers in order, so no call about another session can come between the two.
    const about = async <T>(ask: () => Promise<T>) => (await Promise.all([this.call("turnTo", place), ask()]))[1];
    const parts = new ReplayParts();
    await about(() => this.call("session", 0, undefined, { part: parts.add }));
    const source: Required<Source> = {
      body: (step) => about(() => this.body(step)),
      records: (step) => about(() => this.records(step)),
      search: (query, first, last) => about(() => this.search(query, first, last)),
      diff: (scope) => about(() => this.diff(scope)),
      patch: (scope) => about(() => this.patch(scope)),
      measure: () => about(() => this.measure()),
    };
    return { replay: parts.replay as Replay, source };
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

  patch(scope: DiffScope): Promise<Patch> {
    return this.call("patch", 0, scope);
  }

  measure(): Promise<Counts> {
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
