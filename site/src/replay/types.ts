/** How far a task has come. */
export type Status = "pending" | "in_progress" | "completed";

/** One task at one moment: an entry of `taskreplay tasks --json`. Empty fields are left out. */
export interface Task {
  /** Unique in the run. Ids repeat when a new list starts, so a second task "3" has the key "3~2". */
  key: string;
  id: string;
  subject?: string;
  description?: string;
  /** The text to show while the task is in progress. */
  activeForm?: string;
  status: Status;
  owner?: string;
  blocks?: string[];
  blockedBy?: string[];
  metadata?: Record<string, unknown>;
  /** Set once the task has left its list. */
  removed?: "deleted" | "cleared";
  /** The subagent whose own TodoWrite list holds the task. */
  list?: string;
}

/** A command, monitor or subagent that runs in the background. */
export interface Job {
  id: string;
  description?: string;
  status: "running" | "completed" | "failed" | "stopped";
  summary?: string;
  /** The step at which it started. */
  started: number;
  ended?: number;
}

/** A whole run, as docs/format.md describes it. Steps count from 1. Empty fields are left out. */
export interface Replay {
  format: "taskreplay";
  version: number;
  name?: string;
  detail?: "tasks" | "activity" | "full";
  redacted?: boolean;
  view?: { step: number; task?: string };
  outcome: {
    ending: "running" | "finished" | "turn-limit" | "budget-limit" | "error" | "interrupted" | "cut-off" | "unrecorded";
    summary: string;
    done?: number;
    total?: number;
    start?: number;
    durationMs?: number;
    costUsd?: number;
    model?: string;
  };
  files?: string[];
  agents?: { id: string; name?: string; step?: number }[];
  steps?: Step[];
  tasks?: History[];
  chapters?: { step: number; work: Work }[];
  unassigned?: Work;
  jobs?: Job[];
  findings?: Finding[];
  notices?: Notice[];
}

/** One entry of the timeline. A step that an export leaves out is empty. */
export interface Step {
  kind?: string;
  title?: string;
  tool?: string;
  fault?: "failed" | "refused" | "unanswered";
  task?: string;
  time?: number;
  /** Counts from 1 in the Replay's agents. */
  agent?: number;
  exit?: number;
  added?: number;
  removed?: number;
  tokens?: number;
  /** A command that went on as a job, and so has no exit code here. */
  background?: boolean;
  body?: Body;
}

/** The full content of a step. */
export interface Body {
  text?: string;
  command?: string;
  diff?: string;
  input?: { name: string; value: string }[];
  output?: string;
}

/** A task's revisions. Each has its status and removal, and the other fields that changed. */
export interface History extends Pick<Task, "key" | "id" | "list"> {
  revisions: (Omit<Task, "key" | "id" | "list"> & { step: number; order?: number })[];
  work?: Work;
}

/** What happened in some spans of steps, first and last included. */
export interface Work {
  spans?: [number, number][];
  inferred?: boolean;
  files?: number;
  added?: number;
  removed?: number;
  commands?: number;
  failures?: number;
  subagents?: number;
  shared?: number;
  tokens?: number;
  durationMs?: number;
}

/** Something that a reviewer should doubt. */
export interface Finding {
  kind: string;
  level: "warning" | "note";
  task?: string;
  step: number;
  message: string;
  quote?: string;
  /** The step of a quoted command. */
  cause?: number;
}

/** A problem with the input. */
export interface Notice {
  kind: string;
  file?: string;
  line?: number;
  lastLine?: number;
  message: string;
}
