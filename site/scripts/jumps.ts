// Turns the jumps in Go's WebAssembly into plain branches and loops. docs/architecture.md says why.
//
// Go writes a function as numbered segments inside one loop, which begins with a table of them. A jump
// puts its target's *pc* in local 0 and goes round the loop. A goroutine that was paused in a call
// resumes through the same table, so the table has to stay for that.
import {
  BLOCK,
  BR,
  BR_IF,
  BR_TABLE,
  EMPTY,
  END,
  I32_CONST,
  I32_SUB,
  I64_STORE,
  IF,
  type Instruction,
  LOCAL_GET,
  LOCAL_SET,
  LOOP,
  rewriteFunctions,
  signed,
  unsigned,
} from "./wasm-code";

/** An instruction within `depth` blocks of its segment's own. It can jump to a segment, or leave the function to pause. */
interface Piece {
  instruction: Instruction;
  depth: number;
  target?: number;
  pauses?: boolean;
}

interface GoFunction {
  /** What stands around the loop. */
  before: Instruction[];
  after: Instruction[];
  /** The segment of each pc. */
  table: number[];
  segments: Piece[][];
}

const is = (instruction: Instruction | undefined, op: number, value: number) =>
  instruction?.op === op && instruction.values[0] === value;

/** Returns nothing for a function of another shape. */
function split(code: Instruction[]): GoFunction | undefined {
  const tableAt = code.findIndex(({ op }) => op === BR_TABLE);
  const table = code[tableAt]?.values ?? [];
  const count = (table.at(-1) ?? 0) + 1;
  if (!is(code[tableAt - 1], LOCAL_GET, 0) || code[tableAt + 1]?.op !== END) return undefined;
  // One that has calls and no jumps has no loop.
  const loops = code[tableAt - count - 2]?.op === LOOP ? 1 : 0;
  const before = code.slice(0, tableAt - count - 1 - loops);
  let segment: Piece[] = [];
  const segments = [segment];
  let depth = 0;
  for (let at = tableAt + 2; at < code.length; at++) {
    const instruction = code[at] as Instruction;
    const { op, values } = instruction;
    const piece: Piece = { instruction, depth };
    if (op === END && depth === 0) {
      if (segments.length === count) return { before, after: code.slice(at + loops), table, segments };
      segment = [];
      segments.push(segment);
      continue;
    }
    if (op === BLOCK || op === LOOP || op === IF) depth++;
    else if (op === END) depth--;
    else if (op === BR_TABLE) return undefined;
    else if ((op === BR || op === BR_IF) && (values[0] ?? 0) >= depth) {
      const toLoop = depth + count - segments.length;
      const [pc, set] = [code[at - 2], code[at - 1]];
      if (is(instruction, BR_IF, toLoop + loops)) piece.pauses = true;
      else if (loops && is(instruction, BR, toLoop) && pc?.op === I32_CONST && is(set, LOCAL_SET, 0)) {
        piece.target = table[pc.values[0] ?? 0];
        segment.length -= 2;
      } else return undefined;
    }
    segment.push(piece);
  }
  return undefined;
}

/** The segments from first to last, which are the whole function or a loop in it. */
interface Region {
  first: number;
  last: number;
  /** Its segments and inner loops, each by its first segment. */
  parts: Map<number, Region | undefined>;
  /** The segments that are entered from outside it, other than at its start. It needs a table for these. */
  entrances: Set<number>;
}

const holds = (region: Region, segment: number) => region.first <= segment && segment <= region.last;

/** A loop runs from the target of a jump back to the last such jump, or to the end of a loop that begins in it. */
function regionsOf(segments: Piece[][]): Region {
  const ends = new Map<number, number>();
  for (const [at, segment] of segments.entries()) {
    for (const { target } of segment) if (target !== undefined && target <= at) ends.set(target, at);
  }
  const region = (first: number, last: number, isLoop: boolean): Region => {
    const parts: Region["parts"] = new Map();
    for (let at = first; at <= last; at++) {
      const end = isLoop && at === first ? undefined : ends.get(at);
      const inner = end === undefined ? undefined : region(at, end, true);
      parts.set(at, inner);
      at = inner?.last ?? at;
      last = Math.max(last, at);
    }
    return { first, last, parts, entrances: new Set() };
  };
  return region(0, segments.length - 1, false);
}

/** Returns for each segment the regions that hold it, the outermost first. */
function nestingOf(region: Region, outer: Region[] = []): Region[][] {
  const nesting = [...outer, region];
  return [...region.parts.values()].flatMap((loop) => (loop ? nestingOf(loop, nesting) : [nesting]));
}

/**
 * Returns where a goroutine can resume: after any call and, when it recovers from a panic, at the call that runs
 * its deferred functions. That one has no arguments, so all that it stores is its return address.
 */
function resumptions(segments: Piece[][]): number[] {
  return segments.flatMap((segment, at) => {
    if (!segment.at(-1)?.pauses) return [];
    const stores = segment.filter(({ instruction }) => instruction.op === I64_STORE).length;
    return stores > 1 ? [at + 1] : [at, at + 1];
  });
}

function structured(code: Instruction[], body: Uint8Array): number[] | undefined {
  const parsed = split(code);
  if (!parsed) return undefined;
  const { before, after, table, segments } = parsed;
  const whole = regionsOf(segments);
  const nesting = nestingOf(whole);

  // A way into the middle of a loop leads to its start, and on through its table.
  const labelled = new Set<number>();
  const entered = (from: number, to: number) => (nesting[to] ?? []).filter((region) => !holds(region, from));
  const connect = (from: number, to: number) => {
    labelled.add(to);
    for (const region of entered(from, to)) {
      if (region !== whole) labelled.add(region.first);
      if (to !== region.first) region.entrances.add(to);
    }
  };
  for (const at of resumptions(segments)) connect(-1, at);
  for (const [at, segment] of segments.entries()) {
    for (const { target } of segment) if (target !== undefined && target > at) connect(at, target);
  }

  const out: number[] = [];
  /** The labels that are open: a block by the segment that follows it, and a loop as itself. */
  const open: (number | Region | "table")[] = [];
  const copy = ({ start, end }: Instruction) => {
    for (let at = start; at < end; at++) out.push(body[at] ?? 0);
  };
  const begin = (op: number, label: (typeof open)[number]) => {
    out.push(op, EMPTY);
    open.push(label);
  };
  const end = () => {
    out.push(END);
    open.pop();
  };
  const labelOf = (label: (typeof open)[number], depth = 0) =>
    unsigned(open.length - 1 - open.lastIndexOf(label) + depth);
  const aim = (loop: Region | undefined, pc: number) => {
    if (loop?.entrances.size) out.push(I32_CONST, ...signed(pc), LOCAL_SET, 0);
  };

  function writeTable({ first, entrances, parts }: Region): void {
    const [lowest, highest] = [table.indexOf(first), table.findLastIndex((to) => entrances.has(to))];
    const starts = [...parts.keys()];
    begin(BLOCK, "table");
    out.push(LOCAL_GET, 0, ...(lowest ? [I32_CONST, ...signed(lowest), I32_SUB] : []));
    out.push(BR_TABLE, ...unsigned(highest - lowest + 1));
    for (const to of table.slice(lowest, highest + 1)) {
      out.push(...labelOf(entrances.has(to) ? (starts.findLast((start) => start <= to) ?? 0) : "table"));
    }
    out.push(...labelOf("table"));
    end();
  }

  function writeSegment(at: number): void {
    for (const { instruction, depth, target, pauses } of segments[at] ?? []) {
      // The calls under a condition grow the stack or panic, and never come back.
      if (pauses) out.push(depth ? BR : BR_IF, ...unsigned(open.length + depth));
      else if (target === undefined) copy(instruction);
      else {
        const loop = target <= at ? nesting[target]?.at(-1) : entered(at, target)[0];
        aim(loop, table.indexOf(target));
        out.push(BR, ...labelOf(loop && target <= at ? loop : (loop?.first ?? target), depth));
      }
    }
  }

  function writeRegion(region: Region): void {
    const hasBlock = (at: number) => labelled.has(at) && (region === whole || at > region.first);
    for (const at of [...region.parts.keys()].filter(hasBlock).reverse()) begin(BLOCK, at);
    if (region.entrances.size) writeTable(region);
    for (const [at, loop] of region.parts) {
      aim(loop, table.indexOf(at));
      if (hasBlock(at)) end();
      if (loop) {
        begin(LOOP, loop);
        writeRegion(loop);
        end();
      } else writeSegment(at);
    }
  }

  before.forEach(copy);
  writeRegion(whole);
  after.forEach(copy);
  return out;
}

export const directJumps = (wasm: Uint8Array): Buffer<ArrayBuffer> => rewriteFunctions(wasm, structured);
