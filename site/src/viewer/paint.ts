// Draws the lanes. They always fit their canvas: with many tasks each is a hairline, and together they show the run's shape.
import { signal } from "@preact/signals";
import type { Prompt, Run, Scope } from "../replay/run";

/** The strip above the lanes, for findings and search matches. In pixels. */
export const MARKS = 12;
const TALLEST_LANE = 16;
/** The row of prompts, which is the first under the marks. */
export const PROMPTS = 18;

export const checksTop = (run: Run): number => MARKS + (run.prompts.length ? PROMPTS : 0);

/** Returns where the tasks' lanes begin: under the marks, and the prompts and checks if there are any. */
export const lanesTop = (run: Run): number => checksTop(run) + (run.checks.length ? TALLEST_LANE : 0);

/** Returns the step at which a prompt's part of the row ends: the next prompt's, or the run's last. */
export const reach = (run: Run, prompt: Prompt): number => run.prompts[prompt.number]?.step ?? run.end;

const roomForLanes = () => (innerWidth <= 700 ? 64 : Math.min(150, Math.round(innerHeight / 5.6)));
const room = signal(roomForLanes());
addEventListener("resize", () => {
  room.value = roomForLanes();
});

export const laneHeight = (run: Run): number => Math.min(TALLEST_LANE, room.value / run.lanes.length);

export const lanesHeight = (run: Run): number => lanesTop(run) + Math.round(run.lanes.length * laneHeight(run)) + 2;

/** Returns the steps that a lane's marks lie between. */
export function extent(run: Run, { states }: Scope): [number, number] {
  const last = states.at(-1);
  const end = last?.removed || last?.status === "cancelled" ? last.step : run.end;
  const done = states[states.findLastIndex((state) => state.status !== "completed") + 1];
  return [states[0]?.step ?? 0, done?.step ?? end];
}

function prepare(canvas: HTMLCanvasElement, width: number, height: number) {
  canvas.width = width * devicePixelRatio;
  canvas.height = height * devicePixelRatio;
  const pen = canvas.getContext("2d") as CanvasRenderingContext2D;
  pen.scale(devicePixelRatio, devicePixelRatio);
  const style = getComputedStyle(canvas);
  return { pen, colour: (name: string) => style.getPropertyValue(`--${name}`) };
}

/** The canvas is wider than the axis by this much on each side, as the slider is for its thumb. */
export const INSET = 8;

const axis = (run: Run, width: number) => (step: number) => INSET + (step / (run.end || 1)) * (width - 2 * INSET);

export function paintLanes(canvas: HTMLCanvasElement, width: number, run: Run): void {
  const { pen, colour } = prepare(canvas, width, lanesHeight(run));
  const x = axis(run, width);
  const height = laneHeight(run);
  const thick = Math.max(1, Math.min(8, height - 1));
  const layers = { waiting: new Path2D(), accent: new Path2D(), good: new Path2D() };
  const refusals: number[] = [];
  run.steps.forEach(({ fault, kind }, i) => {
    if (fault === "refused" && kind === "task") refusals.push(i + 1);
  });
  const middles = new Map(refusals.map((step) => [run.step(step).task, lanesTop(run)]));
  // Of the lanes that share a row of pixels, the longest is drawn.
  const drawn = new Map<number, { lane: Scope; y: number; length: number }>();
  run.lanes.forEach((lane, i) => {
    const y = lanesTop(run) + (i + 0.5) * height;
    const [first, last] = extent(run, lane);
    const row = Math.floor(y * devicePixelRatio);
    if (middles.has(lane.key)) middles.set(lane.key, y);
    if (last - first >= (drawn.get(row)?.length ?? 0)) drawn.set(row, { lane, y, length: last - first });
  });
  drawn.forEach(({ lane: { states }, y }) => {
    const bar = (path: Path2D, from: number, to: number, size: number) =>
      path.roundRect(x(from), y - size / 2, Math.max(2, x(to) - x(from)), size, size > 3 ? 2 : 0);
    const moves = states.filter((s, i) => s.status !== states[i - 1]?.status || s.removed !== states[i - 1]?.removed);
    moves.forEach(({ step, status, removed }, i) => {
      const until = moves[i + 1]?.step ?? run.end;
      if (status === "completed") {
        const radius = Math.max(1.25, thick / 2 + 0.5);
        if (moves[i - 1]?.status !== status)
          layers.good.roundRect(x(step) - radius, y - radius, 2 * radius, 2 * radius, radius);
      } else if (removed || status === "cancelled") layers.waiting.rect(x(step) - 1, y - thick / 2, 2, thick);
      else if (status === "in_progress") bar(layers.accent, step, until, thick);
      else bar(layers.waiting, step, until, Math.min(2, thick / 3));
    });
  });
  for (const [name, path] of Object.entries(layers)) {
    pen.fillStyle = colour(name);
    pen.fill(path);
  }
  const crosses = new Path2D();
  const arm = Math.max(2, thick / 2);
  for (const step of refusals) {
    const [at, y] = [x(step), middles.get(run.step(step).task) ?? lanesTop(run)];
    for (const lean of [arm, -arm]) {
      crosses.moveTo(at - arm, y - lean);
      crosses.lineTo(at + arm, y + lean);
    }
  }
  for (const [name, lineWidth] of [
    ["paper", 4],
    ["bad", 1.75],
  ] as const) {
    Object.assign(pen, { strokeStyle: colour(name), lineWidth, lineCap: "round" });
    pen.stroke(crosses);
  }
  paintChecks(pen, colour, x, run);
  paintPrompts(pen, colour, x, run);
}

/**
 * A tick at each prompt, and a bar up to the next with its number if that fits.
 * A rewound one is grey and struck through, and a withheld one grey.
 * Of those that crowd one place, the last is drawn.
 */
function paintPrompts(
  pen: CanvasRenderingContext2D,
  colour: (name: string) => string,
  x: (step: number) => number,
  run: Run,
) {
  const [top, height] = [MARKS + 2, PROMPTS - 4];
  const [accent, soft] = [colour("accent"), colour("soft")];
  Object.assign(pen, { font: `600 10px ${colour("sans")}`, textBaseline: "middle" });
  const places = new Map(run.prompts.map((prompt) => [Math.floor(x(prompt.step) / 4), prompt]));
  for (const prompt of places.values()) {
    const left = Math.round(x(prompt.step)) - 1;
    const width = Math.max(0, Math.round(x(reach(run, prompt))) - left - 2);
    const rewound = prompt.story?.rewound;
    Object.assign(pen, { fillStyle: rewound || prompt.withheld ? soft : accent, globalAlpha: 0.12 });
    pen.fillRect(left, top, width, height);
    pen.globalAlpha = 1;
    pen.fillRect(left, top, 2, height);
    if (rewound) pen.fillRect(left, top + height / 2, width, 1);
    const label = `${prompt.number}`;
    if (pen.measureText(label).width + 6 <= width) pen.fillText(label, left + 5, top + height / 2 + 0.5);
  }
}

/** A dot for a pass, a cross for a failure and a ring for neither. Of those that crowd one place, the last is drawn. */
function paintChecks(
  pen: CanvasRenderingContext2D,
  colour: (name: string) => string,
  x: (step: number) => number,
  run: Run,
) {
  const y = checksTop(run) + TALLEST_LANE / 2;
  const places = new Map(run.checks.map((step) => [Math.floor(x(step) / 8), step]));
  for (const step of places.values()) {
    const [at, result] = [x(step), run.step(step).check?.result];
    const ink = colour(result === "passed" ? "good" : result === "failed" ? "bad" : "waiting");
    Object.assign(pen, { strokeStyle: ink, fillStyle: ink, lineWidth: result === "failed" ? 2 : 1.25 });
    const shape = new Path2D(
      result === "failed" ? `M${at - 3} ${y - 3}l6 6m0-6l-6 6` : `M${at - 3} ${y}a3 3 0 1 0 6 0a3 3 0 1 0-6 0`,
    );
    pen.stroke(shape);
    if (result === "passed") pen.fill(shape);
  }
}

export function paintMarks(canvas: HTMLCanvasElement, width: number, run: Run, matches: number[]): void {
  const { pen, colour } = prepare(canvas, width, MARKS);
  const x = axis(run, width);
  const paint = (name: string, steps: number[], apart: number, shape: string) => {
    pen.fillStyle = colour(name);
    const places = new Map(steps.map((step) => [Math.floor(x(step) / apart), Math.round(x(step))]));
    pen.fill(new Path2D(Array.from(places.values(), (at) => `M${at} ${shape}`).join("")));
  };
  const steps = (level: string) => run.findings.filter((f) => f.level === level).map((f) => f.step);
  paint("waiting", steps("note"), 14, "3l3 3-3 3-3-3z");
  paint("warn", steps("warning"), 14, "1l5 9h-10z");
  paint("ink", matches, 3, "1h1v10h-2v-10z");
}
