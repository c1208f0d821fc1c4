// The table of runs.
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { RunRow } from "../generated/calls";
import { count, dollars, duration, number } from "../replay/words";
import { Dialog, Paged } from "../viewer/controls";
import { useWindowEvent } from "../viewer/hooks";
import { Icon } from "../viewer/Icon";
import { RowButton, Rows } from "../viewer/Rows";
import { MarkIcon } from "../viewer/Summary";
import { Compare } from "./Compare";
import type { Picked } from "./files";
import { type Column, type Library, type Listed, ORDERS, projectOf } from "./library";

const PERIODS = [
  [0, "Any time"],
  [1, "Last 24 hours"],
  [7, "Last 7 days"],
  [30, "Last 30 days"],
] as const;

const COMPARING = "comparing";

let dates: Intl.DateTimeFormat | undefined;

function when(time = 0): string {
  dates ??= new Intl.DateTimeFormat("sv", { dateStyle: "short", timeStyle: "short" }); // which writes 2026-03-01 09:30
  return time ? dates.format(time) : "";
}

export const titleOf = (row: RunRow): string => row.title ?? row.path.split("/").at(-1) ?? "";

const reasonsOf = ({ reasons = [] }: RunRow) => reasons.map((reason) => reason.replaceAll("-", " "));

function cells(row: RunRow): Record<Column, ComponentChildren> {
  return {
    When: when(row.last),
    Project: projectOf(row),
    Title: titleOf(row),
    Agent: row.producer,
    Tasks: row.total > 0 && `${number(row.done)} of ${number(row.total)}`,
    Tests: row.testMark && [<MarkIcon key="mark" mark={row.testMark} />, ` ${row.testWords}`],
    Files: row.files > 0 && number(row.files),
    Warnings: row.warnings
      ? [<Icon key="mark" name="warning" label="warnings:" />, ` ${number(row.warnings)}`]
      : reasonsOf(row)[0],
    Active: row.activeMs && duration(row.activeMs),
    Cost: row.costUsd && dollars(row.costUsd),
  };
}

function Row(props: { library: Library; row: Listed; tabIndex: number; open(files: Picked[]): void }) {
  const { library, row, tabIndex } = props;
  return (
    <>
      <label class={row.needsLook ? "tick needs-look" : "tick"}>
        <input
          type="checkbox"
          aria-label={`Compare ${titleOf(row)}`}
          tabIndex={0}
          checked={library.ticked.value.includes(row)}
          onChange={() => library.tick(row)}
        />
      </label>
      <RowButton
        class="row run"
        title={[row.path, reasonsOf(row).join(", ")].join("\n").trim()}
        tabIndex={tabIndex}
        onPress={() => props.open(row.picked)}
      >
        {Object.entries(cells(row)).map(([column, content]) => (
          <span key={column} class={`text run-${column}`}>
            {content || ""}{" "}
          </span>
        ))}
      </RowButton>
    </>
  );
}

function Filters({ library: { query, project, days, needsLook, rows, matching } }: { library: Library }) {
  const projects = new Map(rows.value.map((row) => [row.project, projectOf(row)]));
  const looks = matching.value.filter((row) => row.needsLook).length;
  return (
    <div class="run-filters">
      <input
        type="search"
        aria-label="Search the runs"
        placeholder="Search titles, projects and paths"
        value={query.value}
        onInput={(event) => (query.value = event.currentTarget.value)}
      />
      <select aria-label="Project" onChange={(event) => (project.value = event.currentTarget.value)}>
        <option value="">All projects</option>
        {Array.from(projects)
          .filter(([path]) => path)
          .sort((a, b) => (a[1] < b[1] ? -1 : 1))
          .map(([path, name]) => (
            <option key={path} value={path} selected={path === project.value}>
              {name}
            </option>
          ))}
      </select>
      <select aria-label="Date" onChange={(event) => (days.value = Number(event.currentTarget.value))}>
        {PERIODS.map(([value, name]) => (
          <option key={value} value={value} selected={value === days.value}>
            {name}
          </option>
        ))}
      </select>
      <button
        type="button"
        class="chip"
        title="A warning, untested code, a changed test, a claim that is not backed, or damage"
        aria-pressed={needsLook.value}
        onClick={() => (needsLook.value = !needsLook.value)}
      >
        Needs a look ({number(looks)})
      </button>
    </div>
  );
}

function Totals({ library }: { library: Library }) {
  const [open, setOpen] = useState(false);
  const [shown, problems] = [library.shown.value, library.problems.value];
  const sum = (of: (row: RunRow) => number | undefined) => shown.reduce((total, row) => total + (of(row) ?? 0), 0);
  const [active, cost] = [sum((row) => row.activeMs), sum((row) => row.costUsd)];
  const figures = [
    `${number(sum((row) => Number(row.tests === "failed")))} with failing tests`,
    count(
      sum((row) => row.warnings),
      "warning",
    ),
    active && `${duration(active)} active`,
    cost && `${dollars(cost)} recorded`,
  ];
  return (
    <footer class="bar totals">
      <p>
        <strong>{count(shown.length, "run")}</strong> · {figures.filter(Boolean).join(" · ")}
      </p>
      {problems.length > 0 && (
        <button type="button" class="link" onClick={() => setOpen(true)}>
          {count(problems.length, "file")} could not be read
        </button>
      )}
      {open && (
        <Dialog title="What could not be read" onClose={() => setOpen(false)}>
          <Paged items={problems} page={50}>
            {(problem) => (
              <p key={problem} class="skip">
                {problem}
              </p>
            )}
          </Paged>
        </Dialog>
      )}
    </footer>
  );
}

function Reading({ library }: { library: Library }) {
  const state = library.state.value;
  if (state === "read") return null;
  return state === "cancelled" ? (
    <span class="soft">Cancelled, so some runs are missing.</span>
  ) : (
    <>
      <progress aria-label="Read so far" aria-busy="true" max={library.clusters.length} value={library.done.value} />
      <button type="button" onClick={() => library.stop()}>
        Cancel
      </button>
    </>
  );
}

interface Props {
  library: Library;
  /** It stays in the document behind a run, so that it keeps its place. */
  covered: boolean;
  home: ComponentChildren;
  open(files: Picked[]): void;
}

export function Runs({ library, covered, home, open }: Props) {
  // A comparison has an entry in the history, so that Back closes it and keeps the table.
  const [comparing, setComparing] = useState(false);
  useWindowEvent("popstate", ({ state }) => setComparing(state === COMPARING));
  const compare = () => {
    history.pushState(COMPARING, "");
    setComparing(true);
  };
  const openCompared = (files: Picked[]) => {
    setComparing(false);
    open(files);
  };
  const [shown, ticked, order] = [library.shown.value, library.ticked.value, library.order.value];
  const [narrow, setNarrow] = useState(innerWidth <= 900);
  useWindowEvent("resize", () => setNarrow(innerWidth <= 900));
  useWindowEvent("keydown", ({ key }) => key === "Escape" && !covered && !comparing && library.stop());
  const loose = library.files.some((file) => !file.inFolder);
  return (
    <div class={covered ? "library covered" : "library"} inert={covered}>
      <header class="bar">
        {home}
        <h1>Runs</h1>
        <Reading library={library} />
        <span class="actions">
          {loose && (
            <button type="button" onClick={() => open(library.rows.value.flatMap((row) => row.picked))}>
              Open them as one run
            </button>
          )}
          <button type="button" class="primary" disabled={ticked.length < 2} onClick={compare}>
            {ticked.length < 2 ? "Tick two to compare" : "Compare"}
          </button>
        </span>
      </header>
      <main>
        <Filters library={library} />
        <fieldset class="run-heads run" aria-label="Sort by">
          {(Object.keys(ORDERS) as Column[]).map((column) => (
            <button
              key={column}
              type="button"
              class={`run-${column}`}
              aria-pressed={order.column === column}
              onClick={() => library.sortBy(column)}
            >
              {column} {order.column === column && <Icon name={order.reversed ? "up" : "down"} />}
            </button>
          ))}
        </fieldset>
        {!shown.length && library.state.value !== "reading" && (
          <p class="empty">
            {library.rows.value.length ? "No run passes these filters." : "There is no transcript here."}
          </p>
        )}
        <Rows label="Runs" count={shown.length} height={narrow ? 68 : 34} digits={0} whole={100} follow={-1} cue={0}>
          {(index, tabIndex) => <Row library={library} row={shown[index] as Listed} tabIndex={tabIndex} open={open} />}
        </Rows>
      </main>
      <Totals library={library} />
      {comparing && ticked.length === 2 && <Compare rows={ticked} open={openCompared} onClose={() => history.back()} />}
    </div>
  );
}
