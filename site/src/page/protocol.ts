// The messages between the page and its worker.

export type Request =
  /** The program, packed the first time and compiled after that. */
  | { kind: "start"; wasm: string | WebAssembly.Module }
  | { kind: "call"; method: string; number: number; data: string; files?: Blob[] };

/** Requests are answered in order, each by one "answer" or "error" after any number of the others. */
export type Reply =
  | { kind: "answer"; value: unknown }
  | { kind: "error"; message: string }
  | { kind: "part"; bytes: Uint8Array<ArrayBuffer> }
  | { kind: "progress"; bytes: number };
