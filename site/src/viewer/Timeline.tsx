import { useEffect, useState } from "preact/hooks";
import { clock, number } from "../replay/words";
import { SPEEDS } from "../session/playback";
import type { Session } from "../session/session";
import { IconButton } from "./Icon";
import { type Hover, LaneLabels, Lanes, stepUnder } from "./Lanes";

/** A tab that was hidden resumes where it was. */
const LONGEST_FRAME_MS = 250;

function Transport({ session }: { session: Session }) {
  const { playback } = session;
  const playing = playback.playing.value;
  const stop = session.run.tasks.length ? "task change" : "prompt";
  useEffect(() => {
    if (!playing) return;
    let last: number | undefined;
    let frame = requestAnimationFrame(function tick(now) {
      playback.advance(Math.min(LONGEST_FRAME_MS, now - (last ?? now)));
      last = now;
      frame = requestAnimationFrame(tick);
    });
    return () => cancelAnimationFrame(frame);
  }, [playback, playing]);
  return (
    <div class="transport">
      <IconButton icon="earlier" label={`Previous ${stop}`} keys="[" onClick={() => session.nextChange(-1)} />
      <IconButton icon="back" label="Previous step" keys="←" onClick={() => playback.seek(session.step - 1)} />
      <IconButton
        icon={playing ? "pause" : "play"}
        label={playing ? "Pause" : "Play"}
        keys="Space"
        onClick={() => session.play()}
      />
      <IconButton icon="chevron" label="Next step" keys="→" onClick={() => playback.seek(session.step + 1)} />
      <IconButton icon="later" label={`Next ${stop}`} keys="]" onClick={() => session.nextChange(1)} />
      <select
        aria-label="Speed"
        value={playback.speed.value}
        onChange={(event) => (playback.speed.value = Number(event.currentTarget.value))}
      >
        {SPEEDS.map((speed) => (
          <option key={speed} value={speed}>
            {speed}×
          </option>
        ))}
      </select>
    </div>
  );
}

function Slider({ session, onHover }: { session: Session; onHover(hover?: Hover): void }) {
  const { run, playback, step } = session;
  const elapsed = step ? run.elapsed(step) : undefined;
  const position = `step ${number(step)} of ${number(run.end)}`;
  return (
    <>
      <input
        type="range"
        aria-label="Timeline"
        aria-valuetext={`${position}. ${run.step(step).title ?? ""}`}
        min={0}
        max={run.end}
        value={step}
        style={{ "--played": `${(100 * step) / (run.end || 1)}%` }}
        onInput={(event) => playback.seek(event.currentTarget.valueAsNumber)}
        onPointerMove={(event) => onHover({ step: stepUnder(run, event) })}
        onPointerLeave={() => onHover(undefined)}
      />
      <span class="position">
        {position}
        {elapsed !== undefined && <span class="soft"> · {clock(elapsed)}</span>}
      </span>
    </>
  );
}

export function Timeline({ session }: { session: Session }) {
  const [hover, setHover] = useState<Hover>();
  // The position keeps one width, so the slider does not move under the pointer.
  const width = `${2 * number(session.run.end).length + 15}ch`;
  return (
    <footer class="timeline" style={{ "--position": width }}>
      <LaneLabels session={session} />
      <Lanes session={session} hover={hover} onHover={setHover} />
      <Transport session={session} />
      <Slider session={session} onHover={setHover} />
    </footer>
  );
}
