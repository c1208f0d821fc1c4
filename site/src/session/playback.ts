import { signal } from "@preact/signals";

export const SPEEDS = [0.5, 1, 2, 4, 16, 64];

/** At 1×. */
const STEPS_PER_SECOND = 3;

/** The playhead. It has no clock of its own: while it plays, its owner calls `advance`. */
export class Playback {
  readonly step;
  readonly playing = signal(false);
  readonly speed = signal(1);
  /** The part of a step that has passed. */
  private carry = 0;

  constructor(readonly end: number) {
    this.step = signal(end);
  }

  seek(step: number): void {
    this.playing.value = false;
    this.step.value = Math.max(0, Math.min(this.end, Math.round(step)));
  }

  /** Plays or pauses. From the end, it goes back to a start first. */
  toggle(start = 0): void {
    if (!this.playing.value && this.step.value === this.end) this.step.value = start;
    this.carry = 0;
    this.playing.value = !this.playing.value && this.end > 0;
  }

  changeSpeed(by: 1 | -1): void {
    this.speed.value = SPEEDS[SPEEDS.indexOf(this.speed.value) + by] ?? this.speed.value;
  }

  advance(ms: number): void {
    if (!this.playing.value) return;
    const steps = this.carry + (ms / 1000) * STEPS_PER_SECOND * this.speed.value;
    this.carry = steps % 1;
    this.step.value = Math.min(this.end, this.step.value + Math.floor(steps));
    this.playing.value = this.step.value < this.end;
  }
}
