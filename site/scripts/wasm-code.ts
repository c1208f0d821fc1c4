// Reads and writes the instructions of a WebAssembly module's functions.

export const [BLOCK, LOOP, IF, END, BR, BR_IF, BR_TABLE] = [0x02, 0x03, 0x04, 0x0b, 0x0c, 0x0d, 0x0e];
export const [LOCAL_GET, LOCAL_SET, I64_STORE, I32_CONST, I32_SUB] = [0x20, 0x21, 0x37, 0x41, 0x6b];
/** The type of a block that has no result. */
export const EMPTY = 0x40;
const CODE_SECTION = 10;

class Cursor {
  at = 0;
  constructor(readonly bytes: Uint8Array) {}

  get ended(): boolean {
    return this.at >= this.bytes.length;
  }

  take(length: number): Uint8Array {
    this.at += length;
    return this.bytes.subarray(this.at - length, this.at);
  }

  byte(): number {
    return this.bytes[this.at++] ?? 0;
  }

  /** Reads LEB128. Of a signed number, only one that is not negative comes out right. */
  number(): number {
    let value = 0;
    for (let scale = 1, byte = 0x80; byte & 0x80; scale *= 0x80) {
      byte = this.byte();
      value += (byte & 0x7f) * scale;
    }
    return value;
  }

  numbers(count: number): number[] {
    const values = [];
    while (values.length < count) values.push(this.number());
    return values;
  }
}

export const unsigned = (n: number): number[] => (n < 0x80 ? [n] : [(n & 0x7f) | 0x80, ...unsigned(n >>> 7)]);

/** Writes a number that is not negative, where a signed one is expected. */
export const signed = (n: number): number[] => (n < 0x40 ? [n] : [(n & 0x7f) | 0x80, ...signed(n >>> 7)]);

const sized = (bytes: Uint8Array) => Buffer.concat([Buffer.from(unsigned(bytes.length)), bytes]);

const within = (op: number, first: number, last: number) => op >= first && op <= last;

/** Reads what follows an opcode. It knows the instructions that Go 1.26 emits, and returns nothing for any other. */
function operands(op: number, code: Cursor): number[] | undefined {
  if (within(op, 0x20, 0x24) || within(op, 0x3f, 0x42)) return code.numbers(1); // variables, memory size, integers
  if (within(op, BLOCK, IF) || within(op, BR, BR_IF) || op === 0x10) return code.numbers(1); // blocks, branches, call
  if (within(op, 0x45, 0xc4) || [0x00, 0x01, 0x05, END, 0x0f, 0x1a, 0x1b].includes(op)) return [];
  if (within(op, 0x28, 0x3e) || op === 0x11) return code.numbers(2); // loads, stores, indirect call
  if (within(op, 0x43, 0x44)) return [...code.take(op === 0x43 ? 4 : 8)]; // floats
  if (op === BR_TABLE) return code.numbers(code.number() + 1);
  if (op !== 0xfc) return undefined;
  const count = [0, 0, 0, 0, 0, 0, 0, 0, 2, 1, 2, 1][code.number()]; // conversions, bulk memory
  return count === undefined ? undefined : code.numbers(count);
}

export interface Instruction {
  op: number;
  values: number[];
  /** Where it stands in its function. */
  start: number;
  end: number;
}

/** Returns a function's new code, or nothing to leave it as it is. */
type Rewrite = (code: Instruction[], body: Uint8Array) => number[] | undefined;

function rewriteFunction(body: Uint8Array, rewrite: Rewrite): Uint8Array {
  const cursor = new Cursor(body);
  cursor.numbers(2 * cursor.number());
  const locals = body.subarray(0, cursor.at);
  const code: Instruction[] = [];
  while (!cursor.ended) {
    const start = cursor.at;
    const op = cursor.byte();
    const values = operands(op, cursor);
    if (!values) return body;
    code.push({ op, values, start, end: cursor.at });
  }
  const rewritten = rewrite(code, body);
  return rewritten ? Buffer.concat([locals, Buffer.from(rewritten)]) : body;
}

function rewriteCode(section: Uint8Array, rewrite: Rewrite): Uint8Array {
  const cursor = new Cursor(section);
  const count = cursor.number();
  const bodies = Array.from({ length: count }, () => sized(rewriteFunction(cursor.take(cursor.number()), rewrite)));
  return Buffer.concat([Buffer.from(unsigned(count)), ...bodies]);
}

export function rewriteFunctions(wasm: Uint8Array, rewrite: Rewrite): Buffer<ArrayBuffer> {
  const module = new Cursor(wasm);
  const pieces = [module.take(8)];
  while (!module.ended) {
    const id = module.byte();
    const section = module.take(module.number());
    pieces.push(Buffer.from([id]), sized(id === CODE_SECTION ? rewriteCode(section, rewrite) : section));
  }
  return Buffer.concat(pieces);
}
