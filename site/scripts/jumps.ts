// Makes the forward jumps in Go's WebAssembly direct. docs/architecture.md says why.
//
// Go writes a function as a loop around a table of its basic blocks, and writes every jump as
// "put the block's number in local 0, and go round the loop". Where the block lies ahead, a plain
// branch reaches the same place. Only the table reads that number, and all other bytes stay as they are.

const [BLOCK, LOOP, IF, END, BR, BR_TABLE] = [0x02, 0x03, 0x04, 0x0b, 0x0c, 0x0e];
const [LOCAL_GET, LOCAL_SET, I32_CONST] = [0x20, 0x21, 0x41];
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

const leb = (n: number): number[] => (n < 0x80 ? [n] : [(n & 0x7f) | 0x80, ...leb(n >>> 7)]);

const sized = (bytes: Uint8Array) => Buffer.concat([Buffer.from(leb(bytes.length)), bytes]);

const within = (op: number, first: number, last: number) => op >= first && op <= last;

/** Reads what follows an opcode. It knows the instructions that Go 1.26 emits, and returns nothing for any other. */
function operands(op: number, code: Cursor): number[] | undefined {
  if (within(op, 0x20, 0x24) || within(op, 0x3f, 0x42)) return code.numbers(1); // variables, memory size, integers
  if (within(op, BLOCK, IF) || within(op, BR, 0x0d) || op === 0x10) return code.numbers(1); // blocks, branches, call
  if (within(op, 0x45, 0xc4) || [0x00, 0x01, 0x05, END, 0x0f, 0x1a, 0x1b].includes(op)) return [];
  if (within(op, 0x28, 0x3e) || op === 0x11) return code.numbers(2); // loads, stores, indirect call
  if (within(op, 0x43, 0x44)) return [...code.take(op === 0x43 ? 4 : 8)]; // floats
  if (op === BR_TABLE) return code.numbers(code.number() + 1);
  if (op !== 0xfc) return undefined;
  const count = [0, 0, 0, 0, 0, 0, 0, 0, 2, 1, 2, 1][code.number()]; // conversions, bulk memory
  return count === undefined ? undefined : code.numbers(count);
}

interface Instruction {
  op: number;
  at: number;
  values: number[];
}

const is = (instruction: Instruction | undefined, op: number, value: number) =>
  instruction?.op === op && instruction.values[0] === value;

function rewriteFunction(body: Uint8Array): Uint8Array {
  const code = new Cursor(body);
  code.numbers(2 * code.number()); // the locals
  const pieces: Uint8Array[] = [];
  let copied = 0;
  const open: Instruction[] = [];
  const label = (depth = 0) => open[open.length - 1 - depth];
  let dispatch: { loop?: Instruction; targets: (Instruction | undefined)[] } | undefined;
  let [before, last]: (Instruction | undefined)[] = [];
  while (!code.ended) {
    const at = code.at;
    const op = code.byte();
    const values = operands(op, code);
    if (!values) return body;
    const now = { op, at, values };
    if (op === BLOCK || op === LOOP || op === IF) open.push(now);
    else if (op === END) open.pop();
    else if (op === BR_TABLE && !dispatch && is(last, LOCAL_GET, 0)) {
      dispatch = { loop: open.find((opened) => opened.op === LOOP), targets: values.map(label) };
    } else if (op === BR && dispatch?.loop && label(values[0]) === dispatch.loop) {
      const target = before?.op === I32_CONST && is(last, LOCAL_SET, 0) && dispatch.targets[before.values[0] ?? -1];
      const index = target ? open.lastIndexOf(target) : -1;
      if (before && index >= 0) {
        pieces.push(body.subarray(copied, before.at), Buffer.from([BR, ...leb(open.length - 1 - index)]));
        copied = code.at;
      }
    }
    [before, last] = [last, now];
  }
  return Buffer.concat([...pieces, body.subarray(copied)]);
}

function rewriteCode(section: Uint8Array): Uint8Array {
  const code = new Cursor(section);
  const count = code.number();
  const bodies = Array.from({ length: count }, () => sized(rewriteFunction(code.take(code.number()))));
  return Buffer.concat([Buffer.from(leb(count)), ...bodies]);
}

export function directJumps(wasm: Uint8Array): Buffer<ArrayBuffer> {
  const module = new Cursor(wasm);
  const pieces = [module.take(8)];
  while (!module.ended) {
    const id = module.byte();
    const section = module.take(module.number());
    pieces.push(Buffer.from([id]), sized(id === CODE_SECTION ? rewriteCode(section) : section));
  }
  return Buffer.concat(pieces);
}
