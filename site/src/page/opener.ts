import { batch, signal } from "@preact/signals";
import { indexOf } from "../replay/list";
import { messageOf } from "../replay/words";
import { fingerprint } from "../session/address";
import { type Moment, Session } from "../session/session";
import { Engine } from "./engine";
import { named, type Picked, sizeOf } from "./files";
import { Library } from "./library";
import { canWatch, changed, isGoing } from "./watch";

export interface Opened {
  /** It stays the same while the run is followed. */
  id: number;
  session: Session;
  engine: Engine;
  files: Picked[];
  /** It was read as a run that is still being written. */
  going: boolean;
}

export interface Arrival {
  /** Where the replay opens. */
  moment?: Moment;
  /** The part of the address that opens these files again, if one does. */
  fragment?: string;
  /** Opens files of different sessions as one run. */
  merge?: boolean;
  /** The address already leads here. */
  followed?: boolean;
}

/** Files are copied up to the first size. Past the second, that waits until the run has been drawn. */
const KEPT_BYTES = 300e6;
const KEPT_AT_ONCE = 10e6;
const KEEPING_MS = 40;
const DRAWING_MS = 300;

/** Files in more clusters than this are not one run, so they are not read to find out. */
const MANY_CLUSTERS = 12;

/** How often a followed run's files are looked at. A long run is given several times as long as it takes to read. */
const WATCH_MS = 1000;

const nextTask = (ms = 0) => new Promise((resolve) => setTimeout(resolve, ms));

/** Opens one thing at a time. What was open stays so until the next has loaded. */
export class Opener {
  readonly opened = signal<Opened | undefined>(undefined);
  readonly loading = signal<{ name: string; size: number; read: number } | undefined>(undefined);
  readonly error = signal("");
  /** The table of runs, which stays behind a run that is opened. */
  readonly library = signal<Library | undefined>(undefined);
  /** A moment from the address, at which the next replay opens. */
  readonly awaited = signal<Moment | undefined>(undefined);
  /** Settles once the document's data blocks have been parsed. */
  readonly ready = new Promise((resolve) => addEventListener("DOMContentLoaded", resolve));
  private idle?: Engine;
  private busy?: Engine;
  private turn = 0;

  constructor(private readonly arrived: (opened: Opened | undefined, arrival: Arrival) => void) {}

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
      const clusters = fresh.length > 1 && !arrival.merge ? await engine.clusters(fresh) : [];
      if (clusters.length > MANY_CLUSTERS && fresh.every((file) => file.inFolder))
        return this.list(fresh, clusters, engine);
      const name = fresh.length === 1 ? (fresh[0]?.name ?? "") : `${fresh.length} files`;
      const size = sizeOf(fresh);
      this.loading.value = { name, size, read: 0 };
      const shown = arrival.fragment || arrival.merge || arrival.followed ? [] : (this.opened.value?.files ?? []);
      const given = [...fresh, ...shown.map((file) => ({ ...file, shown: true }))];
      const going = isGoing(fresh);
      const { replay, files: read = [] } = await engine.open(given, { merge: arrival.merge, going }, (read) => {
        this.loading.value = { name, size, read };
      });
      if (!replay) return this.list(fresh, [fresh.map((_, i) => i)], engine);
      const files = read.map((index) => Object.assign(given[index] as Picked, { shown: false, inFolder: false }));
      const keep = () => sizeOf(files) < KEPT_BYTES && engine.keep(given, read);
      const keeping = sizeOf(files) < KEPT_AT_ONCE && keep();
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
      const opened = { id: session.id, session, engine, files, going };
      this.arrived(opened, { ...arrival, moment });
      this.show(opened);
      if (!keeping) setTimeout(keep, DRAWING_MS);
      if (canWatch(files)) this.watch(opened);
    } catch (error) {
      if (turn !== this.turn) return; // cancelled, or overtaken by another file
      this.cancel();
      this.error.value = messageOf(error);
    }
  }

  /** Shows the table of runs. */
  private list(files: Picked[], clusters: number[][], engine: Engine): void {
    const library = new Library(files, clusters, engine);
    this.busy = undefined;
    batch(() => {
      this.close();
      this.library.value?.stop();
      this.library.value = library;
    });
    this.arrived(undefined, {});
  }

  /** Reads a run again whenever its files change, for as long as it is open. */
  private async watch(opened: Opened, wait = WATCH_MS): Promise<void> {
    await nextTask(wait);
    if (this.opened.value !== opened) return;
    const [start, engines]: [number, Engine[]] = [performance.now(), []];
    let next = opened;
    try {
      // What is being shared stays as it is.
      const now = document.querySelector("dialog[open]") ? undefined : await changed(opened.files);
      const [files, going] = [now ?? opened.files, isGoing(now ?? opened.files)];
      if (now || (opened.going && !going)) {
        const engine = new Engine();
        engines.push(engine);
        const { replay } = await engine.open(files.map(named), { merge: true, going }, () => {});
        if (replay && this.opened.value === opened) {
          next = { id: opened.id, session: await opened.session.grown(replay, engine), engine, files, going };
          engines[0] = opened.engine;
        }
      }
    } catch {
      // A file that is written while it is read cannot be, and the next try will have it.
    }
    if (this.opened.value === opened) this.opened.value = next;
    else if (next !== opened) engines.push(next.engine);
    // The views may still be waiting for answers from the old one.
    for (const engine of engines) setTimeout(() => engine.end(), WATCH_MS);
    if (this.opened.value === next) this.watch(next, Math.max(WATCH_MS, 4 * (performance.now() - start)));
  }

  private show(opened: Opened): void {
    this.busy = this.awaited.value = undefined;
    batch(() => {
      this.close();
      this.opened.value = opened;
    });
  }

  /** Stops a load, and takes down an error. */
  cancel(): void {
    this.turn++;
    this.busy?.end();
    this.busy = undefined;
    batch(() => {
      this.loading.value = undefined;
      this.error.value = "";
    });
  }

  close(): void {
    this.cancel();
    this.opened.value?.engine.end();
    this.opened.value = undefined;
  }
}
