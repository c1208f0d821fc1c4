import { batch, computed, signal } from "@preact/signals";
import type { Replay } from "../generated/replay";
import { FILTERS, type Filter, outline } from "../replay/activity";
import { Run, type Scope, startOf } from "../replay/run";
import { Playback } from "./playback";
import { Search } from "./search";
import type { Source } from "./source";

export type Tab = "Activity" | "Changes" | "Findings";

export interface Moment {
  step?: number;
  task?: string;
}

let sessions = 0;

/** One open replay, and where its reader is in it. It knows nothing of the DOM. */
export class Session {
  readonly id = ++sessions;
  readonly run: Run;
  readonly playback: Playback;
  readonly search: Search;
  readonly selected = signal<Scope | undefined>(undefined);
  readonly filter = signal<Filter | undefined>(undefined);
  readonly tab = signal<Tab>("Activity");
  readonly outline = computed(() => outline(this.run, this.selected.value, this.filter.value));

  constructor(
    replay: Replay,
    readonly source: Source,
  ) {
    this.run = new Run(replay);
    this.playback = new Playback(this.run.end);
    this.search = new Search(source, this.run.end);
    if (replay.view) this.go(replay.view);
  }

  get step(): number {
    return this.playback.step.value;
  }

  get moment(): Moment & { step: number } {
    return { step: this.step, task: this.selected.value?.key };
  }

  go({ step, task }: Moment): void {
    batch(() => {
      this.playback.seek(step ?? this.run.end);
      this.selected.value = this.run.scopes.get(task ?? "");
    });
  }

  /** Selects a scope, or lets go of it if it is selected. */
  toggle(scope: Scope | undefined): void {
    this.selected.value = this.selected.value === scope ? undefined : scope;
  }

  /** Shows a step in the Activity view, lifting a selection or filter that would hide it. */
  reveal(step: number): void {
    batch(() => {
      const [scope, filter] = [this.selected.value, this.filter.value];
      if (scope && !this.run.belongs(scope, step)) this.selected.value = undefined;
      if (filter && !FILTERS[filter].test(this.run, step)) this.filter.value = undefined;
      this.tab.value = "Activity";
      this.playback.seek(step);
    });
  }

  /** Plays or pauses. From the end, it plays from the start of the selection, or of the run. */
  play(): void {
    this.playback.toggle(this.selected.value ? startOf(this.selected.value) : 0);
  }

  nextMatch(direction: 1 | -1): void {
    const match = this.search.next(this.step, direction);
    if (match) this.reveal(match);
  }

  nextChange(direction: 1 | -1): void {
    this.playback.seek(this.run.nextChange(this.step, direction));
  }
}
