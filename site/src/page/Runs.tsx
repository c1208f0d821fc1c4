// Many runs: their table, and its Overview.
import type { ComponentChildren } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Hit } from "../generated/calls";
import { count, number } from "../replay/words";
import { isTyping, useWindowEvent } from "../viewer/hooks";
import { Compare } from "./Compare";
import { layoutOf } from "./columns";
import { LeftOut } from "./LeftOut";
import type { Choices, Library, Shown } from "./library";
import { phrases } from "./measures";
import { Overview } from "./Overview";
import type { Place } from "./opener";
import type { Listed } from "./pool";
import { RunFilters } from "./RunFilters";
import { RunList } from "./RunList";

/** The states of a comparison's entries in the history: one that follows the table, and one that follows a run. */
const COMPARING = "comparing";
export const COMPARING_AGAIN = "comparing again";

/** That of an entry which a line of the Overview has led away from. */
const LED_AWAY = "overview";

/** Widths of the window. Up to the first a row takes several lines, as in library.css, and up to the second it leaves
 * out two columns for the sake of its title. */
const [NARROW, TIGHT] = [900, 1150];

const VIEWS = ["Runs", "Overview"] as const;
type View = (typeof VIEWS)[number];

function Tabs({ view, show }: { view: View; show(view: View): void }) {
  const onKeyDown = ({ key }: KeyboardEvent) => {
    if (key !== "ArrowLeft" && key !== "ArrowRight") return;
    const other = view === "Runs" ? "Overview" : "Runs";
    show(other);
    document.getElementById(`library-${other}`)?.focus();
  };
  return (
    <div role="tablist" aria-label="Views of the runs" onKeyDown={onKeyDown}>
      {VIEWS.map((name) => (
        <button
          key={name}
          type="button"
          role="tab"
          id={`library-${name}`}
          aria-selected={name === view}
          tabIndex={name === view ? 0 : -1}
          onClick={() => show(name)}
        >
          {name}
        </button>
      ))}
    </div>
  );
}

/** It also says what the columns that gave up their room had in every row. */
function Totals({ library, shared }: { library: Library; shared: string[] }) {
  const [shown, stats] = [library.shown.value, library.view.value?.stats];
  const warnings = shown.reduce((total, row) => total + row.warnings, 0);
  const figures = [
    `${number(shown.filter((row) => row.tests === "failed").length)} with failing tests`,
    count(warnings, "warning"),
    ...(stats ? phrases(stats) : []),
  ];
  return (
    <footer class="bar totals">
      <p>
        <strong>{count(shown.length, "run")}</strong> · {figures.join(" · ")}
      </p>
      {shared.length > 0 && <span class="soft">In every row: {shared.join(" · ")}</span>}
      <LeftOut sentences={library.problems.value} words="could not be read" title="What could not be read" />
      <LeftOut sentences={library.passedOver.value} words="passed over" title="What was passed over" />
    </footer>
  );
}

function Reading({ library: { pool } }: { library: Library }) {
  const state = pool.state.value;
  if (state === "read") return null;
  return state === "cancelled" ? (
    <span class="soft">Cancelled, so some runs are missing.</span>
  ) : (
    <>
      <progress aria-label="Read so far" aria-busy="true" max={pool.total.value} value={pool.done.value} />
      <button type="button" onClick={() => pool.stop()}>
        Cancel
      </button>
    </>
  );
}

function Nothing({ library }: { library: Library }) {
  const { text, said } = library.sought.value;
  if (library.busy.value) return null;
  if (!library.runs.value.size) return <p class="empty">There is no transcript here.</p>;
  return (
    <p class="empty">
      No run passes these filters.{" "}
      {text.trim() && !said && (
        <button type="button" class="link" onClick={() => library.seek({ said: true })}>
          Search what was said
        </button>
      )}
    </p>
  );
}

/** Opens a run at the step that matches, with its search filled in. */
const placeOf =
  ({ step }: Hit, query: string): Place =>
  (session) => {
    const { search } = session;
    session.reveal(step);
    session.trail.value = []; // so that Back leaves the run
    search.find(query).then(() => {
      const stayed = session.step === step && search.query.value === query && !search.visited.value;
      if (stayed && search.steps.value.includes(step)) search.visited.value = { step, index: 0 };
    });
  };

const labelOf = (line: Element | null) =>
  line?.ariaLabel ?? `${line?.closest("table")?.ariaLabel} ${line?.textContent}`;

/** Follows the lines of the Overview to their runs. Each gets an entry in the history, so that Back undoes it. */
function useLeads(library: Library, show: (view: View) => void): (choices: Choices) => void {
  const left = useRef<{ choices: Choices; label?: string }[]>([]).current;
  // The Overview is drawn anew after Back, so the line that had the focus is found again by its words.
  const [returned, setReturned] = useState<string>();
  const behind = library.table.behind.value;
  useEffect(() => {
    if (returned === undefined || behind) return;
    const lines = [...document.querySelectorAll<HTMLElement>(".overview button")];
    (lines.find((line) => labelOf(line) === returned) ?? document.getElementById("library-Overview"))?.focus();
    setReturned(undefined);
  }, [returned, behind]);
  useWindowEvent("popstate", ({ state }) => {
    const before = state === LED_AWAY && left.pop();
    if (!before) return;
    history.replaceState(null, "");
    library.choices.value = before.choices;
    show("Overview");
    setReturned(before.label ?? "");
  });
  return (choices) => {
    left.push({ choices: library.choices.value, label: labelOf(document.activeElement) });
    history.replaceState(LED_AWAY, "");
    history.pushState(null, "");
    library.choose(choices);
    show("Runs");
    document.getElementById("library-Runs")?.focus();
  };
}

interface Props {
  library: Library;
  /** It stays in the document behind a run, so that it keeps its place. */
  covered: boolean;
  home: ComponentChildren;
  /** What says that a run is being opened, for the comparison to show. */
  status: ComponentChildren;
  open(row: Listed, place?: Place): void;
  openAll(): void;
}

export function Runs({ library, covered, home, status, open, openAll }: Props) {
  const [shown, ticked, stats] = [library.shown.value, library.ticked.value, library.view.value?.stats];
  const { columns, shared } = useMemo(() => layoutOf(shown), [shown]);
  const [view, show] = useState<View>("Runs");
  const lead = useLeads(library, show);
  // A comparison has an entry in the history, so that Back closes it and keeps the table.
  const compared = library.compared.value;
  useWindowEvent("popstate", ({ state }) => {
    const comparing = [COMPARING, COMPARING_AGAIN].includes(state) && ticked.length === 2;
    if (location.hash === "#runs") library.compared.value = comparing ? (compared ?? ticked) : undefined;
  });
  const compare = () => {
    history.pushState(COMPARING, "");
    library.compared.value = ticked;
  };
  const stopComparing = () => {
    if (history.state === COMPARING) return history.back();
    history.replaceState(null, "");
    library.compared.value = undefined;
  };
  const visited = useRef<number | undefined>(undefined);
  const visit = (row: Shown, place?: Place) => {
    visited.current = row.id;
    open(row, place);
  };
  const openRow = (row: Shown) => visit(row, row.match && placeOf(row.match, library.grep.value?.query.text ?? ""));
  useEffect(() => {
    if (covered || visited.current === undefined) return;
    if (!compared)
      document.querySelector<HTMLElement>(`[data-run="${visited.current}"]`)?.focus({ preventScroll: true });
    library.refresh(visited.current);
  }, [covered]);
  const [width, setWidth] = useState(innerWidth);
  useWindowEvent("resize", () => setWidth(innerWidth));
  const narrow = width <= NARROW;
  const fitting = width > TIGHT ? columns : columns.filter((column) => column !== "Agent" && column !== "Files");
  useWindowEvent("keydown", (event) => {
    const isOwn = !covered && !compared && !isTyping(event) && !document.querySelector("dialog[open]");
    if (event.key === "Escape" && isOwn) library.pool.stop();
  });
  const loose = library.files.some((file) => !file.inFolder);
  return (
    <div class={covered ? "library covered" : "library"} inert={covered}>
      <header class="bar">
        {home}
        <h1 class="unseen">Runs</h1>
        <Tabs view={view} show={show} />
        <Reading library={library} />
        <span class="actions">
          {loose && (
            <button type="button" onClick={openAll}>
              Open them as one run
            </button>
          )}
          {view === "Runs" && (
            <button type="button" class="primary" disabled={ticked.length < 2} onClick={compare}>
              {ticked.length < 2 ? "Tick two to compare" : "Compare"}
            </button>
          )}
        </span>
      </header>
      <main aria-busy={library.busy.value}>
        <RunFilters library={library} narrow={narrow} />
        <div class="run-view" role="tabpanel" aria-labelledby={`library-${view}`}>
          {library.table.error.value && (
            <p class="empty problem" role="alert">
              The table is not up to date: {library.table.error.value}
            </p>
          )}
          {!shown.length ? (
            <Nothing library={library} />
          ) : view === "Runs" ? (
            <RunList library={library} columns={fitting} narrow={narrow} open={openRow} />
          ) : (
            stats && <Overview stats={stats} lead={lead} />
          )}
        </div>
      </main>
      <Totals library={library} shared={view === "Runs" ? shared : []} />
      {compared && <Compare rows={compared} covered={covered} status={status} open={visit} onClose={stopComparing} />}
    </div>
  );
}
