// dist/taskreplay.mjs. scripts/module.ts declares its one export.
import { type Core, startCore } from "../bindings/core";
import type { Tracker, TrackerOptions } from "./api";

/** Above this, a program whose last tracker closes is dropped, since its memory cannot shrink. */
const KEPT_MEMORY = 64 << 20;

const FIRST_RESERVE = 32 << 20;

/** Trackers share one running program, which makes each cost kilobytes, not megabytes. */
interface Program {
  core: Core;
  trackers: number;
  /** The size of its memory when room was last reserved. */
  reserved: number;
}

let compiled: WebAssembly.Module | undefined;
let program: Program | undefined;
let starting: Promise<void> | undefined;
let handles = 0;

async function compile(given: NonNullable<TrackerOptions["wasm"]>): Promise<WebAssembly.Module> {
  const wasm = typeof given !== "string" && "href" in given ? given.href : given;
  if (typeof wasm !== "string") return WebAssembly.compile(wasm as BufferSource);
  if (globalThis.process?.versions?.node && !/^(https?|data|blob):/.test(wasm)) {
    const name = "node:fs/promises"; // in a variable, so that bundlers for the browser leave it alone
    const fs: typeof import("node:fs/promises") = await import(/* webpackIgnore: true */ /* @vite-ignore */ name);
    return WebAssembly.compile(await fs.readFile(wasm.startsWith("file:") ? new URL(wasm) : wasm));
  }
  const response = await fetch(wasm);
  if (!response.ok) throw new Error(`${wasm} could not be fetched: status ${response.status}`);
  return WebAssembly.compile(await response.arrayBuffer());
}

async function start(options: TrackerOptions): Promise<void> {
  try {
    compiled ??= await compile(options.wasm ?? new URL("./taskreplay.wasm", import.meta.url));
    program = { core: await startCore(compiled), trackers: 0, reserved: FIRST_RESERVE };
  } finally {
    starting = undefined;
  }
}

export async function createTracker(options: TrackerOptions = {}): Promise<Tracker> {
  while (!program?.core.alive) {
    starting ??= start(options);
    await starting;
  }
  return track(program, options);
}

const bytesOf = (data: ArrayBufferView | ArrayBufferLike): Uint8Array =>
  ArrayBuffer.isView(data) ? new Uint8Array(data.buffer, data.byteOffset, data.byteLength) : new Uint8Array(data);

function serialise(message: unknown): string | Uint8Array {
  if (ArrayBuffer.isView(message) || message instanceof ArrayBuffer) return bytesOf(message);
  try {
    return (typeof message === "string" ? message : JSON.stringify(message)) ?? "";
  } catch {
    return ""; // a cycle or a BigInt, which the tracker reports as a damaged message
  }
}

function track(running: Program | undefined, { bodies }: TrackerOptions): Tracker {
  const handle = ++handles;
  const call = <T>(method: string, data?: Uint8Array | string): T => {
    if (!running) throw new Error("the tracker is closed");
    if (running.core.memory > running.reserved) {
      // Growing by half at a time keeps the cost of a push level; see reserve in tracker/internal/bridge.
      running.core.call("reserve", 0);
      running.reserved = running.core.memory;
    }
    return running.core.call<T>(method, handle, data);
  };
  call("create", bodies ? "bodies" : "");
  if (running) running.trackers++;
  // The first half of a surrogate pair waits for its second, since neither is a character alone.
  let half = "";
  return {
    push: (message) => call("push", serialise(message)),
    write(chunk) {
      if (typeof chunk === "string") {
        const text = half + chunk;
        half = /[\ud800-\udbff]/.test(text.slice(-1)) ? text.slice(-1) : "";
        return call("write", text.slice(0, text.length - half.length));
      }
      return call("write", bytesOf(chunk));
    },
    tasks: () => call("tasks"),
    jobs: () => call("jobs"),
    replay: () => call("replay"),
    body: (step) => call("step", String(step)),
    end() {
      call("end");
      return call("replay");
    },
    close() {
      if (!running?.core.alive) return;
      call("close");
      if (--running.trackers === 0 && running === program && running.core.memory > KEPT_MEMORY) program = undefined;
      running = undefined;
    },
  };
}
