// Makes exports in a worker of their own, so that the viewer's stays free and ending this one cancels them.
import { signal } from "@preact/signals";
import type { ExportOptions } from "../generated/calls";
import type { Review } from "../generated/review";
import { Engine, type Export } from "./engine";
import { type Picked, sizeOf } from "./files";

/** The part of a first export's time that goes to reading the files. */
const READING = 0.15;

export class Exporter {
  /** From 0 to 1. */
  readonly progress = signal(0);
  private engine?: Engine;
  private running: Promise<unknown> = Promise.resolve();
  private latest = 0;

  constructor(
    private readonly files: Picked[],
    /** Set if the files are those of a review. */
    private readonly review?: Review,
  ) {}

  /** Of the exports that are asked for while one is being made, only the last is made. */
  make(options: ExportOptions): Promise<Export> {
    const turn = ++this.latest;
    const made = this.running.then(async () => {
      if (turn !== this.latest) throw new Error("the export was cancelled");
      const start = this.engine ? 0 : READING;
      this.progress.value = 0;
      const engine = this.engine ?? (await this.load());
      return engine.export(options, (done, total = 1) => {
        this.progress.value = start + ((1 - start) * done) / total;
      });
    });
    this.running = made.catch(() => {});
    return made;
  }

  private async load(): Promise<Engine> {
    const [engine, size] = [new Engine(), sizeOf(this.files)];
    this.engine = engine;
    try {
      const progress = (done: number, total = size) => {
        this.progress.value = (READING * done) / total;
      };
      if (this.review) await engine.loadReview(this.files, this.review.searched ?? 0, progress);
      else await engine.load(this.files, progress);
    } catch (error) {
      engine.end();
      this.engine = undefined;
      throw error;
    }
    return engine;
  }

  cancel(): void {
    this.latest++;
    this.engine?.end("the export was cancelled");
    this.engine = undefined;
  }
}
