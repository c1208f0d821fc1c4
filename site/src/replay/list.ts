// The progress list at one step, as rows to draw.
import { counts, groupBy, isOpen, type Run, type Scope, type State, stateAt, UNASSIGNED } from "./run";
import type { Job } from "./types";

export type Row =
  | (State & { kind?: undefined })
  | { kind: "scope"; scope: Scope }
  | { kind: "job"; job: Job; running: boolean }
  | { kind: "group"; name: string; title: string; size: number; open: boolean };

export interface List {
  rows: Row[];
  done: number;
  active: number;
  total: number;
}

// No list's id begins with a tilde.
const groupOf = ({ list, removed }: State): string =>
  list ?? (removed === "deleted" ? "~deleted" : removed === "cleared" ? "~cleared" : "~current");

/** Returns the list at a step. `opened` holds the groups that the user has opened or closed. */
export function listAt(run: Run, step: number, opened: ReadonlyMap<string, boolean>, selected?: Scope): List {
  const list: List = { rows: [], done: 0, active: 0, total: 0 };
  const current: State[] = [];
  const others: State[] = [];
  let ordered = false;
  for (const state of run.statesAt(step)) {
    (state.list || state.removed ? others : current).push(state);
    ordered ||= state.order !== undefined;
    if (counts(state)) {
      list.total++;
      if (state.status === "completed") list.done++;
      else if (state.status === "in_progress" && !state.removed) list.active++;
    }
  }
  const groups = groupBy(others, groupOf);
  const selectedState = selected && stateAt(selected, step);
  const addTasks = (members: State[] = []) => {
    const place = (state: State) => (state.removed ? 0 : (state.order ?? 0));
    if (ordered) members.sort((a, b) => place(a) - place(b));
    list.rows = list.rows.concat(members);
  };
  const heading = (name: string, title: string, size: number, byDefault = false): boolean => {
    const open = opened.get(name) ?? (byDefault || (selectedState !== undefined && groupOf(selectedState) === name));
    if (size) list.rows.push({ kind: "group", name, title, size, open });
    return open;
  };
  const addGroup = (name: string, title: string, byDefault = false) => {
    if (heading(name, title, groups.get(name)?.length ?? 0, byDefault)) addTasks(groups.get(name));
  };

  addTasks(current);
  for (const scope of run.chapters) {
    if ((scope.work.spans?.[0]?.[0] ?? 0) <= step) list.rows.push({ kind: "scope", scope });
  }
  addGroup("~cleared", "Cleared from the list", true);
  const unassigned = run.scopes.get(UNASSIGNED);
  const { files, commands, subagents } = unassigned?.work ?? {};
  if (unassigned && current.length + others.length && (files || commands || subagents)) {
    list.rows.push({ kind: "scope", scope: unassigned });
  }
  addGroup("~deleted", "Deleted");
  for (const name of groups.keys()) {
    if (!name.startsWith("~")) addGroup(name, `Subagent's list: ${run.agentName(name)}`, !list.total);
  }
  const jobs = run.jobs.filter((job) => job.started <= step);
  if (heading("~jobs", "Background", jobs.length)) {
    for (const job of jobs) list.rows.push({ kind: "job", job, running: !job.ended || job.ended > step });
  }
  return list;
}

/** Returns the keys of the tasks that still hold one up. */
export function blockers(run: Run, state: State, step: number): string[] {
  return (isOpen(state) ? (state.blockedBy ?? []) : []).filter((key) => {
    const scope = run.scopes.get(key);
    const blocker = scope && stateAt(scope, step);
    return blocker && isOpen(blocker);
  });
}

/** Returns the main list's tasks that the run left open. */
export const remaining = (run: Run): State[] =>
  run.tasks.flatMap(({ states }) => states.slice(-1).filter((state) => counts(state) && isOpen(state)));

/** Writes a prompt that takes up a stopped run. */
export function remainingPrompt(run: Run): string {
  const lines = remaining(run).map((task) => {
    const waits = blockers(run, task, run.end).map((key) => run.scopes.get(key)?.title);
    const notes = [task.status === "in_progress" && "was in progress", waits.length && `after ${waits.join(", ")}`];
    const note = notes.filter(Boolean).join("; ");
    const description = task.description ? `\n  ${task.description.replaceAll("\n", "\n  ")}` : "";
    return `- #${task.id} ${task.subject ?? ""}${note && ` (${note})`}${description}`;
  });
  return `An earlier run stopped with these tasks unfinished. Check what is already done, then finish them.\n\n${lines.join("\n")}\n`;
}
