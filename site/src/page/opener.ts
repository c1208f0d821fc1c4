import { batch, signal } from "@preact/signals";
import type { RunEntry } from "../generated/calls";
import { indexOf } from "../replay/list";
import { messageOf } from "../replay/words";
import { fingerprint } from "../session/address";
import { type Moment, Session } from "../session/session";
import { Engine } from "./engine";
import { type Picked, sizeOf } from "./files";

export interface Choice {
  files: Picked[];
  conversations: RunEntry[];
}

export interface Opened {
  /** The choice that it was picked from. */
  among?: Choice;
  session: Session;
  engine: Engine;
  files: Picked[];
}

export interface Arrival {
  /** Where the replay opens. */
  moment?: Moment;
  /** The part of the address that opens these files again, if one does. */
  fragment?: string;
  among?: Choice;
  /** Opens files of different sessions as one run. */
  merge?: boolean;
  /** The address already leads here. */
  followed?: boolean;
}

/** Files are copied up to this size, and a small copy is waited for. */
const KEPT_BYTES = 300e6;
const KEEPING_MS = 40;

const nextTask = (ms = 0) => new Promise((resolve) => setTimeout(resolve, ms));

/** Opens one thing at a time. What was open stays so until the next has loaded. */
export class Opener {
  readonly opened = signal<Opened | undefined>(undefined);
  readonly loading = signal<{ name: string; size: number; read: number } | undefined>(undefined);
  readonly error = signal("");
  readonly choice = signal<Choice | undefined>(undefined);
  /** A moment from the address, at which the next replay opens. */
  readonly awaited = signal<Moment | undefined>(undefined);
  /** Settles once the document's data blocks have been parsed. */
  readonly ready = new Promise((resolve) => addEventListener("DOMContentLoaded", resolve));
  private idle?: Engine;
  private busy?: Engine;
  private turn = 0;

  constructor(private readonly arrived: (opened: Opened, arrival: Arrival) => void) {}

  /** Starts a worker ahead of the next file, so that the file does not wait for the WebAssembly to be compiled. */
  prepare(): void {
    if (!this.loading.value && !this.opened.value) this.idle ??= new Engine();
  }

  async open(picking: Picked[] | Promise<Picked[]>, arrival: Arrival = {}): Promise<void> {
    this.cancel();
    this.loading.value = { name: "", size: 0, read: 0 };
    const turn = this.turn;
    try {
      const [fresh] = await Promise.all([picking, this.ready]);
      if (turn !== this.turn) return;
      if (!fresh.length) throw new Error("that folder has no files");
      const engine = this.idle ?? new Engine();
      [this.busy, this.idle] = [engine, undefined];
      const name = fresh.length === 1 ? (fresh[0]?.name ?? "") : `${fresh.length} files`;
      const size = sizeOf(fresh);
      this.loading.value = { name, size, read: 0 };
      const shown = arrival.fragment || arrival.among || arrival.followed ? [] : (this.opened.value?.files ?? []);
      const given = [...fresh, ...shown.map((file) => ({ ...file, shown: true }))];
      const {
        replay,
        among,
        files: read = [],
      } = await engine.open(given, arrival.merge ?? false, (read) => {
        this.loading.value = { name, size, read };
      });
      if (!replay) {
        this.cancel();
        this.choice.value = { files: given, conversations: among ?? [] };
        return;
      }
      const files = read.map((index) => Object.assign(given[index] as Picked, { shown: false, inFolder: false }));
      const keeping = sizeOf(files) < KEPT_BYTES && engine.keep(given, read);
      // Each pass over a long run is a task of its own, so that none is a long one.
      await nextTask();
      const session = new Session(replay, engine);
      await nextTask();
      indexOf(session.run);
      await nextTask();
      session.outline.peek();
      await Promise.race([keeping, nextTask(KEEPING_MS)]);
      if (turn !== this.turn) return;
      const wanted = arrival.fragment || arrival.followed ? arrival.moment : this.awaited.value;
      const moment = wanted?.run && wanted.run !== fingerprint(replay) ? undefined : wanted;
      if (moment) session.go(moment);
      const opened = { session, engine, files, among: arrival.among };
      this.arrived(opened, { ...arrival, moment });
      this.show(opened);
    } catch (error) {
      if (turn !== this.turn) return; // cancelled, or overtaken by another file
      this.cancel();
      this.error.value = messageOf(error);
    }
  }

  private show(opened: Opened): void {
    this.busy = this.awaited.value = undefined;
    batch(() => {
      this.close();
      this.opened.value = opened;
    });
  }

  /** Stops a load, and takes down an error or a choice. */
  cancel(): void {
    this.turn++;
    this.busy?.end();
    this.busy = undefined;
    batch(() => {
      this.loading.value = this.choice.value = undefined;
      this.error.value = "";
    });
  }

  close(): void {
    this.cancel();
    this.opened.value?.engine.end();
    this.opened.value = undefined;
  }
}
