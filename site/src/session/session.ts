import { batch, computed, effect, signal } from "@preact/signals";
import type { Overview, Replay, StoryEntry, SummaryLine } from "../generated/replay";
import { FILTERS, type Filter, outline } from "../replay/activity";
import { isPrompt, Run, type Scope, startOf } from "../replay/run";
import { misfitOf } from "./misfit";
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

/** Where a reader is, as plain data that the browser's history can keep. With no step, it is at the run's end. */
export interface Place extends Moment {
  pane: Pane;
  tab: Tab;
}

const FINISH_AFTER_MS = 200;
/** A run of more steps than this is measured only once its diff is wanted. */
const MEASURED_UNASKED = 10_000;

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
  /** The places that Back returns to. */
  readonly trail = signal<Place[]>([]);
  readonly summary = signal<SummaryLine[]>([]);
  readonly story = signal<StoryEntry[]>([]);
  /** Becomes true when counts of files and lines have come after the run was opened. */
  readonly measured = signal(false);
  readonly outline = computed(() => outline(this.run, this.selected.value, this.filter.value));
  /** Says why the link that was followed does not fit this run. */
  readonly misfit = signal("");
  /** The moment from which a move makes the Summary give way. */
  private rested: Moment;
  /** The file that the net diff scrolls to when it is next drawn. */
  private soughtFile?: string;

  constructor(
    replay: Replay,
    readonly source: Source,
  ) {
    this.run = new Run(replay);
    this.playback = new Playback(this.run.end);
    this.search = new Search(source, this.run.end, (step) => this.lists(step));
    this.summary.value = replay.summary ?? [];
    this.story.value = replay.story ?? [];
    // The Summary is of the whole run, so it gives way when the reader turns to a part.
    this.rested = this.moment;
    effect(() => {
      const { step, task } = this.moment;
      const before = this.rested;
      const turned = (step !== before.step && step !== this.run.end) || (task && task !== before.task);
      this.rested = { step, task };
      if (!turned || this.tab.peek() !== "Summary") return;
      this.tab.value = "Activity";
      if (this.pane.peek() === "tab") this.pane.value = "list";
    });
    effect(() => void (this.tab.value === "Changes" && this.measure()));
    // The replies that are on show are asked for first.
    if (replay.unfinished || this.run.end <= MEASURED_UNASKED) setTimeout(() => this.measure(), FINISH_AFTER_MS);
    if (replay.view) this.go(replay.view);
  }

  /** Returns a session of the same run when it has grown, in the same place. A playhead at the end stays at the end. */
  async grown(replay: Replay, source: Source): Promise<Session> {
    const next = new Session(replay, source);
    if (this.measured.value) await next.measure();
    batch(() => {
      next.restore(this.place, this.trail.value);
      next.filter.value = this.filter.value;
      [next.playback.speed.value, next.playback.playing.value] = [
        this.playback.speed.value,
        this.playback.playing.value,
      ];
    });
    next.search.find(this.search.query.value);
    return next;
  }

  /** Gives a long run, which opens without them, the counts of its net diff and the rest of its story. */
  async measure(): Promise<void> {
    const { outcome, unfinished } = this.run.replay;
    if (this.measured.peek() || !(outcome.changes?.uncounted || unfinished)) return;
    const counts = await this.source.measure?.().catch(() => undefined);
    if (!counts) return;
    for (const [name, work] of Object.entries(counts.work)) {
      Object.assign(this.run.scopes.get(name)?.work ?? {}, { uncounted: false }, work);
    }
    batch(() => {
      this.summary.value = counts.summary;
      this.story.value = counts.story ?? [];
      this.measured.value = true;
    });
  }

  get step(): number {
    return this.playback.step.value;
  }

  get moment(): Moment & { step: number } {
    return { step: this.step, task: this.selected.value?.key };
  }

  get place(): Place {
    const { step, task } = this.moment;
    return { pane: this.pane.value, tab: this.tab.value, step: step < this.run.end ? step : undefined, task };
  }

  /** Goes to the moment of a link, or as near to it as this run allows. */
  go(moment: Moment): void {
    batch(() => {
      this.moveTo(moment);
      this.misfit.value = misfitOf(this.run, moment);
    });
  }

  private moveTo({ step, task }: Moment): void {
    this.playback.seek(step ?? this.run.end);
    this.selected.value = this.run.scopes.get(task ?? "");
  }

  /** Puts the reader at a place just as it was. */
  restore(place: Place, trail: Place[]): void {
    batch(() => {
      this.moveTo(place);
      this.rested = this.moment;
      [this.pane.value, this.tab.value, this.trail.value] = [place.pane, place.tab, trail];
    });
  }

  /** The step to show in full: the playhead's or, if that is outside the selection, its prompt or its latest work. */
  get shown(): number {
    const scope = this.selected.value;
    if (!scope || this.run.belongs(scope, this.step)) return this.step;
    return isPrompt(scope) ? scope.step : this.run.latestWork(scope, this.step);
  }

  /** Says whether a step is within the selection and the filter. */
  lists(step: number): boolean {
    const [scope, filter] = [this.selected.value, this.filter.value];
    return (!scope || this.run.belongs(scope, step)) && (!filter || FILTERS[filter].test(this.run, step));
  }

  /** Goes on to a pane, from which Back returns. */
  enter(pane: Pane, tab = this.tab.value): void {
    const from = this.place;
    if (pane === from.pane && tab === from.tab) return;
    batch(() => {
      this.trail.value = [...this.trail.value, from];
      this.pane.value = pane;
      this.tab.value = tab;
    });
  }

  /** Returns to the place before. Between the panes of one tab, the playhead stays where the reader has put it. */
  back(): void {
    const place = this.trail.value.at(-1);
    if (!place) return;
    const step = place.tab === this.tab.value ? this.step : place.step;
    this.restore({ ...place, step }, this.trail.value.slice(0, -1));
  }

  /** Shows the list, the diff or the findings of the whole run, wherever the playhead and the selection were. */
  showOverview(overview: Overview, task?: string): void {
    batch(() => {
      if (overview === "tasks") this.enter("list");
      else this.enter("tab", overview === "changes" ? "Changes" : "Findings");
      this.moveTo({ task });
      this.rested = this.moment;
    });
  }

  /** Opens what a line of the Summary says. */
  follow({ opens, task, step = 0 }: Pick<SummaryLine, "opens" | "task" | "step">): void {
    if (opens) this.showOverview(opens, task);
    else this.reveal(step);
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

  /** Goes to a file in the net diff. */
  showFile(path: string): void {
    this.soughtFile = path;
    this.switchTo("Changes");
  }

  takeSoughtFile(): string | undefined {
    const path = this.soughtFile;
    this.soughtFile = undefined;
    return path;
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

  /** Moves the playhead to the next prompt in a direction. If a prompt is selected, the selection goes along. */
  nextPrompt(direction: 1 | -1): void {
    const { run, step } = this;
    const scope = this.selected.value;
    const here = isPrompt(scope) ? scope : run.promptAt(step);
    // From within a chapter, the previous prompt is its own.
    const stays = direction < 0 && !isPrompt(scope) && here?.step !== step;
    const next = stays ? here : run.prompts[(here?.number ?? 0) - 1 + direction];
    if (!next) return;
    batch(() => {
      if (isPrompt(scope)) this.selected.value = next;
      else if (scope) this.toggle(undefined);
      this.playback.seek(next.step);
    });
  }

  nextChange(direction: 1 | -1): void {
    this.playback.seek(this.run.nextChange(this.step, direction));
  }
}
