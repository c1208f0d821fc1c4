// The worker that holds the table of runs, in which Go filters them and sums them up.
import { computed, effect, type ReadonlySignal, signal } from "@preact/signals";
import type { Found, Hit, RunFilter, TableView } from "../generated/calls";
import { messageOf } from "../replay/words";
import { Engine } from "./engine";
import type { Entry, Listed } from "./pool";
import { nextTask } from "./watch";
import { browserZone } from "./zone";

export type Run = Entry & { row: Listed };

/** The runs to choose from, by their ids, and how to choose. */
export interface Question {
  runs: Map<number, Run>;
  filter: RunFilter;
  /** Set if what was said is searched: only the runs with a hit count. */
  hits?: Map<number, Hit>;
}

/** While files are being read, the worker rests this many times as long as it worked, to leave them the processor. */
const REST = 4;
const LONGEST_REST_MS = 1000;

const withoutBlobs = ({ row: { picked: _, ...row }, files, particulars }: Run): Found => ({ row, files, particulars });

export class Table {
  /** The latest answer. Questions that were overtaken before their turn get none. */
  readonly answer = signal<{ question: Question; view: TableView } | undefined>(undefined);
  readonly error = signal("");
  readonly behind = computed(() => !this.error.value && this.answer.value?.question !== this.question.value);

  private readonly engine = new Engine();
  private readonly zone = browserZone();
  private held = new Map<number, Run>();
  private asking = false;
  private wake?: () => void;
  private readonly unsubscribe: () => void;

  constructor(
    private readonly question: ReadonlySignal<Question>,
    private readonly reading: ReadonlySignal<boolean>,
  ) {
    this.unsubscribe = effect(() => {
      const { filter } = question.value;
      // The user's own change does not wait for a rest to end.
      if (!reading.value || filter !== this.answer.peek()?.question.filter) this.wake?.();
      queueMicrotask(() => this.catchUp());
    });
  }

  private async catchUp(): Promise<void> {
    if (this.asking) return;
    this.asking = true;
    while (this.behind.value) {
      const began = performance.now();
      await this.ask(this.question.value).catch((error) => {
        this.error.value = messageOf(error);
      });
      if (!this.reading.value || !this.held.size) continue;
      await new Promise<unknown>((resolve) => {
        this.wake = () => resolve(undefined);
        nextTask(Math.min(LONGEST_REST_MS, REST * (performance.now() - began))).then(resolve);
      });
    }
    this.asking = false;
  }

  private async ask(question: Question): Promise<void> {
    const { runs, filter, hits } = question;
    const found = [...runs].flatMap(([id, run]) => (this.held.get(id) === run ? [] : withoutBlobs(run)));
    const gone = [...this.held.keys()].filter((id) => !runs.has(id));
    this.held = runs;
    if (found.length || gone.length) await this.engine.changeTable({ found, gone });
    const request = { filter, searched: Boolean(hits), matched: [...(hits?.keys() ?? [])], zone: this.zone };
    this.answer.value = { question, view: await this.engine.viewTable(request) };
  }

  end(): void {
    this.unsubscribe();
    this.engine.end();
  }
}
