// The rows of the progress list: icon, number and title, with notes on a second line.
import type { JSX } from "preact";
import { blockers, type Row } from "../replay/list";
import { isInternal, type Run, type Scope, type State, UNASSIGNED } from "../replay/run";
import { number, references, short, statusWords } from "../replay/words";
import type { Session } from "../session/session";
import { fitting, keepStart, oneLine, widthOf } from "./fit";
import { type IconName, type Mark, taskIcon, toneOf } from "./Icon";
import { type Drawn, ICON, PADDING, type Slot } from "./Rows";

/** Where a row's icon and its text begin, and how far the first of two lines is above the middle. See rows.css. */
const [LEFT, START, RISE] = [16, 16 + ICON, 9];
const LONGEST_ID = 8;

interface Columns {
  /** The length of the longest id. */
  digits: number;
  /** The tab stop, at which the titles begin. */
  indent: number;
}

interface Entry {
  icon: IconName;
  /** What the icon tells a screen reader. */
  status?: string;
  id?: string;
  title: string;
  /** Empty ones are left out. */
  notes: unknown[];
  active?: boolean;
  changed?: boolean;
  finding?: Scope["findings"][number];
  attributes: JSX.IntrinsicElements["button"] & { "data-task-id"?: string; "data-status"?: string };
}

/** Aligns an id to the right, with spaces as wide as a digit. */
const padded = (id: string, digits: number): string => id.padStart(digits, "\u2007");

const shortId = (id: string): string => (id.length > LONGEST_ID ? `${id.slice(0, LONGEST_ID - 1)}…` : id);

export function taskColumns({ replay, chapters }: Run): Columns {
  let digits = Math.max(2, String(chapters.length).length);
  // Digits are all as wide as a zero, so only other ids are measured.
  const others = [""];
  for (const { id = "" } of replay.tasks ?? []) {
    if (id.length > digits) digits = Math.min(id.length, LONGEST_ID);
    if (/\D/.test(id)) others.push(shortId(id).replace(/\d/g, "0"));
  }
  const widest = others.reduce((most, id) => Math.max(most, widthOf(id.padStart(digits, "0"), "small")), 0);
  return { digits, indent: Math.round(widest) + 8 };
}

/** Evidence sums a scope's whole work, so it waits until that is over. */
function evidence({ work }: Scope, step: number): string {
  const words = (work.spans?.at(-1)?.[1] ?? 0) <= step ? short(work) : "";
  return words && words + (work.inferred ? " since the last completion" : work.shared ? ", partly shared" : "");
}

function taskEntry(session: Session, state: State): Entry {
  const { run, step } = session;
  const scope = run.scopes.get(state.key) as Scope;
  const current = !state.removed && !state.list;
  const active = state.status === "in_progress" && !state.removed;
  const waits = blockers(run, state, step);
  return {
    icon: taskIcon(state),
    status: statusWords(state.status),
    id: shortId(state.id),
    title: (active && state.activeForm) || state.subject || "Subject not recorded",
    notes: [
      state.removed && state.status !== "completed" && `was ${statusWords(state.status)}`,
      isInternal(state) && "internal",
      waits.length && `blocked by ${references(waits)}`,
      state.owner,
      (!active || step === run.end) && evidence(scope, step),
    ],
    active,
    changed: state.step === step,
    finding: scope.findings[0],
    attributes: {
      "data-task-id": current ? state.key : undefined,
      "data-status": current ? state.status : undefined,
      "aria-expanded": session.selected.value === scope,
      onClick: () => session.toggle(scope),
    },
  };
}

function scopeEntry(session: Session, scope: Scope): Entry {
  const chapter = scope.key !== UNASSIGNED;
  return {
    icon: chapter ? "prompt" : "thinking",
    id: chapter ? scope.key.slice(1) : "",
    title: scope.title,
    notes: [evidence(scope, session.step)],
    attributes: { "aria-expanded": session.selected.value === scope, onClick: () => session.toggle(scope) },
  };
}

function jobEntry(session: Session, { job, running }: Row & { kind: "job" }): Entry {
  return {
    icon: running ? "job" : job.status === "completed" ? "completed" : "failed",
    title: job.description ?? job.id,
    notes: running ? ["running"] : [job.status, job.summary],
    attributes: { onClick: () => session.reveal(running ? job.started : (job.ended ?? 0)) },
  };
}

function draw(entry: Entry, { tabIndex, width, indent, digits }: Slot & Columns): Drawn {
  const { icon, status, id = "", active, changed, finding, attributes } = entry;
  const face = active ? "bold" : "plain";
  const title = oneLine(entry.title.slice(0, 200));
  const notes = oneLine(entry.notes.filter(Boolean).join(" · ").slice(0, 200));
  const room = width - START - indent - PADDING - (finding ? ICON : 0);
  // A title with no notes below it runs on to the second line.
  const fits = fitting(title, room, face);
  const wraps = !notes && fits > 0 && fits < title.length;
  const first = wraps ? title.slice(0, title.lastIndexOf(" ", fits - 1) + 1 || fits) : title;
  const rest = title.slice(first.length);
  const second = rest || notes;
  const cut = fits < first.length || fitting(second, room, rest ? face : "small") < second.length;

  const spoken = [title, notes, changed && "just changed", finding && `has a ${finding.level}`];
  const content = (
    <button
      type="button"
      class={`row task ${face}${changed ? " changed" : ""}${cut ? (finding ? " cut marked" : " cut") : ""}`}
      aria-label={`${status ?? ""} ${id} ${spoken.filter(Boolean).join(", ")}`.trim()}
      title={cut ? [title, notes, finding?.message].filter(Boolean).join("\n") : finding?.message}
      tabIndex={tabIndex}
      {...attributes}
    >
      <span class="number">{padded(id, digits)}</span>
      {`\t${first}`}
      {notes !== "" && <span class="notes">{`\n\t${notes}`}</span>}
      {rest !== "" && [
        <br key="break" />,
        <span key="rest" class="rest">
          {rest}
        </span>,
      ]}
    </button>
  );
  const y = second ? -RISE : 0;
  const marks: Mark[] = [{ name: icon, tone: toneOf(icon), x: LEFT, y }];
  if (finding) marks.push({ name: finding.level, tone: toneOf(finding.level), x: width - PADDING - 16, y });
  return { content, marks };
}

type Toggle = (group: string, open: boolean) => void;

function heading({ name, title, size, open }: Row & { kind: "group" }, slot: Slot, toggle: Toggle): Drawn {
  const end = ` (${number(size)})`;
  const room = slot.width - START - PADDING - widthOf(end, "small");
  const content = (
    <button
      type="button"
      class="row task small soft group"
      aria-expanded={open}
      tabIndex={slot.tabIndex}
      onClick={() => toggle(name, !open)}
    >
      {keepStart(oneLine(title), room, "small") + end}
    </button>
  );
  return { content, marks: [{ name: open ? "unfolded" : "folded", tone: "soft", x: LEFT, y: 0 }] };
}

export function taskRow(session: Session, row: Row, slot: Slot & Columns, toggle: Toggle): Drawn {
  if (!row.kind) return draw(taskEntry(session, row), slot);
  if (row.kind === "scope") return draw(scopeEntry(session, row.scope), slot);
  if (row.kind === "job") return draw(jobEntry(session, row), slot);
  return heading(row, slot, toggle);
}
