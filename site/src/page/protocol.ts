// The messages between the page and its worker.

export type Request =
  /** The program, packed the first time and compiled after that. */
  | { kind: "start"; wasm: string | WebAssembly.Module }
  | { kind: "call"; method: string; number: number; data: string; files?: Blob[] }
  /** Puts longer files in the place of some, by their numbers. It has no answer. */
  | { kind: "lengthen"; files: Map<number, Blob> }
  /** Copies some of the files. A browser stops reading one that has changed, and a running agent's does. */
  | { kind: "keep"; files: number[] };

/** Requests are answered in order, each by one "answer" or "error" after any number of the others. */
export type Reply =
  | { kind: "answer"; value: unknown }
  | { kind: "error"; message: string }
  | { kind: "part"; bytes: Uint8Array<ArrayBuffer> }
  | { kind: "progress"; done: number; total?: number }
  /** The browser would not read one of the call's files. */
  | { kind: "refused"; file: number }
  /** It answers "keep", whenever that is done. */
  | { kind: "kept"; copies: Blob[] };
