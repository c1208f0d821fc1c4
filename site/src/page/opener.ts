import { batch, signal } from "@preact/signals";
import { indexOf } from "../replay/list";
import { messageOf } from "../replay/words";
import { OF_ANOTHER_RUN } from "../session/misfit";
import { type Moment, Session } from "../session/session";
import { asTheyAre, changed, KEPT_BYTES, readCurrent } from "./current";
import { Engine } from "./engine";
import { type Picked, sizeOf } from "./files";
import { Library } from "./library";
import { lacksSessions, type OpenReview, readReview, whyNoSession } from "./review";
import { isOfRun, runName } from "./visits";
import { canWatch, nextTask, timesOf, WATCH_MS, watch } from "./watch";

export interface Opened {
  /** It stays the same while the run is followed. */
  id: number;
  session: Session;
  engine: Engine;
  files: Picked[];
  /** What an address calls it; see runName. */
  name: string;
  /** Its title in the table of runs, if it was opened from there. */
  title?: string;
  /** Set if it was read as a run that is still being written: the time at which it no longer counts as one. */
  goingUntil?: number;
}

/** Takes a session that has just been opened to some part of its run. */
export type Place = (session: Session) => void;

export interface Arrival {
  /** Where the replay opens. */
  moment?: Moment;
  /** The part of the address that opens these files again, if one does. */
  fragment?: string;
  /** Opens files of different sessions as one run. */
  merge?: boolean;
  /** The address already leads here. */
  followed?: boolean;
  /** The files were listed earlier as one run, with its main file first. They may have changed since. */
  listed?: boolean;
  title?: string;
  place?: Place;
  /** The files are watched, and have held no run so far. */
  waited?: boolean;
}

/** A patch whose sessions are still to be chosen. */
export interface WaitingPatch {
  file: Picked;
  name: string;
  /** Says why those that were chosen so far are not its sessions. */
  why?: string;
}

/** Past this size, files are copied only once the run has been drawn. */
const KEPT_AT_ONCE = 10e6;
const KEEPING_MS = 40;
const DRAWING_MS = 300;

/** Files in more clusters than this are not one run, so they are not read to find out. */
const MANY_CLUSTERS = 12;

/** Opens one thing at a time. What was open stays so until the next has loaded. */
export class Opener {
  readonly opened = signal<Opened | undefined>(undefined);
  readonly reviewed = signal<OpenReview | undefined>(undefined);
  readonly patch = signal<WaitingPatch | undefined>(undefined);
  readonly loading = signal<{ name: string; size: number; read: number } | undefined>(undefined);
  /** Says why the watched files hold no run yet. */
  readonly waiting = signal("");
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

  /** It is told of a run, a review, or with nothing of the table of runs. */
  constructor(private readonly arrived: (opened: Opened | OpenReview | undefined, arrival: Arrival) => void) {}

  /** Starts a worker ahead of the next file, so that the file does not wait for the WebAssembly to be compiled. */
  prepare(): void {
    if (!this.loading.value && !this.opened.value && !this.reviewed.value) this.idle ??= new Engine();
  }

  async open(picking: Picked[] | Promise<Picked[]>, arrival: Arrival = {}): Promise<void> {
    this.cancel();
    this.loading.value = { name: "", size: 0, read: 0 };
    const turn = this.turn;
    let fresh: Picked[] = [];
    try {
      [fresh] = await Promise.all([picking, this.ready]);
      if (arrival.listed) fresh = await asTheyAre(fresh);
      if (turn !== this.turn) return;
      if (!fresh.length) throw new Error("that folder has no files");
      const engine = this.idle ?? new Engine();
      [this.busy, this.idle] = [engine, undefined];
      const isChosen = !arrival.fragment && !arrival.merge && !arrival.followed;
      const patch = isChosen ? this.patch.value?.file : undefined;
      const mayBeRuns = fresh.length > 1 && !arrival.merge && !patch;
      const { clusters = [], passedOver } = mayBeRuns ? await engine.clusters(fresh) : {};
      const isFolder = fresh.every((file) => file.inFolder);
      if (isFolder && clusters.length > MANY_CLUSTERS) return this.list(fresh, clusters, engine, passedOver);
      const name = fresh.length === 1 ? (fresh[0]?.name ?? "") : `${fresh.length} files`;
      const size = sizeOf(fresh);
      this.loading.value = { name, size, read: 0 };
      const shown = isChosen ? (this.opened.value?.files ?? []) : [];
      const given = [...fresh, ...shown.map((file) => ({ ...file, shown: true }))];
      const progress = (read: number) => {
        this.loading.value = { name, size, read };
      };
      const how = { merge: arrival.merge, forPatch: Boolean(patch) };
      const reading = () => engine.open(given, { ...how, ...timesOf(given) }, progress);
      // Go has a notice for any other file that cannot be read.
      const isMain = (file: Picked) => file === fresh[0] && (arrival.listed || fresh.length === 1);
      const opening = await readCurrent(engine, given, reading, isMain);
      if (turn !== this.turn) return;
      const { replay, files: read = [], sessions, goingUntil, blank } = opening;
      if (opening.change !== undefined) {
        const others = fresh.toSpliced(opening.change, 1);
        const sessions = others.length || !isChosen ? others : this.filesOnShow();
        return await this.review(engine, [fresh[opening.change] as Picked, ...sessions], arrival);
      }
      if (patch && !replay) return await this.review(engine, [patch, ...fresh], arrival);
      if (blank) return this.wait(fresh, arrival, blank);
      if (!replay && isFolder && clusters.length) return this.list(fresh, clusters, engine, passedOver);
      // Files that were chosen one by one are read whatever their names.
      if (!replay) return this.list(fresh, [fresh.map((_, i) => i)], engine);
      const files = read.map((index) => Object.assign(given[index] as Picked, { shown: false, inFolder: false }));
      if (files[0]) files[0].awaits = opening.folders;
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
      const run = runName(replay, sessions);
      const moment = wanted?.run && !isOfRun(wanted.run, run) ? undefined : wanted;
      if (moment) session.go(moment);
      else if (wanted) session.misfit.value = OF_ANOTHER_RUN;
      arrival.place?.(session);
      const opened = { id: session.id, session, engine, files, name: run, title: arrival.title, goingUntil };
      this.arrived(opened, { ...arrival, moment });
      this.show(opened);
      if (!keeping) setTimeout(keep, DRAWING_MS);
      if (canWatch(files)) watch(this.opened, opened);
    } catch (error) {
      if (turn !== this.turn) return; // cancelled, or overtaken by another file
      // The first record can be half written.
      if (arrival.waited) return this.wait(fresh, arrival, messageOf(error));
      this.cancel();
      this.error.value = messageOf(error);
    }
  }

  /** Returns the files that a patch goes with if it is dropped by itself. */
  private filesOnShow(): Picked[] {
    const [opened, reviewed] = [this.opened.value, this.reviewed.value];
    const ofRun = opened && !opened.session.run.replay.detail ? opened.files : [];
    const all = [...ofRun, ...(reviewed?.files.slice(1) ?? []), ...(this.library.value?.files ?? [])];
    return all.filter((file) => !file.builtIn);
  }

  /** Shows the review of the first file. If that is a patch and its sessions are not among the others, it waits. */
  private async review(engine: Engine, files: Picked[], arrival: Arrival): Promise<void> {
    const turn = this.turn;
    const name = files.length > 1 ? `the sessions of ${files[0]?.name}` : (files[0]?.name ?? "");
    this.loading.value = { name, size: 0, read: 0 };
    const reviewed = await readReview(engine, files, (read, size) => {
      this.loading.value = { name, size, read };
    });
    if (turn !== this.turn) return;
    if (lacksSessions(reviewed.review)) {
      this.cancel();
      const file = reviewed.files[0] as Picked;
      this.patch.value = { file, name: reviewed.review.name ?? file.name, why: files[1] && whyNoSession(reviewed) };
      return this.prepare();
    }
    this.arrived(reviewed, arrival);
    this.busy = this.awaited.value = undefined;
    batch(() => {
      this.close();
      this.reviewed.value = reviewed;
    });
  }

  /** Shows the table of runs. */
  private list(files: Picked[], clusters: number[][], engine: Engine, passedOver?: string[]): void {
    const library = new Library(files, clusters, engine, passedOver);
    this.busy = undefined;
    batch(() => {
      this.close();
      this.library.value?.stop();
      this.library.value = library;
    });
    this.arrived(undefined, {});
  }

  /** Opens watched files once they are written to. A shell makes the file before the agent has said anything. */
  private async wait(files: Picked[], arrival: Arrival, why: string): Promise<void> {
    this.cancel();
    this.waiting.value = why;
    for (const turn = this.turn; turn === this.turn; await nextTask(WATCH_MS)) {
      const now = await changed(files);
      if (now && turn === this.turn) return this.open(now, { ...arrival, waited: true });
    }
  }

  private show(opened: Opened): void {
    this.busy = this.awaited.value = undefined;
    batch(() => {
      this.close();
      this.opened.value = opened;
    });
  }

  /** Stops a load or a wait, and takes down an error. */
  cancel(): void {
    this.turn++;
    this.busy?.end();
    this.busy = undefined;
    batch(() => {
      this.loading.value = undefined;
      this.error.value = this.waiting.value = "";
    });
  }

  close(): void {
    this.cancel();
    this.opened.value?.engine.end();
    this.reviewed.value?.engine.end();
    this.opened.value = this.reviewed.value = this.patch.value = undefined;
  }
}
