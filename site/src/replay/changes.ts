// The files that a run, or one scope of it, edited.
import { groupBy, lastAt, type Run, type Scope } from "./run";

export class ChangedFile {
  /** Lines added and removed by the first n edits. */
  private readonly sums: [number, number][] = [[0, 0]];
  private touches?: { scope: Scope; step: number }[];

  constructor(
    private readonly run: Run,
    readonly path: string,
    readonly edits: number[],
  ) {
    for (const edit of edits) {
      const [added, removed] = this.sums.at(-1) ?? [0, 0];
      this.sums.push([added + (run.step(edit).added ?? 0), removed + (run.step(edit).removed ?? 0)]);
    }
  }

  at(step: number): { edits: number; added: number; removed: number } {
    const edits = lastAt(this.edits, step, (edit) => edit) + 1;
    const [added, removed] = this.sums[edits] ?? [0, 0];
    return { edits, added, removed };
  }

  /** Returns the lanes that had an edit of this file by a step. */
  touchedBy(step: number): Scope[] {
    this.touches ??= this.run.lanes.flatMap((scope) => {
      for (const [first, last] of scope.work.spans ?? []) {
        const edit = this.edits[lastAt(this.edits, first - 1, (n) => n) + 1];
        if (edit && edit <= last) return [{ scope, step: edit }];
      }
      return [];
    });
    return this.touches.filter((touch) => touch.step <= step).map((touch) => touch.scope);
  }
}

/** Returns the files in the order of their first edit. An edit that failed changed nothing. */
export function changedFiles(run: Run, scope?: Scope): ChangedFile[] {
  const edits: number[] = [];
  for (let n = 1; n <= run.end; n++) {
    const { kind, fault } = run.step(n);
    if (kind === "edit" && !fault && (!scope || run.holds(scope, n))) edits.push(n);
  }
  const byPath = groupBy(edits, (edit) => run.step(edit).title ?? "");
  return Array.from(byPath, ([path, steps]) => new ChangedFile(run, path, steps));
}

/** Returns the lanes whose work includes a step. */
export const activeAt = (run: Run, step: number): Scope[] => run.lanes.filter((lane) => run.holds(lane, step));
