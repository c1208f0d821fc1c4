// Which steps the Activity view lists, and in what order.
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

/** Steps by the call that they fold under. The top level is under 0. */
export type Outline = Map<number, Int32Array>;

/** Returns the steps of a scope that pass a filter. Under a filter nothing folds, so no match is hidden. */
export function outline(run: Run, scope: Scope | undefined, filter: Filter | undefined): Outline {
  const listed = new Uint8Array(run.end + 1);
  const top: number[] = [];
  const nested: number[] = [];
  for (let n = 1; n <= run.end; n++) {
    const step = run.step(n);
    const inScope = !scope || run.belongs(scope, n);
    if (step.kind && inScope && (!filter || FILTERS[filter].test(run, n))) {
      listed[n] = 1;
      (step.agent && !filter && listed[run.parent(n)] ? nested : top).push(n);
    }
  }
  const groups = groupBy(nested, (n) => run.parent(n)).set(0, top);
  return new Map(Array.from(groups, ([call, steps]) => [call, new Int32Array(steps)]));
}

/** Returns the calls that a step is folded under, the nearest first. */
export function ancestors(run: Run, step: number): number[] {
  const calls: number[] = [];
  for (let call = run.parent(step); call; call = run.parent(call)) calls.push(call);
  return calls;
}

const lastUpTo = (steps: Int32Array, step: number): number => lastAt(steps, step, (n) => n);

/** The rows: each subagent's steps follow its call, if that is among the open ones. A seek makes one, so it copies none. */
export class Listing {
  readonly length: number;
  /** Each is in order. Together they are not, where subagents that ran side by side are unfolded. */
  private readonly pieces: Int32Array[];

  constructor(tree: Outline, open: number[]) {
    const pieces = [tree.get(0) ?? new Int32Array()];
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
