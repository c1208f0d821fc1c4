import { batch, signal } from "@preact/signals";
import type { RunEntry } from "../generated/calls";
import { indexOf } from "../replay/list";
import { messageOf } from "../replay/words";
import { type Moment, Session } from "../session/session";
import { Engine } from "./engine";
import type { Picked } from "./files";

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
}

const nextTask = () => new Promise((resolve) => setTimeout(resolve));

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

  constructor(private readonly arrived: (arrival: Arrival) => void) {}

  /** Starts a worker ahead of the next file, so that the file does not wait for the WebAssembly to be compiled. */
  prepare(): void {
    if (!this.loading.value && !this.opened.value) this.idle ??= new Engine();
  }

  async open(picking: Picked[] | Promise<Picked[]>, arrival: Arrival = {}): Promise<void> {
    this.cancel();
    this.loading.value = { name: "", size: 0, read: 0 };
    const turn = this.turn;
    try {
      const [files] = await Promise.all([picking, this.ready]);
      if (turn !== this.turn) return;
      if (!files.length) throw new Error("that folder has no files");
      const engine = this.idle ?? new Engine();
      [this.busy, this.idle] = [engine, undefined];
      const name = files.length === 1 ? (files[0]?.name ?? "") : `${files.length} files`;
      const size = files.reduce((sum, file) => sum + file.blob.size, 0);
      this.loading.value = { name, size, read: 0 };
      const result = await engine.open(files, (read) => {
        this.loading.value = { name, size, read };
      });
      if (Array.isArray(result)) {
        this.cancel();
        this.choice.value = { files, conversations: result };
        return;
      }
      // Each pass over a long run is a task of its own, so that none is a long one.
      await nextTask();
      const session = new Session(result, engine);
      await nextTask();
      indexOf(session.run);
      await nextTask();
      session.outline.peek();
      await nextTask();
      if (turn !== this.turn) return;
      const moment = arrival.fragment ? arrival.moment : this.awaited.value;
      if (moment) session.go(moment);
      this.show({ session, engine, files, among: arrival.among });
      this.arrived({ ...arrival, moment });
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
