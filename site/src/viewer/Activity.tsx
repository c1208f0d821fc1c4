import { useMemo, useState } from "preact/hooks";
import { ancestors, FILTERS, type Filter, isReads, Listing, readsAround, sizeOf } from "../replay/activity";
import type { Session } from "../session/session";
import { Rows } from "./Rows";
import { StepDetail } from "./StepDetail";
import { ReadsRow, StepRow } from "./StepRow";

function Filters({ session: { filter } }: { session: Session }) {
  const chip = (value: Filter | undefined, title: string) => (
    <button
      key={title}
      type="button"
      class="chip"
      aria-pressed={filter.value === value}
      onClick={() => (filter.value = filter.value === value ? undefined : value)}
    >
      {title}
    </button>
  );
  return (
    <fieldset class="filters" aria-label="Filters">
      {chip(undefined, "All")}
      {Object.entries(FILTERS).map(([name, { title }]) => chip(name as Filter, title))}
    </fieldset>
  );
}

/** Whether the user opened or closed a row, and the step that was shown then. */
interface Choice {
  open: boolean;
  step: number;
}

function Steps({ session }: { session: Session }) {
  const { run, shown: step } = session;
  const filter = session.filter.value;
  const tree = session.outline.value;
  // What the playhead is in is unfolded, unless the user has chosen.
  const [chosen, setChosen] = useState<ReadonlyMap<number, Choice>>(new Map());
  const reads = readsAround(run, tree, step);
  const around = reads ? [reads, ...ancestors(run, step)] : ancestors(run, step);
  const isOpen = (row: number) => {
    const choice = chosen.get(row);
    // Reads that were closed open again when the playhead or a search comes to another of them.
    const hasLapsed = row === reads && choice?.step !== step;
    return choice && !hasLapsed ? choice.open : around.includes(row);
  };
  const open = [...new Set([...around, ...chosen.keys()])].filter(isOpen);
  const rows = useMemo(() => new Listing(tree, open), [tree, open.join()]);
  const folded = around.findLast((row) => tree.has(row) && !isOpen(row));

  if (!rows.length) return <p class="empty">No steps{filter ? " pass this filter" : " to show"}.</p>;
  return (
    <Rows
      label="Steps"
      count={rows.length}
      height={28}
      digits={Math.max(3, String(run.end).length)}
      whole={100}
      follow={Math.max(0, rows.rowOf(folded ?? step))}
      cue={step}
    >
      {(index, tabIndex) => {
        const at = rows.stepAt(index);
        const toggle = () => setChosen(new Map(chosen).set(at, { open: !isOpen(at), step }));
        const steps = isReads(at) && tree.get(at);
        if (steps) {
          const state = { open: isOpen(at), current: at === folded, toggle };
          return <ReadsRow session={session} steps={steps} tabIndex={tabIndex} {...state} />;
        }
        const size = sizeOf(tree, at);
        const among = readsAround(run, tree, at) !== undefined;
        const folding = size ? { size, open: isOpen(at), toggle } : undefined;
        return <StepRow session={session} at={at} tabIndex={tabIndex} folding={folding} amongReads={among} />;
      }}
    </Rows>
  );
}

export function Activity({ session }: { session: Session }) {
  return (
    <div class="activity">
      <div class="steps">
        <Filters session={session} />
        <Steps session={session} />
      </div>
      <StepDetail session={session} />
    </div>
  );
}
