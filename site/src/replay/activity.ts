// Which steps the Activity view lists, and in what order.
import type { Step } from "../generated/replay";
import { groupBy, lastAt, type Run, type Scope } from "./run";

export const FILTERS = {
  tasks: { title: "Task changes", test: (run: Run, n: number) => run.step(n).kind === "task" || run.changes[n] === 1 },
  edits: { title: "Edits", test: (run: Run, n: number) => run.step(n).kind === "edit" },
  commands: { title: "Commands", test: (run: Run, n: number) => run.step(n).kind === "command" },
  checks: { title: "Checks", test: (run: Run, n: number) => run.step(n).check !== undefined },
  errors: {
    title: "Errors",
    test: (run: Run, n: number) => Boolean(run.step(n).fault) || run.step(n).check?.result === "failed",
  },
};

export type Filter = keyof typeof FILTERS;

/**
 * Rows by the row that they fold under. The top level is under 0. A row is a step, or else the line of
 * some reads and searches, which is numbered half a step before the first of them and so sorts among the steps.
 */
export type Outline = Map<number, Float64Array>;

export const isReads = (row: number): boolean => !Number.isInteger(row);

/** An export with activity leaves out the words of thinking, and nothing else is to be said of it. */
const isEmpty = (run: Run, { kind }: Step): boolean =>
  !kind || (kind === "thinking" && run.replay.detail === "activity");

/** Returns the steps of a scope that pass a filter. Under a filter nothing folds, so no match is hidden. */
export function outline(run: Run, scope: Scope | undefined, filter: Filter | undefined): Outline {
  const listed = new Uint8Array(run.end + 1);
  const top: number[] = [];
  const nested: number[] = [];
  for (let n = 1; n <= run.end; n++) {
    const step = run.step(n);
    const inScope = !scope || run.belongs(scope, n);
    if (!isEmpty(run, step) && inScope && (!filter || FILTERS[filter].test(run, n))) {
      listed[n] = 1;
      (step.agent && !filter && listed[run.parent(n)] ? nested : top).push(n);
    }
  }
  const tree: Outline = new Map();
  for (const [call, steps] of groupBy(nested, (n) => run.parent(n)).set(0, top)) {
    tree.set(call, new Float64Array(filter ? steps : foldReads(run, steps, tree)));
  }
  return tree;
}

/** A read that went wrong, or that the user spoke to, keeps its own row. */
function onlyLooks(run: Run, n: number): boolean {
  const { looks, fault } = run.step(n);
  return looks === true && !fault && !run.remarks.has(n);
}

/** Returns the rows for some steps. Reads and searches in a row, with any thinking between them, go under one line. */
function foldReads(run: Run, steps: number[], tree: Outline): number[] {
  const rows: number[] = [];
  for (let i = 0; i < steps.length; i++) {
    const first = steps[i] as number;
    const last = onlyLooks(run, first) ? lastOfReads(run, steps, i) : i;
    rows.push(last > i ? first - 0.5 : first);
    if (last > i) tree.set(first - 0.5, new Float64Array(steps.slice(i, last + 1)));
    i = last;
  }
  return rows;
}

/** Returns the index of the last read or search that one agent made in a row, from the one at an index. */
function lastOfReads(run: Run, steps: number[], first: number): number {
  const { agent, rewound } = run.step(steps[first] as number);
  let last = first;
  for (let i = first + 1; i < steps.length; i++) {
    const step = run.step(steps[i] as number);
    if (step.agent !== agent || step.rewound !== rewound) break;
    if (onlyLooks(run, steps[i] as number)) last = i;
    else if (step.kind !== "thinking") break;
  }
  return last;
}

/** Returns the line of reads and searches that a step lies within, if any. */
export function readsAround(run: Run, tree: Outline, step: number): number | undefined {
  const rows = tree.get(run.parent(step)) ?? tree.get(0) ?? new Float64Array();
  const row = rows[lastUpTo(rows, step)] ?? 0;
  const last = isReads(row) ? (tree.get(row)?.at(-1) ?? 0) : 0;
  return last && step <= last && run.step(step).agent === run.step(last).agent ? row : undefined;
}

/** Counts the steps directly under a call, with those that are folded into lines. */
export const sizeOf = (tree: Outline, call: number): number =>
  tree.get(call)?.reduce((sum, row) => sum + (isReads(row) ? (tree.get(row)?.length ?? 0) : 1), 0) ?? 0;

/** Returns the calls that a step is folded under, the nearest first. */
export function ancestors(run: Run, step: number): number[] {
  const calls: number[] = [];
  for (let call = run.parent(step); call; call = run.parent(call)) calls.push(call);
  return calls;
}

const lastUpTo = (steps: Float64Array, step: number): number => lastAt(steps, step, (n) => n);

/** The rows: what is folded under one follows it, if that is open. A seek makes one, so it copies none. */
export class Listing {
  readonly length: number;
  /** Each is in order. Together they are not, where subagents that ran side by side are unfolded. */
  private readonly pieces: Float64Array[];

  constructor(tree: Outline, open: number[]) {
    const pieces = [tree.get(0) ?? new Float64Array()];
    // A call comes before the calls folded under it.
    for (const call of open.toSorted((a, b) => a - b)) {
      const index = pieces.findIndex((steps) => steps[lastUpTo(steps, call)] === call);
      const [piece, children] = [pieces[index], tree.get(call)];
      if (!piece || !children) continue;
      const end = lastUpTo(piece, call) + 1;
      pieces.splice(index, 1, piece.subarray(0, end), children, piece.subarray(end));
    }
    this.pieces = pieces;
    this.length = pieces.reduce((sum, piece) => sum + piece.length, 0);
  }

  stepAt(row: number): number {
    let rest = row;
    for (const piece of this.pieces) {
      if (rest < piece.length) return piece[rest] as number;
      rest -= piece.length;
    }
    return 0;
  }

  /** Returns the row of a step, or else of the latest step before it, or -1. */
  rowOf(step: number): number {
    let [row, latest, before] = [-1, 0, 0];
    for (const piece of this.pieces) {
      const index = lastUpTo(piece, step);
      const found = piece[index] ?? 0;
      if (found > latest) [row, latest] = [before + index, found];
      before += piece.length;
    }
    return row;
  }
}
