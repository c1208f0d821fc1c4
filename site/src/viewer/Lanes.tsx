// The lanes are for the pointer. The list and the slider give the keyboard and screen readers the same.
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { isPrompt, lastAt, type Run, type Scope } from "../replay/run";
import { clock, number, sentence } from "../replay/words";
import type { Session } from "../session/session";
import { useSize } from "./hooks";
import {
  checksTop,
  extent,
  INSET,
  laneHeight,
  lanesHeight,
  lanesTop,
  MARKS,
  PROMPTS,
  paintLanes,
  paintMarks,
  reach,
} from "./paint";

/** Lanes thinner than this have no labels. */
const LABELLED = 12;
/** How far, in pixels, a click may miss or wander. */
const SLACK = 6;

export interface Hover {
  step: number;
  lane?: Scope;
}

const along = (run: Run, step: number) => `calc(${INSET}px + (100% - ${2 * INSET}px) * ${step / (run.end || 1)})`;

/** Returns the step under the pointer, on the lanes or on the slider. */
export function stepUnder(run: Run, event: PointerEvent, shift = 0): number {
  const { left, width } = (event.currentTarget as Element).getBoundingClientRect();
  const share = (event.clientX + shift - left - INSET) / (width - 2 * INSET);
  return Math.round(Math.max(0, Math.min(1, share)) * run.end);
}

function hoverAt(run: Run, event: PointerEvent): Hover {
  const y = event.clientY - (event.currentTarget as Element).getBoundingClientRect().top - MARKS;
  const [from, to] = [stepUnder(run, event, -SLACK), stepUnder(run, event, SLACK)];
  if (y >= 0 && y + MARKS < checksTop(run)) {
    // Near a prompt's tick, the pointer means the prompt itself.
    const [step, next] = [stepUnder(run, event), run.promptAt(to)];
    const own = run.promptAt(step);
    const tick = [own, next].find((prompt) => prompt && prompt.step >= from);
    return { step: tick?.step ?? step, lane: tick ?? own };
  }
  const finding = y < 0 ? run.findings.find(({ step }) => step >= from && step <= to) : undefined;
  const below = y + MARKS - lanesTop(run);
  const lane = run.lanes[Math.floor(below / laneHeight(run))];
  const near = (step: number) => Math.abs(step - stepUnder(run, event));
  const [check] =
    y >= 0 && below < 0 ? run.checks.filter((n) => n >= from && n <= to).sort((a, b) => near(a) - near(b)) : [];
  const [first, last] = lane ? extent(run, lane) : [0, 0];
  return {
    step: finding?.step ?? check ?? stepUnder(run, event),
    lane: first <= to && last >= from ? lane : undefined,
  };
}

function Preview({ run, hover: { step, lane } }: { run: Run; hover: Hover }) {
  const elapsed = run.elapsed(step);
  const finding = run.findings.find((f) => f.step === step);
  return (
    <div class="preview" style={{ left: along(run, step), translate: `${(-100 * step) / (run.end || 1)}%` }}>
      <span class="soft">
        Step {number(step)}
        {elapsed !== undefined && ` · ${clock(elapsed)}`}
        {lane && ` · ${isPrompt(lane) ? `Prompt ${number(lane.number)}` : lane.title}`}
        {isPrompt(lane) && lane.step !== step && `: ${lane.title}`}
      </span>
      <span>{step ? run.step(step).title : "Before the first step"}</span>
      {finding ? <span class={finding.level}>{sentence(finding)}</span> : <span>{run.step(step).check?.summary}</span>}
    </div>
  );
}

function Canvases({ session: { run, search }, width }: { session: Session; width: number }) {
  const [lanes, marks] = [useRef<HTMLCanvasElement>(null), useRef<HTMLCanvasElement>(null)];
  const matches = search.steps.value;
  const height = lanesHeight(run);
  const [theme, setTheme] = useState<Event>();
  useLayoutEffect(() => {
    const query = matchMedia("(prefers-color-scheme: dark)");
    query.addEventListener("change", setTheme);
    return () => query.removeEventListener("change", setTheme);
  }, []);
  // The lanes of a long run take a while, so they are painted in a task of their own.
  useEffect(() => {
    if (lanes.current && width) paintLanes(lanes.current, width, run);
  }, [run, width, height, theme]);
  useEffect(() => {
    if (marks.current && width) paintMarks(marks.current, width, run, matches);
  }, [run, width, theme, matches]);
  return (
    <>
      <canvas ref={lanes} style={{ height: "100%" }} />
      <canvas ref={marks} style={{ height: `${MARKS}px` }} />
    </>
  );
}

function Playhead({ session }: { session: Session }) {
  return <div class="playhead" style={{ left: along(session.run, session.step) }} />;
}

/** Says which prompt the playhead is under. */
function PromptsLabel({ session: { run, step } }: { session: Session }) {
  const prompt = run.promptAt(step);
  return (
    <div style={{ lineHeight: `${PROMPTS}px` }}>
      {prompt ? `Prompt ${number(prompt.number)} of ${number(run.prompts.length)}` : "Prompts"}
    </div>
  );
}

/** Lies behind what is selected: a task's lane, or a prompt's stretch of all the rows. */
function Band({ run, scope }: { run: Run; scope: Scope }) {
  if (isPrompt(scope) && run.prompts.length) {
    const [left, right] = [along(run, scope.step), along(run, reach(run, scope))];
    const width = `max(3px, ${right} - ${left})`;
    return <div class="band" style={{ top: `${MARKS}px`, bottom: 0, left, width }} />;
  }
  const [index, height] = [run.lanes.indexOf(scope), laneHeight(run)];
  if (index < 0) return null;
  return (
    <div class="band" style={{ top: `${lanesTop(run) + index * height}px`, height: `${Math.max(3, height)}px` }} />
  );
}

/** Says how the latest check at the playhead came out. */
function ChecksLabel({ session: { run, step } }: { session: Session }) {
  const { check } = run.step(run.checks[lastAt(run.checks, step, (n) => n)] ?? 0);
  return (
    <div class="checks">
      Checks <span class={`text ${check?.result}`}>{check?.summary}</span>
    </div>
  );
}

export function LaneLabels({ session }: { session: Session }) {
  const { run } = session;
  const height = laneHeight(run);
  return (
    <div class="labels" aria-hidden="true" style={{ paddingTop: `${MARKS}px`, "--lane": `${height}px` }}>
      {run.prompts.length > 0 && <PromptsLabel session={session} />}
      {run.checks.length > 0 && <ChecksLabel session={session} />}
      {height < LABELLED ? (
        <p class="key">
          <span class="key-waiting">waiting</span> <span class="key-active">active</span>{" "}
          <span class="key-done">done</span> <span class="key-refused">failed or refused</span>{" "}
          <span class="key-warning">warning</span>
        </p>
      ) : (
        run.lanes.map((lane) => (
          <div
            key={lane.key}
            class={session.selected.value === lane ? "text chosen" : "text"}
            onPointerUp={() => session.toggle(lane)}
          >
            {lane.title}
          </div>
        ))
      )}
    </div>
  );
}

export function Lanes({ session, hover, onHover }: { session: Session; hover?: Hover; onHover(hover?: Hover): void }) {
  const { run, playback } = session;
  const ref = useRef<HTMLDivElement>(null);
  const { width } = useSize(ref);
  const press = useRef<{ x: number; dragged: boolean } | undefined>(undefined);
  const selected = session.selected.value;
  const onPointerMove = (event: PointerEvent) => {
    if (press.current) press.current.dragged ||= Math.abs(event.clientX - press.current.x) > SLACK;
    if (press.current?.dragged) playback.seek(stepUnder(run, event));
    onHover(hoverAt(run, event));
  };
  const onPointerUp = (event: PointerEvent) => {
    if (press.current && !press.current.dragged) {
      const { step, lane } = hoverAt(run, event);
      playback.seek(step);
      if (lane) session.selected.value = lane;
    }
    press.current = undefined;
  };
  return (
    <div
      ref={ref}
      class="lanes"
      aria-hidden="true"
      style={{ height: `${lanesHeight(run)}px` }}
      onPointerDown={(event) => {
        if (event.button !== 0) return;
        event.currentTarget.setPointerCapture(event.pointerId);
        press.current = { x: event.clientX, dragged: false };
      }}
      onPointerMove={onPointerMove}
      onPointerUp={onPointerUp}
      onPointerLeave={() => {
        press.current = undefined;
        onHover(undefined);
      }}
    >
      {selected && <Band run={run} scope={selected} />}
      <Canvases session={session} width={width} />
      <Playhead session={session} />
      {hover && <div class="guide" style={{ left: along(run, hover.step) }} />}
      {hover && <Preview run={run} hover={hover} />}
    </div>
  );
}
