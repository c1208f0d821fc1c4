// One search of what was said in many runs, by workers of its own. Ending them is how it is cancelled.
import { batch, computed, effect, type ReadonlySignal, signal } from "@preact/signals";
import type { Hit, Query } from "../generated/calls";
import { messageOf } from "../replay/words";
import { readCurrent } from "./current";
import { Engine } from "./engine";
import type { Run } from "./table";

const MOST_WORKERS = 6;
/** It begins once the typing has paused for this long. */
const PAUSE_MS = 250;
/** What it finds is shown no more often than this. */
const PUBLISH_MS = 150;

export class Grep {
  /** By the id of the run. */
  readonly hits = signal(new Map<number, Hit>());
  /** A sentence for each run that could not be searched. */
  readonly problems = signal<string[]>([]);
  /** The number of runs that are still to be searched. */
  readonly left = computed(() => [...this.runs.value.values()].filter((run) => !this.done.value.has(run)).length);

  private readonly done = signal(new Set<Run>());
  private readonly taken = new Set<Run>();
  private readonly results = new Map<number, { run: Run; hit?: Hit; problem?: string }>();
  /** The newest run is last. */
  private queue: [number, Run][] = [];
  private readonly engines = new Set<Engine>();
  private timer?: ReturnType<typeof setTimeout>;
  private unsubscribe?: () => void;
  private ended = false;

  /** It also searches the runs that come later, and those that are read again. */
  constructor(
    readonly query: Query,
    private readonly runs: ReadonlySignal<Map<number, Run>>,
  ) {
    setTimeout(() => {
      if (!this.ended) this.unsubscribe = effect(() => this.enqueue(runs.value));
    }, PAUSE_MS);
  }

  private enqueue(runs: Map<number, Run>): void {
    this.queue = [...runs].filter(([, run]) => !this.taken.has(run));
    this.queue.sort(([, a], [, b]) => (a.row.last ?? 0) - (b.row.last ?? 0));
    const workers = Math.min(this.queue.length, MOST_WORKERS, navigator.hardwareConcurrency || 2);
    for (let i = this.engines.size; i < workers; i++) this.work();
  }

  private async work(): Promise<void> {
    const engine = new Engine();
    this.engines.add(engine);
    let failed = false;
    while (!failed && !this.ended && this.queue.length) {
      const [id, run] = this.queue.pop() as [number, Run];
      const { picked, path, title } = run.row;
      this.taken.add(run);
      const search = () => engine.grep(picked, title, this.query);
      const result = await readCurrent(engine, picked, search, () => true).catch((error) => {
        failed = true;
        const why = messageOf(error);
        return { problem: why.startsWith(path) ? why : `${path}: ${why}` };
      });
      if (this.runs.peek().get(id) === run) this.results.set(id, { run, ...result });
      if (!this.ended) this.timer ??= setTimeout(() => this.publish(), PUBLISH_MS);
    }
    engine.end();
    this.engines.delete(engine);
    // A file that kills its worker costs only its own run.
    if (!this.ended && this.queue.length) this.work();
  }

  private publish(): void {
    this.timer = undefined;
    const results = [...this.results];
    const hits = results.flatMap(([id, { hit }]) => (hit ? [[id, hit] as const] : []));
    const before = this.hits.value;
    batch(() => {
      if (hits.length !== before.size || hits.some(([id, hit]) => before.get(id) !== hit))
        this.hits.value = new Map(hits);
      this.problems.value = results.flatMap(([, { problem }]) => problem ?? []);
      this.done.value = new Set(results.map(([, { run }]) => run));
    });
  }

  end(): void {
    this.ended = true;
    this.unsubscribe?.();
    clearTimeout(this.timer);
    for (const engine of this.engines) engine.end();
  }
}
