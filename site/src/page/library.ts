// The runs in some folders, read by a pool of workers, and what the user has made of their table.
import { computed, signal } from "@preact/signals";
import type { Found, RunRow } from "../generated/calls";
import { groupBy } from "../replay/run";
import { messageOf } from "../replay/words";
import { Engine } from "./engine";
import type { Picked } from "./files";

export interface Listed extends RunRow {
  picked: Picked[];
}

export const projectOf = ({ project = "" }: RunRow): string => project.split(/[\\/]/).at(-1) ?? "";

const MARKS = ["good", "", "unknown", "warning", "bad"];

/** What each column sorts by. Figures go from the largest at first, and words from A. */
export const ORDERS = {
  When: (row: RunRow) => row.last ?? 0,
  Project: projectOf,
  Title: (row: RunRow) => row.title ?? "",
  Agent: (row: RunRow) => row.producer,
  Tasks: (row: RunRow) => (row.total ? row.total - row.done + row.total / 1e6 : -1),
  Tests: (row: RunRow) => MARKS.indexOf(row.testMark ?? ""),
  Files: (row: RunRow) => row.files,
  Warnings: (row: RunRow) => row.warnings,
  Active: (row: RunRow) => row.activeMs ?? 0,
  Cost: (row: RunRow) => row.costUsd ?? 0,
};
export type Column = keyof typeof ORDERS;

const MOST_WORKERS = 6;
/** The table is drawn no more often than this while it fills. */
const PUBLISH_MS = 250;

export class Library {
  readonly rows = signal<Listed[]>([]);
  readonly problems = signal<string[]>([]);
  readonly state = signal<"reading" | "read" | "cancelled">("reading");
  readonly done = signal(0);
  readonly query = signal("");
  readonly project = signal("");
  /** 0 for any time. */
  readonly days = signal(0);
  readonly needsLook = signal(false);
  readonly order = signal({ column: "When" as Column, reversed: false });
  readonly ticked = signal<Listed[]>([]);
  /** The rows that pass every filter but "needs a look". */
  readonly matching = computed(() => this.match());
  readonly shown = computed(() => this.select());
  /** Settles when the reading has ended or been cancelled. */
  readonly finished: Promise<void>;

  private found: { row?: Listed; session?: string; picked: Picked[]; problem?: string }[] = [];
  private engines: Engine[];
  private read = 0;

  constructor(
    readonly files: Picked[],
    readonly clusters: number[][],
    first: Engine,
  ) {
    const workers = Math.min(clusters.length, MOST_WORKERS, navigator.hardwareConcurrency || 2);
    this.engines = [first, ...Array.from({ length: workers - 1 }, () => new Engine())];
    this.finished = this.readAll();
  }

  private async readAll(): Promise<void> {
    const timer = setInterval(() => this.publish(), PUBLISH_MS);
    await this.readEach(this.clusters.map((cluster) => cluster.map((index) => this.files[index] as Picked)));
    // The parts of one session can lie apart, and are then read again together.
    const sessions = groupBy(this.found, ({ session }) => session);
    const split = Array.from(sessions).filter(([session, parts]) => session && parts.length > 1);
    if (this.state.value === "reading") {
      this.found = this.found.filter(({ session }) => !session || sessions.get(session)?.length === 1);
      await this.readEach(split.map(([, parts]) => parts.flatMap(({ picked }) => picked)));
    }
    clearInterval(timer);
    this.stop("read");
  }

  private async readEach(clusters: Picked[][]): Promise<void> {
    const work = async (_: Engine, worker: number) => {
      for (let files = clusters.pop(); files && this.state.value === "reading"; files = clusters.pop()) {
        const given = files;
        const add = ({ row, files: indexes, ...rest }: Found) => {
          const picked = indexes.map((index) => given[index] as Picked);
          this.found.push({ ...rest, picked, row: row && { ...row, picked } });
        };
        try {
          (await (this.engines[worker] as Engine).find(given)).forEach(add);
        } catch (error) {
          if (this.state.value !== "reading") return;
          // A file that kills its worker costs only its row.
          add({ files: [], problem: `${given[0]?.name}: ${messageOf(error)}` });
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
    this.rows.value = this.found.flatMap(({ row }) => row ?? []);
    this.problems.value = this.found.flatMap(({ problem }) => problem ?? []);
  }

  stop(state: "read" | "cancelled" = "cancelled"): void {
    if (this.state.value !== "reading") return;
    this.publish();
    this.state.value = state;
    for (const engine of this.engines) engine.end();
  }

  sortBy(column: Column): void {
    this.order.value = { column, reversed: this.order.value.column === column && !this.order.value.reversed };
  }

  /** Of three ticks, the first gives way. */
  tick(row: Listed): void {
    const others = this.ticked.value.filter((other) => other !== row);
    this.ticked.value = others.length < this.ticked.value.length ? others : [...others.slice(-1), row];
  }

  private match(): Listed[] {
    const words = this.query.value.toLowerCase().split(/\s+/);
    const [project, days] = [this.project.value, this.days.value];
    return this.rows.value.filter((row) => {
      const text = [row.title, row.project, row.producer, row.path].join("\n").toLowerCase();
      const recent = !days || (row.last ?? 0) > Date.now() - days * 864e5;
      return recent && (!project || row.project === project) && words.every((word) => text.includes(word));
    });
  }

  private select(): Listed[] {
    const { column, reversed } = this.order.value;
    const keyOf = ORDERS[column];
    const kept = this.matching.value.filter((row) => row.needsLook || !this.needsLook.value);
    return kept.sort((a, b) => {
      const [x, y] = [keyOf(a), keyOf(b)];
      const order = typeof x === "string" ? x.localeCompare(y as string) : (y as number) - x;
      return (reversed ? -order : order) || (b.last ?? 0) - (a.last ?? 0) || (a.path < b.path ? -1 : 1);
    });
  }
}
