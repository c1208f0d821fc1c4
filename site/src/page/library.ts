// The runs in some folders, and what the user has made of their table.
import { batch, computed, signal } from "@preact/signals";
import type { Hit, RunFilter } from "../generated/calls";
import { type Column, sorted } from "./columns";
import type { Engine } from "./engine";
import type { Picked } from "./files";
import { Grep } from "./grep";
import { type Listed, Pool } from "./pool";
import { type Run, Table } from "./table";

/** A row as it is shown: with the name of its project, and its line that matches a search. */
export interface Shown extends Listed {
  /** The index of its main file. It stays the same when the run is read again. */
  id: number;
  match?: Hit;
}

/** Go's filter, with a number of days back from now in place of a time. */
export type Choices = Omit<RunFilter, "search" | "since" | "until" | "project"> & { days?: number };

export interface Sought {
  text: string;
  /** Looks in what was said, and not in titles and paths. */
  said: boolean;
  outputs: boolean;
}

export class Library {
  readonly pool: Pool;
  readonly table: Table;
  /** Settles when the reading has ended or been cancelled. */
  readonly finished: Promise<void>;
  /** By their ids. */
  readonly runs = computed(
    () => new Map(this.pool.entries.value.flatMap((one) => (one.row ? [[one.files?.[0] ?? 0, one as Run]] : []))),
  );
  readonly problems = computed(() => this.pool.entries.value.flatMap(({ problem }) => problem ?? []));
  /** A sentence for each other file that gave no run. */
  readonly passedOver = computed(() => [
    ...this.unread,
    ...this.pool.entries.value.flatMap(({ passedOver }) => passedOver ?? []),
  ]);

  readonly sought = signal<Sought>({ text: "", said: false, outputs: false });
  readonly grep = signal<Grep | undefined>(undefined);
  readonly choices = signal<Choices>({});
  readonly order = signal({ column: "When" as Column, reversed: false });
  readonly ticked = signal<Shown[]>([]);
  /** The two runs of the comparison that is open, or that waits behind one of them. */
  readonly compared = signal<Shown[] | undefined>(undefined);

  readonly view = computed(() => this.table.answer.value?.view);
  readonly shown = computed(() => sorted(this.passing.value, this.order.value));
  /** Says whether more rows may come, or go, without the user's doing. */
  readonly busy = computed(() => this.reading.value || this.table.behind.value || !!this.grep.value?.left.value);

  private readonly reading = computed(() => this.pool.state.value === "reading");
  private readonly filter = computed((): RunFilter => {
    const [{ days, changed, ...rest }, { text, said }] = [this.choices.value, this.sought.value];
    return { ...rest, changed: changed?.trim(), search: said ? "" : text, since: days && Date.now() - days * 864e5 };
  });
  private readonly passing = computed(() => {
    if (!this.table.answer.value) return [];
    const { question, view } = this.table.answer.value;
    return view.shown.map((id): Shown => {
      const { row } = question.runs.get(id) as Run;
      return { ...row, id, projectName: view.projects[row.project ?? ""]?.name, match: question.hits?.get(id) };
    });
  });

  constructor(
    readonly files: Picked[],
    clusters: number[][],
    first: Engine,
    /** What was passed over for its name alone. */
    private readonly unread: string[] = [],
  ) {
    this.pool = new Pool(files, clusters, first);
    this.finished = this.pool.finished;
    const question = computed(() => ({
      runs: this.runs.value,
      filter: this.filter.value,
      hits: this.grep.value?.hits.value,
    }));
    this.table = new Table(question, this.reading);
  }

  /** Ends all of its workers, for good. */
  stop(): void {
    this.pool.stop();
    this.grep.value?.end();
    this.table.end();
  }

  choose(choices: Choices): void {
    this.choices.value = { ...this.choices.value, ...choices };
  }

  /** Changes the search. One of what was said cancels the last. */
  seek(change: Partial<Sought>): void {
    const sought = { ...this.sought.value, ...change };
    const [last, text] = [this.grep.value, sought.said ? sought.text.trim() : ""];
    batch(() => {
      this.sought.value = sought;
      if (last?.query.text === text && last.query.outputs === sought.outputs) return;
      last?.end();
      this.grep.value = text ? new Grep({ text, outputs: sought.outputs }, this.runs) : undefined;
    });
  }

  /** Reads a run again if its files have changed. */
  async refresh(id: number): Promise<void> {
    const row = this.runs.value.get(id)?.row;
    const fresh = row && (await this.pool.refresh(row));
    if (fresh) this.ticked.value = this.ticked.value.map((other) => (other.id === id ? { ...fresh, id } : other));
  }

  sortBy(column: Column): void {
    this.order.value = { column, reversed: this.order.value.column === column && !this.order.value.reversed };
  }

  /** Of three ticks, the first gives way. */
  tick(row: Shown): void {
    const others = this.ticked.value.filter(({ id }) => id !== row.id);
    this.ticked.value = others.length < this.ticked.value.length ? others : [...others.slice(-1), row];
  }
}
