// Which steps the Activity view lists, and in what order.
import { groupBy, lastAt, type Run, type Scope } from "./run";

export const FILTERS = {
  tasks: { title: "Task changes", test: (run: Run, n: number) => run.step(n).kind === "task" || run.changes[n] === 1 },
  edits: { title: "Edits", test: (run: Run, n: number) => run.step(n).kind === "edit" },
  commands: { title: "Commands", test: (run: Run, n: number) => run.step(n).kind === "command" },
  errors: { title: "Errors", test: (run: Run, n: number) => run.step(n).fault !== undefined },
};

export type Filter = keyof typeof FILTERS;

/** Steps by the call that they fold under. The top level is under 0. */
export type Outline = Map<number, number[]>;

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
  return groupBy(nested, (n) => run.parent(n)).set(0, top);
}

/** Returns the calls that a step is folded under, the nearest first. */
export function ancestors(run: Run, step: number): number[] {
  const calls: number[] = [];
  for (let call = run.parent(step); call; call = run.parent(call)) calls.push(call);
  return calls;
}

/** Returns the rows: each subagent's steps follow its call, if that is among the open ones. */
export function flatten(tree: Outline, open: number[]): number[] {
  let rows = tree.get(0) ?? [];
  // A call comes before the calls folded under it. Few are open, so whole runs of rows are copied.
  for (const call of open.toSorted((a, b) => a - b)) {
    const children = tree.get(call);
    const end = children ? rows.indexOf(call) + 1 : 0;
    if (children && end) rows = rows.slice(0, end).concat(children, rows.slice(end));
  }
  return rows;
}

/** Returns the row of a step, or else of the latest step before it, or -1. */
export function rowOf(rows: number[], step: number): number {
  // Rows are in order, except where subagents that ran side by side are unfolded.
  let best = lastAt(rows, step, (row) => row);
  if (rows[best] === step) return best;
  best = -1;
  for (let i = 0, latest = 0; i < rows.length && latest !== step; i++) {
    const row = rows[i] as number;
    if (row <= step && row > latest) {
      best = i;
      latest = row;
    }
  }
  return best;
}
