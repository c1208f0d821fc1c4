import { useSignal } from "@preact/signals";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { FileDiff } from "../generated/replay";
import { tasksAt } from "../replay/changes";
import type { Run } from "../replay/run";
import { number } from "../replay/words";
import type { AskedLine, Gutter } from "./DiffLines";
import { holdPlace } from "./diffMoves";

function labelOf(run: Run, step: number): [string, string] {
  const tasks = tasksAt(run, step);
  const words = [`Written at step ${number(step)}`, ...tasks.slice(-3).map(({ title }) => title)].join(" · ");
  // The gutter has room for one id. The tooltip names the others.
  return [tasks.length ? `#${tasks.at(-1)?.states[0]?.id}${tasks.length > 1 ? "+" : ""}` : `›${step}`, words];
}

/** The gutter of a run's diff, and the line that was asked about. That line stays put as its answer opens and closes. */
export function useGutter(run: Run, files: FileDiff[] = []): { gutter: Gutter; line?: AskedLine; close(): void } {
  const asked = useSignal<AskedLine | undefined>(undefined);
  const putBack = useRef<(() => void) | undefined>(undefined);
  const change = (held: AskedLine | undefined, next?: AskedLine) => {
    putBack.current = held && holdPlace(held);
    asked.value = next;
  };
  const gutter = useMemo<Gutter>(
    () => ({ asked, label: (step) => labelOf(run, step), ask: (line) => change(line, line) }),
    [run],
  );
  const line = asked.value;
  // The diff of other steps may not have the line.
  const listed = files.some(({ path, origins }) => path === line?.path && origins?.some((o) => o.step === line.step));
  useLayoutEffect(() => {
    putBack.current?.();
    putBack.current = undefined;
    if (!listed) asked.value = undefined;
  }, [line, listed]);
  return { gutter, line: listed ? line : undefined, close: () => change(line) };
}
