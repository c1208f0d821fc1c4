import { useMemo, useState } from "preact/hooks";
import { ancestors, FILTERS, type Filter, flatten, rowOf } from "../replay/activity";
import { lastAt } from "../replay/run";
import { count } from "../replay/words";
import type { Session } from "../session/session";
import { Lines } from "./controls";
import { Icon, stepIcon } from "./Icon";
import { Rows } from "./Rows";
import { Fault, StepDetail } from "./StepDetail";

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

/** Text costs its layout even where it is cut off, so a title keeps little more than a row can show. */
function fit(title = "", width = 0): string {
  const most = Math.max(40, (width - 80) / 5.5);
  return title.length > most ? `${title.slice(0, most).toWellFormed()}…` : title;
}

function StepRow({
  session,
  at,
  tabIndex,
  matched,
  width,
}: {
  session: Session;
  at: number;
  tabIndex: number;
  matched: boolean;
  width: number;
}) {
  const { run, playback } = session;
  const step = run.step(at);
  const now = session.step;
  return (
    <button
      type="button"
      class={`row step step-${stepIcon(step)}${at > now ? " future" : ""}${step.agent ? " nested" : ""}${matched ? " matched" : ""}`}
      aria-current={at === now && "step"}
      tabIndex={tabIndex}
      onClick={() => playback.seek(at)}
    >
      <span class="number">{at}</span>
      <Icon name={stepIcon(step)} label={step.kind} />
      {step.agent && <span class="unseen">Subagent:</span>}
      {(step.kind === "tool" || step.kind === "agent") && <span class="tool">{step.tool}</span>}
      <span class="text">
        {step.kind === "edit" ? (
          <bdi>{step.title}</bdi>
        ) : step.kind === "thinking" ? (
          "Thinking"
        ) : (
          fit(step.title, width)
        )}
      </span>
      {step.kind === "edit" && !step.fault && <Lines added={step.added} removed={step.removed} />}
      <Fault step={step} />
    </button>
  );
}

function Steps({ session }: { session: Session }) {
  const { run, step } = session;
  const [filter, matches] = [session.filter.value, session.search.matches.value];
  const tree = session.outline.value;
  // A subagent is unfolded while the playhead is in it, unless the user has chosen.
  const [chosen, setChosen] = useState<ReadonlyMap<number, boolean>>(new Map());
  const around = ancestors(run, step);
  const isOpen = (call: number) => chosen.get(call) ?? around.includes(call);
  const rows = useMemo(
    () => flatten(tree, [...new Set([...around, ...chosen.keys()])].filter(isOpen)),
    [tree, chosen, around[0]],
  );
  const folded = around.findLast((call) => tree.has(call) && !isOpen(call));

  if (!rows.length) return <p class="empty">No steps{filter ? " pass this filter" : " to show"}.</p>;
  return (
    <Rows
      label="Steps"
      count={rows.length}
      height={28}
      whole={100}
      follow={Math.max(0, rowOf(rows, folded ?? step))}
      cue={step}
    >
      {(index, tabIndex, width) => {
        const at = rows[index] as number;
        const children = tree.get(at);
        return (
          <>
            <StepRow
              width={width}
              session={session}
              at={at}
              tabIndex={tabIndex}
              matched={matches[lastAt(matches, at, (n) => n)] === at}
            />
            {children && (
              <button
                type="button"
                class="unfold"
                aria-expanded={isOpen(at)}
                onClick={() => setChosen(new Map(chosen).set(at, !isOpen(at)))}
              >
                <Icon name="chevron" />
                {count(children.length, "step")}
              </button>
            )}
          </>
        );
      }}
    </Rows>
  );
}

export function Activity({ session }: { session: Session }) {
  return (
    <div class="activity">
      <div class="steps" style={{ "--digits": `${Math.max(3.5, String(session.run.end).length)}ch` }}>
        <Filters session={session} />
        <Steps session={session} />
      </div>
      <StepDetail session={session} />
    </div>
  );
}
