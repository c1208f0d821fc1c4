import { batch, computed, signal } from "@preact/signals";
import type { Replay } from "../generated/replay";
import type { Review } from "../generated/review";
import { type Choice, isChosen, narrowed, stopsIn, type TracedLine, tracedFiles } from "../replay/review";
import { Session } from "./session";
import type { Source } from "./source";

/** Reads one of a review's sessions, by its place from 0. It is asked once for each, unless it fails. */
export type OpenSession = (session: number) => Promise<{ replay: Replay; source: Source }>;

/** One open review, and where its reader is in the diff. It knows nothing of the DOM. */
export class Reviewing {
  readonly choice = signal<Choice | undefined>(undefined);
  /** The line whose origin is on show. */
  readonly asked = signal<TracedLine | undefined>(undefined);
  /** The number of lines in the whole diff. */
  readonly length: number;
  readonly files;
  readonly stops;
  private readonly sessions = new Map<number, Promise<Session>>();

  constructor(
    readonly review: Review,
    private readonly open: OpenSession,
  ) {
    const all = tracedFiles(review);
    this.length = all.flatMap(({ blocks }) => blocks).reduce((sum, { lines }) => sum + lines.length, 0);
    this.files = computed(() => narrowed(all, this.choice.value));
    this.stops = computed(() => stopsIn(this.files.value, this.choice.value));
  }

  session(index: number): Promise<Session> {
    const known = this.sessions.get(index);
    if (known) return known;
    const opening = this.open(index).then(({ replay, source }) => new Session(replay, source));
    opening.catch(() => this.sessions.delete(index));
    this.sessions.set(index, opening);
    return opening;
  }

  hasChosen({ session, prompt }: Choice): boolean {
    return this.choice.value?.session === session && this.choice.value.prompt === prompt;
  }

  /** Narrows the diff, or shows all of it again. The asked line stays if it is among those that are chosen. */
  choose(choice?: Choice): void {
    batch(() => {
      this.choice.value = choice;
      if (this.asked.value && !isChosen(this.asked.value, choice)) this.asked.value = undefined;
    });
  }
}
