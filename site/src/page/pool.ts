// Finds the runs in some folders, with a pool of workers.
import { signal } from "@preact/signals";
import type { Card, Errand, Found, RunRow } from "../generated/calls";
import { messageOf } from "../replay/words";
import { changed, readCurrent } from "./current";
import { Engine } from "./engine";
import { oldestFirst, type Picked } from "./files";

export interface Listed extends RunRow {
  picked: Picked[];
}

/** A run, or a file that is none. It is never changed: a run that is read again gets another. */
export type Entry = Found & { row?: Listed };

const MOST_WORKERS = 6;
/** The table is drawn no more often than this while it fills. */
const PUBLISH_MS = 250;

export class Pool {
  /** All that has been found so far. */
  readonly entries = signal<Entry[]>([]);
  readonly state = signal<"reading" | "read" | "cancelled">("reading");
  readonly done = signal(0);
  readonly total = signal(0);
  /** Settles when the reading has ended or been cancelled. */
  readonly finished: Promise<void>;

  private found: Entry[] = [];
  private engines: Engine[];
  private read = 0;

  constructor(
    readonly files: Picked[],
    private readonly clusters: number[][],
    first: Engine,
  ) {
    const workers = Math.min(clusters.length, MOST_WORKERS, navigator.hardwareConcurrency || 2);
    this.engines = [first, ...Array.from({ length: workers - 1 }, () => new Engine())];
    this.finished = this.readAll();
  }

  private async readAll(): Promise<void> {
    const timer = setInterval(() => this.publish(), PUBLISH_MS);
    const cards: Card[] = [];
    this.total.value = this.clusters.length;
    await this.readEach(
      (await oldestFirst(this.clusters, this.files)).map((files) => ({ files })),
      async (engine, given, { files: cluster }) => {
        const haul = await readCurrent(
          engine,
          given,
          () => engine.look(given),
          () => false,
        );
        for (const [i, card] of (haul.cards ?? []).entries()) cards[cluster[i] as number] = card;
        for (const found of haul.found ?? [])
          this.add(
            found,
            found.files?.map((i) => cluster[i] as number),
          );
      },
    );
    if (this.state.value === "reading") await this.readRest(cards);
    clearInterval(timer);
    this.stop("read");
  }

  /** Reads the runs whose files lie in several clusters, or may. */
  private async readRest(cards: Card[]): Promise<void> {
    try {
      const found = this.found.map(({ files }) => ({ files }));
      const { stale, errands = [], orphans = [] } = await (this.engines[0] as Engine).regroup({ found, cards });
      const parts = new Set(stale);
      this.found = this.found.filter((_, index) => !parts.has(index));
      for (const orphan of orphans) this.add(orphan);
      this.total.value += errands.length;
      await this.readEach(errands.reverse(), async (engine, given, { files, name }) => {
        this.add(
          await readCurrent(
            engine,
            given,
            () => engine.row(given, name),
            () => false,
          ),
          files,
        );
      });
    } catch (error) {
      this.add({ problem: `Some runs are missing: ${messageOf(error)}` });
    }
  }

  private add({ row, folders, ...rest }: Found, files: number[] = []): void {
    const picked = files.map((index) => this.files[index] as Picked);
    if (row && picked[0]) picked[0].awaits = folders;
    this.found.push({ ...rest, files, row: row && { ...row, picked } });
  }

  /** Shares some errands among the workers, from the last. */
  private async readEach(errands: Errand[], read: (engine: Engine, files: Picked[], errand: Errand) => Promise<void>) {
    const work = async (_: Engine, worker: number) => {
      for (let errand = errands.pop(); errand && this.state.value === "reading"; errand = errands.pop()) {
        const given = errand.files.map((index) => this.files[index] as Picked);
        try {
          await read(this.engines[worker] as Engine, given, errand);
        } catch (error) {
          if (this.state.value !== "reading") return;
          // A file that kills its worker costs only its row.
          this.add({ problem: `${given[0]?.name}: ${messageOf(error)}` });
          this.engines[worker]?.end();
          this.engines[worker] = new Engine();
        }
        this.read++;
      }
    };
    await Promise.all(this.engines.map(work));
  }

  private publish(): void {
    this.done.value = this.read;
    this.entries.value = [...this.found];
  }

  stop(state: "read" | "cancelled" = "cancelled"): void {
    if (this.state.value !== "reading") return;
    this.publish();
    this.state.value = state;
    for (const engine of this.engines) engine.end();
  }

  /** Reads a row again if its files have changed, so that it agrees with its run. It stays as it is if that fails. */
  async refresh(row: Listed): Promise<Listed | undefined> {
    const files = await changed(row.picked);
    if (!files) return;
    const engine = new Engine();
    const now = await readCurrent(
      engine,
      files,
      () => engine.row(files),
      () => true,
    ).catch(() => undefined);
    engine.end();
    const at = this.found.findIndex((found) => found.row === row);
    if (!now?.row || at < 0) return;
    const fresh = { ...now.row, picked: files };
    this.found[at] = { ...this.found[at], particulars: now.particulars, row: fresh };
    this.publish();
    return fresh;
  }
}
