// Sorts a run's tasks into groups at any step, in one pass that is quick enough for ten thousand of them a frame.
import { counts, isActive, type Scope, type State, stateAt } from "./run";

export interface Group {
  members: State[];
  /** The member that changed last, of those still on a list. */
  latest?: State;
}

interface Filling extends Group {
  name: string;
  /** The step of the latest member. */
  changed: number;
}

export interface Tally {
  /** In the order of their first members. */
  groups: Map<string, Group>;
  done: number;
  active: number;
  total: number;
}

// No list's id begins with a tilde.
export const groupOf = ({ list, removed }: State): string =>
  list ?? (removed === "deleted" ? "~deleted" : removed === "cleared" ? "~cleared" : "~current");

const [COUNTED, DONE, ACTIVE, LISTED, ORDERED] = [1, 2, 4, 8, 16];

function traitsOf(state: State): number {
  const progress = state.status === "completed" ? DONE : isActive(state) ? ACTIVE : 0;
  return (
    (counts(state) ? COUNTED | progress : 0) | (state.removed ? 0 : LISTED) | (state.order === undefined ? 0 : ORDERED)
  );
}

/** At any step most tasks are settled or not yet made. What a pass needs of those lies side by side, so it visits none. */
export class TaskIndex {
  private readonly firsts: number[];
  private readonly lasts: number[];
  private readonly finals: State[];
  private readonly traits: number[];
  private readonly groups: string[];

  constructor(private readonly tasks: Scope[]) {
    this.firsts = tasks.map(({ states }) => states[0]?.step ?? 0);
    this.finals = tasks.map(({ states }) => states.at(-1) as State);
    this.lasts = this.finals.map(({ step }) => step);
    this.traits = this.finals.map(traitsOf);
    this.groups = this.finals.map(groupOf);
  }

  at(step: number): Tally {
    const { firsts, lasts, finals } = this;
    const groups = new Map<string, Filling>();
    const tally: Tally = { groups, done: 0, active: 0, total: 0 };
    let seen = 0;
    let group: Filling | undefined;
    for (let i = 0; i < finals.length; i++) {
      if ((firsts[i] as number) > step) continue;
      const settled = (lasts[i] as number) <= step;
      const state = (settled ? finals[i] : stateAt(this.tasks[i] as Scope, step)) as State;
      const traits = settled ? (this.traits[i] as number) : traitsOf(state);
      const changed = settled ? (lasts[i] as number) : state.step;
      const name = settled ? (this.groups[i] as string) : groupOf(state);
      if (group?.name !== name) group = groups.get(name);
      if (!group) {
        group = { name, members: [], latest: undefined, changed: 0 };
        groups.set(name, group);
      }
      group.members.push(state);
      if (traits & LISTED && changed > group.changed) {
        group.latest = state;
        group.changed = changed;
      }
      if (traits & COUNTED) tally.total++;
      if (traits & DONE) tally.done++;
      if (traits & ACTIVE) tally.active++;
      seen |= traits;
    }
    if (seen & ORDERED) for (const { members } of groups.values()) members.sort((a, b) => place(a) - place(b));
    return tally;
  }
}

const place = (state: State): number => (state.removed ? 0 : (state.order ?? 0));
