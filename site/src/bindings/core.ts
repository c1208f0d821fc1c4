// Starts the Go program and calls it. The page's worker and the module both use this.
import loadRuntime from "go:runtime";

/** A file that Go reads from start to end. */
export interface Stream {
  /** Returns the next bytes, null at the end, or undefined if Go must wait to be woken. */
  take(most: number): Uint8Array | null | undefined;
  close(): void;
}

/** What the page lends to Go; see Host in tracker/internal/bridge. */
export interface Host {
  open(file: number): Stream;
  read(file: number, offset: number, length: number): Uint8Array;
  append(file: number, bytes: Uint8Array<ArrayBuffer>): void;
  emit(bytes: Uint8Array<ArrayBuffer>): void;
  progress(done: number, total: number): void;
}

export interface Core {
  /** Returns the method's JSON answer, parsed, or throws its error. */
  call<T>(method: string, number: number, data?: Uint8Array | string): T;
  /** The same for a method that reads a Stream. One runs at a time. */
  begin(method: string, number: number, data: string): Promise<unknown>;
  wake(): void;
  /** False after a fault that Go cannot recover from, such as running out of memory. */
  readonly alive: boolean;
  /** In bytes. WebAssembly's memory never shrinks. */
  readonly memory: number;
}

/** Bytes of JSON, an error, or nothing if the program has died. */
type Answer = Uint8Array | string | undefined;

/** What wasm/main.go adds to the host, and what it calls to end a `begin`. */
interface Ends {
  call(method: string, number: number, data: Uint8Array): Answer;
  begin(method: string, number: number, data: Uint8Array): undefined;
  wake(): undefined;
  finish?(answer: Answer): void;
}

const encoder = new TextEncoder();
const decoder = new TextDecoder();

export async function startCore(module: WebAssembly.Module, lent?: Host): Promise<Core> {
  const host = { ...lent } as Ends;
  // Go sees this object as its global scope, so the real one is left as it was. Date gives it the time zone.
  const scope = { host, Object, Array, Date, Error, Uint8Array, TextEncoder, TextDecoder, crypto, performance };
  const go = new (loadRuntime(scope))();
  const instance = await WebAssembly.instantiate(module, go.importObject);

  let death: Error | undefined;
  const die = (cause?: unknown) => {
    death ??= new Error(`the tracker stopped: ${cause ?? "it ran out of memory, or hit a fault of its own"}`, {
      cause,
    });
    host.finish?.(undefined);
    return death;
  };
  go.run(instance).then(die, die);
  const enter = (run: () => Answer): Answer => {
    try {
      return death ? undefined : run();
    } catch (error) {
      die(error);
      return undefined;
    }
  };
  const parse = (answer: Answer) => {
    if (typeof answer === "string") throw new Error(answer);
    if (!answer) throw die();
    return JSON.parse(decoder.decode(answer));
  };

  return {
    call: (method, number, data = "") =>
      parse(enter(() => host.call(method, number, typeof data === "string" ? encoder.encode(data) : data))),
    begin: (method, number, data) =>
      new Promise<Answer>((resolve, reject) => {
        host.finish = resolve;
        if (death) reject(death);
        enter(() => host.begin(method, number, encoder.encode(data)));
      }).then(parse),
    wake: () => void enter(host.wake),
    get alive() {
      return !death;
    },
    get memory() {
      return (instance.exports.mem as WebAssembly.Memory).buffer.byteLength;
    },
  };
}
