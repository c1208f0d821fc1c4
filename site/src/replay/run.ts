// Look-ups on a Replay. No rule of a transcript is applied here: the tracker has done that.
import type { Finding, History, Job, Replay, Step, StoryEntry, SummaryLine, Task, Work } from "../generated/replay";
import { label } from "./words";

/** A task as one of its revisions left it. Its dependencies are keys. */
export interface State extends Task {
  step: number;
  order?: number;
  /** What this revision changed in a large metadata; see metadataOf. */
  patch?: Task["metadata"];
}

/** Something that has a lane and evidence: a task, a chapter, or the work under no task. */
export interface Scope {
  key: string;
  title: string;
  work: Work;
  /** Set where only one subagent's steps count. */
  agent?: number;
  /** Empty unless it is a task. */
  states: State[];
  findings: Finding[];
}

/** One prompt and all that followed it. */
export interface Prompt extends Scope {
  /** Counts from 1. */
  number: number;
  step: number;
  /** Its closing reply. */
  reply?: number;
  /** A replay of an earlier release has none. */
  story?: StoryEntry;
  /** A shared review leaves it out. */
  withheld?: boolean;
}

export const isPrompt = (scope: Scope | undefined): scope is Prompt => scope !== undefined && "number" in scope;

export const isWithheld = (scope: Scope | undefined): boolean => isPrompt(scope) && scope.withheld === true;

/** A task's key never begins with a tilde. */
export const UNASSIGNED = "~none";

/** Returns the index of the last item at or before a step, or -1. */
export function lastAt<T>(items: ArrayLike<T>, step: number, stepOf: (item: T) => number): number {
  let low = 0;
  for (let high = items.length; low < high; ) {
    const middle = (low + high) >>> 1;
    if (stepOf(items[middle] as T) <= step) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}

export const stateAt = ({ states }: Scope, step: number): State | undefined =>
  states[lastAt(states, step, (state) => state.step)];

/** Returns a state's metadata, with the patches up to it. */
export function metadataOf({ states }: Scope, state: State): [string, unknown][] {
  const patches = states.filter(({ step, metadata }) => step <= state.step && metadata === state.metadata);
  const all = new Map(
    [state.metadata, ...patches.map(({ patch }) => patch)].flatMap((part) => Object.entries(part ?? {})),
  );
  return [...all].filter(([, value]) => value !== null);
}

/** Returns the step at which a scope's work began, or else its task. */
export const startOf = ({ work, states }: Scope): number => work.spans?.[0]?.[0] ?? states[0]?.step ?? 0;

export const isOpen = (task: Task): boolean =>
  !task.removed && task.status !== "completed" && task.status !== "cancelled";

export const isActive = (task: Task): boolean => !task.removed && task.status === "in_progress";

export const isInternal = (task: Task): boolean => Boolean(task.metadata?._internal);

/** Says whether a task is part of "4 of 5 done". Finished work counts however it left the list. */
export const counts = (task: Task): boolean =>
  !task.list &&
  !isInternal(task) &&
  task.status !== "cancelled" &&
  (task.removed !== "deleted" || task.status === "completed");

export function groupBy<K, T>(items: Iterable<T>, keyOf: (item: T) => K): Map<K, T[]> {
  const groups = new Map<K, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return groups;
}

const prepared = new WeakMap<History, State[]>();

/** Does the larger part of making a Run ahead, so that a long one can be made a batch at a time. */
export function prepare(tasks: History[]): void {
  for (const history of tasks) prepared.set(history, statesOf(history));
}

function statesOf({ key, id, list, revisions }: History): State[] {
  let last: Partial<State> = {};
  return revisions.map((revision) => {
    // One shape for every state keeps a pass over ten thousand of them fast.
    const state: State = {
      key,
      id,
      list,
      step: revision.step,
      status: revision.status,
      removed: revision.removed,
      subject: revision.subject ?? last.subject,
      description: revision.description ?? last.description,
      activeForm: revision.activeForm ?? last.activeForm,
      owner: revision.owner ?? last.owner,
      blocks: revision.blocks ?? last.blocks,
      blockedBy: revision.blockedBy ?? last.blockedBy,
      metadata: revision.metadata ?? last.metadata,
      patch: revision.metadata ? undefined : revision.metadataPatch,
      order: revision.order ?? last.order,
    };
    last = state;
    return state;
  });
}

export class Run {
  readonly steps: Step[];
  readonly findings: Finding[];
  readonly jobs: Job[];
  readonly tasks: Scope[];
  /** The main list's tasks. */
  readonly lanes: Scope[];
  /** The chapters to list. Beside tasks, a single one would only repeat the whole run, so there are none then. */
  readonly prompts: Prompt[];
  /** What the user said at a call: a refusal, or answers to its questions. */
  readonly remarks: Map<number | undefined, SummaryLine[]>;
  readonly scopes = new Map<string, Scope>();
  /** Holds 1 at each step that changed a task. */
  readonly changes: Uint8Array;
  /** The steps that ran checks. */
  readonly checks: number[] = [];
  private readonly agentNumbers: Map<string, number>;

  constructor(readonly replay: Replay) {
    this.steps = replay.steps ?? [];
    this.findings = replay.findings ?? [];
    this.jobs = replay.jobs ?? [];
    this.changes = new Uint8Array(this.end + 1);
    for (let n = 1; n <= this.end; n++) if (this.steps[n - 1]?.check) this.checks.push(n);
    this.agentNumbers = new Map(replay.agents?.map((agent, i) => [agent.id, i + 1]));
    this.tasks = (replay.tasks ?? []).map((history) => this.task(history));
    const chapters = (replay.chapters ?? []).map(({ step, reply, work, withheld }, i): Prompt => {
      const [number, story] = [i + 1, replay.story?.[i]];
      const title = story?.title || this.step(step).title || `Prompt ${number}`;
      const scope = { key: `~${number}`, title, work, states: [], findings: [] };
      return this.add({ ...scope, number, step, reply, story, withheld });
    });
    const remarks = (replay.story ?? []).flatMap(({ lines = [] }) => lines.filter(({ topic }) => topic === "remark"));
    this.remarks = groupBy(remarks, ({ step }) => step);
    if (replay.unassigned) {
      this.add({ key: UNASSIGNED, title: "Work under no task", work: replay.unassigned, states: [], findings: [] });
    }
    for (const finding of this.findings) this.scopes.get(finding.task ?? "")?.findings.push(finding);
    this.lanes = this.tasks.filter(({ states }) => states.some((state) => !state.list && !isInternal(state)));
    this.prompts = this.lanes.length && chapters.length < 2 ? [] : chapters;
  }

  private task(history: History): Scope {
    const states = prepared.get(history) ?? statesOf(history);
    for (const { step } of states) this.changes[step] = 1;
    const agent = this.agentNumbers.get(history.list ?? "");
    const title = label(states.at(-1) as State);
    return this.add({ key: history.key, title, work: history.work ?? {}, agent, states, findings: [] });
  }

  private add<S extends Scope>(scope: S): S {
    this.scopes.set(scope.key, scope);
    return scope;
  }

  /** What the work is divided into: the main list's tasks, or the prompts where there are none. */
  get parts(): Scope[] {
    return this.lanes.length ? this.lanes : this.prompts;
  }

  /** The last step. */
  get end(): number {
    return this.steps.length;
  }

  get lacksSubagents(): boolean {
    return this.replay.notices?.some((notice) => notice.kind === "missing-subagents") ?? false;
  }

  /** Says whether it is only the part of a session that a shared review holds. */
  get isPart(): boolean {
    return this.replay.notices?.some((notice) => notice.kind === "part") ?? false;
  }

  /** Says whether any step from one to another is of a chapter that a shared review leaves out. */
  withholds(first: number, until = first): boolean {
    return (
      this.replay.chapters?.some(({ withheld, step, last = step }) => withheld && step <= until && last >= first) ??
      false
    );
  }

  step(number: number): Step {
    return this.steps[number - 1] ?? {};
  }

  /** Returns a subagent's place from 1, given its id, or 0. */
  agentNumber(id: string): number {
    return this.agentNumbers.get(id) ?? 0;
  }

  agentName(agent: number | string): string {
    const number = typeof agent === "string" ? this.agentNumber(agent) : agent;
    return this.replay.agents?.[number - 1]?.name ?? `Subagent ${number || agent}`;
  }

  /** Returns the step that started the subagent that made a step, or 0. */
  parent(number: number): number {
    const agent = this.step(number).agent;
    const call = (agent && this.replay.agents?.[agent - 1]?.step) || 0;
    return call < number ? call : 0;
  }

  /** Returns the milliseconds from the start to a step, if a step near it has a time. */
  elapsed(number: number): number | undefined {
    const start = this.replay.outcome.start;
    for (let at = number; start && at > Math.max(0, number - 50); at--) {
      const time = this.step(at).time;
      if (time) return time - start;
    }
    return undefined;
  }

  holds({ work: { spans = [] }, agent }: Scope, number: number): boolean {
    const span = spans[lastAt(spans, number, ([first]) => first)];
    return span !== undefined && number <= span[1] && (!agent || this.step(number).agent === agent);
  }

  /** Says whether a step is part of a scope's work, or of its task's history. */
  belongs(scope: Scope, number: number): boolean {
    return this.holds(scope, number) || this.step(number).task === scope.key || stateAt(scope, number)?.step === number;
  }

  /** Returns a scope's last edit or command up to a step, or else the start of its work. */
  latestWork(scope: Scope, until: number): number {
    for (const [first, last] of scope.work.spans?.toReversed() ?? []) {
      for (let at = Math.min(last, until); at >= first; at--) {
        const { kind } = this.step(at);
        if ((kind === "edit" || kind === "command") && this.holds(scope, at)) return at;
      }
    }
    return stateAt(scope, until)?.step ?? startOf(scope);
  }

  /** Returns what its agent last said before a step, if that was shortly before, and the next check after it. */
  around(number: number): { said?: number; check?: number } {
    let said: number | undefined;
    for (let at = number - 1; !said && at > Math.max(0, number - 30) && this.step(at).kind !== "prompt"; at--) {
      if (this.step(at).kind === "reply" && this.step(at).agent === this.step(number).agent) said = at;
    }
    return { said, check: this.checks[lastAt(this.checks, number, (n) => n) + 1] };
  }

  /** Returns the listed prompt that a step comes under. */
  promptAt(number: number): Prompt | undefined {
    return this.prompts[lastAt(this.prompts, number, ({ step }) => step)];
  }

  /** Returns the last prompt of the user up to a step. */
  promptBefore(number: number): number | undefined {
    for (let at = number; at > 0; at--) {
      if (this.step(at).kind === "prompt" && !this.step(at).agent) return at;
    }
    return undefined;
  }

  /** Returns the next step in a direction that changed a task or began a chapter, or else the run's end. */
  nextChange(from: number, direction: 1 | -1): number {
    let at = from + direction;
    while (at > 0 && at < this.end && !(this.tasks.length ? this.changes[at] : this.step(at).kind === "prompt")) {
      at += direction;
    }
    return at;
  }
}
