// Starts the Go program and calls it. The page's worker and the module both use this.
import loadRuntime from "go:runtime";

/** What the page lends to Go; see Host in tracker/internal/bridge. */
export interface Host {
  read(file: number, offset: number, length: number): Uint8Array;
  append(file: number, bytes: Uint8Array<ArrayBuffer>): void;
  emit(bytes: Uint8Array<ArrayBuffer>): void;
}

export interface Core {
  /** Returns the method's JSON answer, parsed, or throws its error. */
  call<T>(method: string, number?: number, data?: Uint8Array | string): T;
  /** False after a fault that Go cannot recover from, such as running out of memory. */
  readonly alive: boolean;
  /** In bytes. WebAssembly's memory never shrinks. */
  readonly memory: number;
}

type Call = (method: string, number: number, data: Uint8Array) => Uint8Array | string | undefined;

const encoder = new TextEncoder();
const decoder = new TextDecoder();

export async function startCore(module: WebAssembly.Module, lent?: Host): Promise<Core> {
  const host: Partial<Host> & { call?: Call } = { ...lent };
  // Go sees this object as its global scope, so the real one is left as it was.
  const scope = { host, Object, Array, Error, Uint8Array, TextEncoder, TextDecoder, crypto, performance };
  const go = new (loadRuntime(scope))();
  const instance = await WebAssembly.instantiate(module, go.importObject);
  let alive = true;
  const die = () => {
    alive = false;
  };
  go.run(instance).then(die, die);

  return {
    call(method, number = 0, data = "") {
      let answer: ReturnType<Call>;
      let cause: unknown;
      try {
        if (alive) answer = host.call?.(method, number, typeof data === "string" ? encoder.encode(data) : data);
      } catch (error) {
        cause = error;
      }
      if (typeof answer === "string") throw new Error(answer);
      if (answer) return JSON.parse(decoder.decode(answer));
      die();
      throw new Error(`the tracker stopped: ${cause ?? "it ran out of memory, or hit a fault of its own"}`, { cause });
    },
    get alive() {
      return alive;
    },
    get memory() {
      return (instance.exports.mem as WebAssembly.Memory).buffer.byteLength;
    },
  };
}
