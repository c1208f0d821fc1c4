// The progress list at one step, as rows to draw.

import type { Job } from "../generated/replay";
import { WORDING } from "../generated/wording";
import { counts, isActive, isInternal, isOpen, type Run, type Scope, type State, stateAt, UNASSIGNED } from "./run";
import { groupOf, TaskIndex } from "./taskIndex";
import { evidence, fill, references, statusWords } from "./words";

export type Row =
  | (State & { kind?: undefined })
  | { kind: "scope"; scope: Scope }
  | { kind: "job"; job: Job; running: boolean }
  | { kind: "group"; name: string; title: string; size: number; open: boolean };

export interface List {
  rows: Row[];
  /** The row to keep in view: the selected one, or else the one that changed last, or -1. */
  followed: number;
  done: number;
  active: number;
  total: number;
}

const indexes = new WeakMap<Run, TaskIndex>();

export function indexOf(run: Run): TaskIndex {
  const index = indexes.get(run) ?? new TaskIndex(run.tasks);
  indexes.set(run, index);
  return index;
}

/** Returns the list at a step. `opened` holds the groups that the user has opened or closed. */
export function listAt(run: Run, step: number, opened: ReadonlyMap<string, boolean>, selected?: Scope): List {
  const { groups, ...figures } = indexOf(run).at(step);
  const selectedState = selected && stateAt(selected, step);
  let rows: Row[] = [];
  let latest: State | undefined;
  let chosen: Row | undefined = selectedState;
  const addTasks = (name: string) => {
    const group = groups.get(name);
    if (group) rows = rows.length ? rows.concat(group.members) : group.members;
    if (group?.latest && (!latest || group.latest.step > latest.step)) latest = group.latest;
  };
  const addScope = (scope: Scope) => {
    const row: Row = { kind: "scope", scope };
    rows.push(row);
    if (scope === selected) chosen = row;
  };
  const heading = (name: string, title: string, size: number, byDefault = false): boolean => {
    const open = opened.get(name) ?? (byDefault || (selectedState !== undefined && groupOf(selectedState) === name));
    if (size) rows.push({ kind: "group", name, title, size, open });
    return open;
  };
  const addGroup = (name: string, title: string, byDefault = false) => {
    if (heading(name, title, groups.get(name)?.members.length ?? 0, byDefault)) addTasks(name);
  };

  addTasks("~current");
  addGroup("~cleared", WORDING.Groups["~cleared"], true);
  const unassigned = run.scopes.get(UNASSIGNED);
  const { files, commands, subagents } = unassigned?.work ?? {};
  if (unassigned && groups.size && (files || commands || subagents)) addScope(unassigned);
  addGroup("~deleted", WORDING.Groups["~deleted"]);
  const lists = [...groups.keys()].filter((name) => !name.startsWith("~"));
  for (const name of lists.sort((a, b) => run.agentNumber(a) - run.agentNumber(b))) {
    addGroup(name, fill(WORDING.SubagentList, run.agentName(name)), !figures.total);
  }
  const jobs = run.jobs.filter((job) => job.started <= step);
  if (heading("~jobs", WORDING.Jobs, jobs.length)) {
    for (const job of jobs) rows.push({ kind: "job", job, running: !job.ended || job.ended > step });
  }
  const place = (row?: Row) => (row ? rows.indexOf(row) : -1);
  const selectedPlace = place(chosen);
  return { rows, followed: selectedPlace >= 0 ? selectedPlace : place(latest), ...figures };
}

/** Returns the keys of the tasks that still hold one up. */
function blockers(run: Run, state: State, step: number): string[] {
  return (isOpen(state) ? (state.blockedBy ?? []) : []).filter((key) => {
    const scope = run.scopes.get(key);
    const blocker = scope && stateAt(scope, step);
    return blocker && isOpen(blocker);
  });
}

/** Returns what a task's row says at a step. */
export function wordsAt(run: Run, state: State, step: number): { title: string; notes: string[] } {
  const { status, removed, owner } = state;
  const active = isActive(state);
  const waits = blockers(run, state, step);
  const notes = [
    status === "cancelled"
      ? statusWords(status)
      : removed && status !== "completed" && fill(WORDING.Was, statusWords(status)),
    isInternal(state) && WORDING.Internal,
    waits.length > 0 && fill(WORDING.BlockedBy, references(waits)),
    owner && fill(WORDING.Owner, owner),
    (!active || step === run.end) && evidence(run.scopes.get(state.key)?.work ?? {}, step),
  ];
  return {
    title: (active && state.activeForm) || state.subject || WORDING.NoSubject,
    notes: notes.filter((note): note is string => Boolean(note)),
  };
}

const last = ({ states }: Scope) => states.at(-1) as State;

/** Says whether a task is on the main list, and the run left it open. */
export const remains = (task: Scope): boolean => counts(last(task)) && isOpen(last(task));

/** Writes a prompt that takes up a stopped run. */
export function remainingPrompt(run: Run): string {
  const lines = run.tasks.filter(remains).map((scope) => {
    const task = last(scope);
    const waits = blockers(run, task, run.end).map((key) => run.scopes.get(key)?.title);
    const notes = [task.status === "in_progress" && "was in progress", waits.length && `after ${waits.join(", ")}`];
    const note = notes.filter(Boolean).join("; ");
    const description = task.description ? `\n  ${task.description.replaceAll("\n", "\n  ")}` : "";
    return `- #${task.id} ${task.subject ?? ""}${note && ` (${note})`}${description}`;
  });
  return `An earlier run stopped with these tasks unfinished. Check what is already done, then finish them.\n\n${lines.join("\n")}\n`;
}
