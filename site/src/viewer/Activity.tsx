import { useMemo, useState } from "preact/hooks";
import { ancestors, FILTERS, type Filter, Listing } from "../replay/activity";
import type { Session } from "../session/session";
import { Rows } from "./Rows";
import { StepDetail } from "./StepDetail";
import { StepRow } from "./StepRow";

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

function Steps({ session }: { session: Session }) {
  const { run, shown: step } = session;
  const filter = session.filter.value;
  const tree = session.outline.value;
  // A subagent is unfolded while the playhead is in it, unless the user has chosen.
  const [chosen, setChosen] = useState<ReadonlyMap<number, boolean>>(new Map());
  const around = ancestors(run, step);
  const isOpen = (call: number) => chosen.get(call) ?? around.includes(call);
  const rows = useMemo(
    () => new Listing(tree, [...new Set([...around, ...chosen.keys()])].filter(isOpen)),
    [tree, chosen, around[0]],
  );
  const folded = around.findLast((call) => tree.has(call) && !isOpen(call));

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
        const size = tree.get(at)?.length;
        const toggle = () => setChosen(new Map(chosen).set(at, !isOpen(at)));
        const folding = size ? { size, open: isOpen(at), toggle } : undefined;
        return <StepRow session={session} at={at} tabIndex={tabIndex} folding={folding} />;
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
