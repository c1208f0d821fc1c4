import { signal } from "@preact/signals";
import { messageOf } from "../replay/words";
import type { Source } from "./source";

/** Steps are searched a slice at a time, so a new query or a step's body never waits long. */
const SLICE = 500;

export class Search {
  readonly query = signal("");
  readonly matches = signal<number[]>([]);
  readonly scanning = signal(false);
  readonly error = signal("");
  private latest = 0;

  constructor(
    private readonly source: Source,
    private readonly end: number,
  ) {}

  async find(query: string): Promise<void> {
    const turn = ++this.latest;
    this.query.value = query;
    this.matches.value = [];
    this.error.value = "";
    this.scanning.value = query !== "";
    try {
      for (let first = 1; query && first <= this.end; first += SLICE) {
        const found = await this.source.search(query, first, Math.min(this.end, first + SLICE - 1));
        if (turn !== this.latest) return;
        if (found.length) this.matches.value = this.matches.value.concat(found);
      }
    } catch (error) {
      if (turn !== this.latest) return;
      this.error.value = messageOf(error);
    }
    this.scanning.value = false;
  }

  /** Returns the match after or before a step, going round at the ends. */
  next(from: number, direction: 1 | -1): number | undefined {
    const matches = this.matches.value;
    return direction > 0
      ? (matches.find((step) => step > from) ?? matches[0])
      : (matches.findLast((step) => step < from) ?? matches.at(-1));
  }
}
