import type { Body, Job, Replay, Task } from "../generated/replay";

/** Follows one run. */
export interface Tracker {
  /**
   * Takes one SDK message, and says whether the list changed.
   * A message that cannot be read is skipped, with a notice in `replay()`.
   */
  push(message: unknown): boolean;
  /** Takes the next text or bytes of a transcript, cut anywhere, and says whether the list changed. */
  write(chunk: string | ArrayBuffer | ArrayBufferView): boolean;
  /** Returns every task so far, removed ones included, as `taskreplay tasks --json` prints them. */
  tasks(): Task[];
  /** Returns every background job so far. */
  jobs(): Job[];
  /** Returns the run so far, with its findings and notices. It has no step bodies, and is not redacted. */
  replay(): Replay;
  /** Returns the full content of a step, counting from 1. The tracker must have been made with `bodies`. */
  body(step: number): Body;
  /**
   * Says that no more input will come, and returns the run with what it left open.
   * Later input is ignored, and the other methods work until `close()`.
   */
  end(): Replay;
  /** Frees the tracker's memory. After this, the other methods throw. */
  close(): void;
}

export interface TrackerOptions {
  /** The path, URL or content of taskreplay.wasm, if it is not beside the module. */
  wasm?: string | { href: string } | ArrayBuffer | ArrayBufferView;
  /** Keeps all the input in memory, so that `body()` works. */
  bodies?: boolean;
}
