// The files that a run, or one scope of it, edited.
import type { Body, FileChange, Step } from "../generated/replay";
import { groupBy, lastAt, type Run, type Scope } from "./run";

/** Returns the files that a step changed. An edit that failed changed nothing. */
export const changedBy = ({ files, kind, fault, title = "", added, removed }: Step): FileChange[] =>
  files ?? (kind === "edit" && !fault ? [{ path: title, added, removed }] : []);

/** Returns the diff of one of the files that a step changed, counting from 0. */
export const diffOf = ({ diffs, diff }: Body, file: number): string | undefined => diffs?.[file] ?? diff;

/** One step's change to one file, which is the `index`th of that step's. */
export interface Edit extends FileChange {
  step: number;
  index: number;
}

export class ChangedFile {
  /** Lines added and removed by the first n edits. */
  private readonly sums: [number, number][] = [[0, 0]];
  private touches?: { scope: Scope; step: number }[];

  constructor(
    private readonly run: Run,
    readonly path: string,
    readonly edits: Edit[],
  ) {
    for (const edit of edits) {
      const [added, removed] = this.sums.at(-1) ?? [0, 0];
      this.sums.push([added + (edit.added ?? 0), removed + (edit.removed ?? 0)]);
    }
  }

  at(step: number): { edits: number; added: number; removed: number } {
    const edits = lastAt(this.edits, step, (edit) => edit.step) + 1;
    const [added, removed] = this.sums[edits] ?? [0, 0];
    return { edits, added, removed };
  }

  /** Returns the parts of the run that had an edit of this file by a step. */
  touchedBy(step: number): Scope[] {
    this.touches ??= this.run.parts.flatMap((scope) => {
      for (const [first, last] of scope.work.spans ?? []) {
        const edit = this.edits[lastAt(this.edits, first - 1, (edit) => edit.step) + 1]?.step;
        if (edit && edit <= last) return [{ scope, step: edit }];
      }
      return [];
    });
    return this.touches.filter((touch) => touch.step <= step).map((touch) => touch.scope);
  }
}

/** Returns the files in the order of their first edit. */
export function changedFiles(run: Run, scope?: Scope): ChangedFile[] {
  const edits: Edit[] = [];
  for (let step = 1; step <= run.end; step++) {
    for (const [index, file] of changedBy(run.step(step)).entries()) {
      if (!scope || run.holds(scope, step)) edits.push({ ...file, step, index });
    }
  }
  return Array.from(
    groupBy(edits, (edit) => edit.path),
    ([path, same]) => new ChangedFile(run, path, same),
  );
}

/** Returns the tasks whose work includes a step. */
export const tasksAt = (run: Run, step: number): Scope[] => activeAt(run, step).filter(({ states }) => states.length);

/** Returns the parts of the run whose work includes a step. */
export const activeAt = (run: Run, step: number): Scope[] => run.parts.filter((part) => run.holds(part, step));
