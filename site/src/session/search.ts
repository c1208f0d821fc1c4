import { batch, computed, signal } from "@preact/signals";
import type { Match } from "../generated/calls";
import { messageOf } from "../replay/words";
import type { Source } from "./source";

/** Steps are searched a slice at a time, so a new query or a step's body never waits long. */
const SLICE = 500;

const sum = (matches: Match[]) => matches.reduce((total, { count }) => total + count, 0);

/** One occurrence: its step, and its place among that step's from 0. */
export interface Hit {
  step: number;
  index: number;
}

export class Search {
  readonly query = signal("");
  readonly scanning = signal(false);
  readonly error = signal("");
  readonly visited = signal<Hit | undefined>(undefined);
  private readonly all = signal<Match[]>([]);
  /** Those in the steps that are listed. */
  readonly matches = computed(() => this.all.value.filter(({ step }) => this.listed(step)));
  readonly steps = computed(() => this.matches.value.map(({ step }) => step));
  readonly total = computed(() => sum(this.matches.value));
  readonly outside = computed(() => sum(this.all.value) - this.total.value);
  /** Settles when the latest query has been looked for everywhere. */
  done: Promise<void> = Promise.resolve();
  private latest = 0;

  constructor(
    private readonly source: Source,
    private readonly end: number,
    private readonly listed: (step: number) => boolean,
  ) {}

  find(query: string): Promise<void> {
    batch(() => {
      this.query.value = query;
      this.all.value = [];
      this.error.value = "";
      this.visited.value = undefined;
      this.scanning.value = query !== "";
    });
    this.done = this.scan(query, ++this.latest);
    return this.done;
  }

  private async scan(query: string, turn: number): Promise<void> {
    try {
      for (let first = 1; query && first <= this.end; first += SLICE) {
        const found = await this.source.search(query, first, Math.min(this.end, first + SLICE - 1));
        if (turn !== this.latest) return;
        if (found.length) this.all.value = this.all.value.concat(found);
      }
    } catch (error) {
      if (turn !== this.latest) return;
      this.error.value = messageOf(error);
    }
    this.scanning.value = false;
  }

  /** Returns the number of the visited occurrence among all, from 1, if it is in a step. */
  numberAt(step: number): number | undefined {
    const [hit, matches] = [this.visited.value, this.matches.value];
    const at = hit?.step === step ? this.steps.value.indexOf(step) : -1;
    return hit && at >= 0 ? sum(matches.slice(0, at)) + hit.index + 1 : undefined;
  }

  /** Visits the occurrence after or before a step's visited one, going round at the ends. */
  visit(from: number, direction: 1 | -1): Hit | undefined {
    const [hit, matches] = [this.visited.value, this.matches.value];
    const here = matches.find(({ step }) => step === from);
    const index = hit?.step === from ? hit.index + direction : direction > 0 ? 0 : -1;
    const other =
      direction > 0
        ? (matches.find(({ step }) => step > from) ?? matches[0])
        : (matches.findLast(({ step }) => step < from) ?? matches.at(-1));
    // From the end of the run, a new search begins with the first.
    const stays = here && index >= 0 && index < here.count && (hit?.step === from || from < this.end);
    this.visited.value = stays
      ? { step: from, index }
      : other && { step: other.step, index: direction > 0 ? 0 : other.count - 1 };
    return this.visited.value;
  }
}
