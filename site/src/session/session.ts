import { batch, computed, effect, signal } from "@preact/signals";
import type { Replay, SummaryLine } from "../generated/replay";
import { FILTERS, type Filter, outline } from "../replay/activity";
import { Run, type Scope, startOf } from "../replay/run";
import { Playback } from "./playback";
import { Search } from "./search";
import type { Source } from "./source";

export type Tab = "Summary" | "Activity" | "Changes" | "Findings";

export interface Moment {
  step?: number;
  task?: string;
  /** The fingerprint of the run that it is of, if an address says. */
  run?: string;
}

/** What a small screen shows, one at a time: the list, its selected row, the tab, or the step at the playhead. */
export type Pane = "list" | "row" | "tab" | "step";

interface Place {
  pane: Pane;
  tab: Tab;
  selected?: Scope;
}

/** A longer run's net diff takes a while, so its Summary only counts the files that were edited. */
const MEASURED_STEPS = 10_000;

let sessions = 0;

/** One open replay, and where its reader is in it. It knows nothing of the DOM. */
export class Session {
  readonly id = ++sessions;
  readonly run: Run;
  readonly playback: Playback;
  readonly search: Search;
  readonly selected = signal<Scope | undefined>(undefined);
  readonly filter = signal<Filter | undefined>(undefined);
  readonly tab = signal<Tab>("Summary");
  readonly pane = signal<Pane>("tab");
  /** The places that Back on a small screen returns to. */
  readonly trail = signal<Place[]>([]);
  readonly summary = signal<SummaryLine[]>([]);
  readonly outline = computed(() => outline(this.run, this.selected.value, this.filter.value));

  constructor(
    replay: Replay,
    readonly source: Source,
  ) {
    this.run = new Run(replay);
    this.playback = new Playback(this.run.end);
    this.search = new Search(source, this.run.end, (step) => this.lists(step));
    this.summary.value = replay.summary ?? [];
    // The Summary is of the whole run, so it gives way when the reader turns to a part.
    let before = this.moment;
    effect(() => {
      const { step, task } = this.moment;
      const turned = (step !== before.step && step !== this.run.end) || (task && task !== before.task);
      before = { step, task };
      if (!turned || this.tab.peek() !== "Summary") return;
      this.tab.value = "Activity";
      if (this.pane.peek() === "tab") this.pane.value = "list";
    });
    if (replay.view) this.go(replay.view);
  }

  /** Returns a session of the same run when it has grown, in the same place. A playhead at the end stays at the end. */
  async grown(replay: Replay, source: Source): Promise<Session> {
    const next = new Session(replay, source);
    if (this.tab.value === "Summary") await next.measure();
    next.go({ ...this.moment, step: this.step === this.run.end ? undefined : this.step });
    batch(() => {
      const places = this.trail.value.map((place) => ({
        ...place,
        selected: next.run.scopes.get(place.selected?.key ?? ""),
      }));
      [next.tab.value, next.pane.value, next.trail.value] = [this.tab.value, this.pane.value, places];
      next.filter.value = this.filter.value;
      [next.playback.speed.value, next.playback.playing.value] = [
        this.playback.speed.value,
        this.playback.playing.value,
      ];
    });
    next.search.find(this.search.query.value);
    return next;
  }

  /** Puts the sums of the net diff into the Summary. */
  async measure(): Promise<void> {
    const lines = this.run.end <= MEASURED_STEPS && (await this.source.measure?.().catch(() => undefined));
    if (lines) this.summary.value = lines;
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

  /** The step to show in full: the playhead's or, if that is outside the selection, the selection's latest work. */
  get shown(): number {
    const scope = this.selected.value;
    return scope && !this.run.belongs(scope, this.step) ? this.run.latestWork(scope, this.step) : this.step;
  }

  /** Says whether a step is within the selection and the filter. */
  lists(step: number): boolean {
    const [scope, filter] = [this.selected.value, this.filter.value];
    return (!scope || this.run.belongs(scope, step)) && (!filter || FILTERS[filter].test(this.run, step));
  }

  /** Goes on to a pane, from which Back returns. */
  enter(pane: Pane, tab = this.tab.value): void {
    const from = { pane: this.pane.value, tab: this.tab.value, selected: this.selected.value };
    if (pane === from.pane && tab === from.tab) return;
    batch(() => {
      this.trail.value = [...this.trail.value, from];
      this.pane.value = pane;
      this.tab.value = tab;
    });
  }

  back(): void {
    const place = this.trail.value.at(-1);
    if (!place) return;
    batch(() => {
      this.trail.value = this.trail.value.slice(0, -1);
      this.pane.value = place.pane;
      this.tab.value = place.tab;
      this.selected.value = place.selected;
      if (place.tab === "Summary") this.playback.seek(this.run.end);
    });
  }

  /** Goes to a tab, or to the list, and starts a new trail there. */
  switchTo(tab?: Tab): void {
    batch(() => {
      this.trail.value = [];
      this.pane.value = tab ? "tab" : "list";
      this.tab.value = tab ?? this.tab.value;
    });
  }

  /** Selects a scope, or lets go of it if it is selected. */
  toggle(scope: Scope | undefined): void {
    batch(() => {
      const next = this.selected.value === scope ? undefined : scope;
      if (next && this.pane.value === "list") this.enter("row");
      else if (!next && this.pane.value === "row") this.switchTo();
      this.selected.value = next;
    });
  }

  /** Shows a step in the Activity view, lifting a selection or filter that would hide it. */
  reveal(step: number): void {
    batch(() => {
      const [scope, filter] = [this.selected.value, this.filter.value];
      this.enter("step", "Activity");
      if (scope && !this.run.belongs(scope, step)) this.selected.value = undefined;
      if (filter && !FILTERS[filter].test(this.run, step)) this.filter.value = undefined;
      this.playback.seek(step);
    });
  }

  /** Plays or pauses. From the end, it plays from the start of the selection, or of the run. */
  play(): void {
    this.playback.toggle(this.selected.value ? startOf(this.selected.value) : 0);
  }

  async nextMatch(direction: 1 | -1): Promise<void> {
    if (!this.search.total.value) await this.search.done;
    batch(() => {
      const hit = this.search.visit(this.step, direction);
      if (hit) this.reveal(hit.step);
    });
  }

  nextChange(direction: 1 | -1): void {
    this.playback.seek(this.run.nextChange(this.step, direction));
  }
}
