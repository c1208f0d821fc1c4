// What changed up to the playhead, or in the selection: as a net diff, or edit by edit.
import { signal } from "@preact/signals";
import { useRef } from "preact/hooks";
import type { FileDiff } from "../generated/replay";
import { isWithheld, type Scope } from "../replay/run";
import { count, number } from "../replay/words";
import type { Session } from "../session/session";
import type { NamedScope } from "../session/source";
import { Lines } from "./controls";
import { Edits } from "./Edits";
import { useLoaded, useSize } from "./hooks";
import { LineOrigin } from "./LineOrigin";
import { NetDiff } from "./NetDiff";
import { PatchButton } from "./PatchButton";
import { useGutter } from "./useGutter";

/** The choices last from one run to the next. */
const singly = signal(false);
const unified = signal(false);

/** The least width for two sides, in pixels. */
const WIDE = 940;
/** The width of a line's origin beside the diff, and the least that it leaves the diff. With less, it goes under it. */
const ORIGIN_WIDTH = 300;
const NARROWEST = 460;

function Totals({ files }: { files: FileDiff[] }) {
  const inside = files.filter((file) => !file.outside);
  const sum = (of: (file: FileDiff) => number | undefined) => inside.reduce((n, file) => n + (of(file) ?? 0), 0);
  return (
    <>
      <strong>{inside.length ? count(inside.length, "file") : "No files"} changed</strong>
      <Lines added={sum((file) => file.added)} removed={sum((file) => file.removed)} />
    </>
  );
}

/** Returns the steps to show and the width to show them in. Behind another tab, they stay as they last were. */
function useExtent(session: Session, width: number): { scope?: Scope; until: number; width: number } {
  const extent = useRef({ scope: undefined as Scope | undefined, until: session.run.end, width }).current;
  if (session.tab.value === "Changes") {
    extent.scope = session.selected.value;
    extent.until = extent.scope ? session.run.end : session.step;
  }
  extent.width = width || extent.width;
  return extent;
}

export function Changes({ session }: { session: Session }) {
  const { run, source } = session;
  const ref = useRef<HTMLDivElement>(null);
  const { scope, until, width } = useExtent(session, useSize(ref).width);
  const asked: NamedScope = {
    name: scope?.key,
    agent: scope?.agent,
    spans: scope ? (scope.work.spans ?? []) : [[1, until]],
  };
  const { value, error } = useLoaded(
    JSON.stringify([asked, session.id]),
    async () => ({ files: await source.diff(asked) }),
    20,
  );
  // The last diff stays while the next is made, so that scrubbing does not flicker.
  const last = useRef(value);
  last.current = value ?? last.current;
  const files = last.current?.files;
  const lacking = last.current && !files;
  const { gutter, line, close } = useGutter(run, singly.value ? [] : files);
  if (run.replay.detail === "tasks") return <p class="empty">This replay was shared without its changes.</p>;
  if (isWithheld(scope)) return <p class="empty">What this prompt changed is not shared.</p>;
  const toggle = (label: string, pressed: boolean, press: () => void) => (
    <button type="button" class="chip" aria-pressed={pressed} onClick={press}>
      {label}
    </button>
  );
  const beside = width >= NARROWEST + ORIGIN_WIDTH;
  const wide = width - (line && beside ? ORIGIN_WIDTH : 0) >= WIDE;
  const cut = until < run.end ? `up to step ${number(until)}` : undefined;
  const openStep = (step: number) => session.reveal(step);
  const makePatch = source.patch?.bind(source, asked);
  return (
    <div class="changes" ref={ref}>
      <div class="about toolbar">
        {files && <Totals files={files} />}
        {files && !scope && <span>{cut ?? "in the whole run"}</span>}
        {lacking && <span>This replay has no net diff of these steps, only their single edits.</span>}
        {cut && (
          <button type="button" class="link" onClick={() => session.showOverview("changes")}>
            Show the whole run
          </button>
        )}
        <div class="choices">
          {files && toggle("Single edits", singly.value, () => (singly.value = !singly.value))}
          {files &&
            wide &&
            !singly.value &&
            toggle("Side by side", !unified.value, () => (unified.value = !unified.value))}
          {files && makePatch && (
            <PatchButton key={scope?.key ?? cut} part={cut} disabled={!files.length} make={makePatch} />
          )}
        </div>
      </div>
      <div class={beside ? "panes beside" : "panes"} style={{ "--origin-width": `${ORIGIN_WIDTH}px` }}>
        {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it */}
        <section class="sheet" aria-label="Diff" tabIndex={0} aria-busy={!last.current && !error}>
          {error && <p class="problem">{error}</p>}
          {run.lacksSubagents && <p class="about">What the missing subagents changed is not seen.</p>}
          {lacking || singly.value ? (
            <Edits session={session} scope={scope} until={until} />
          ) : files ? (
            <NetDiff
              files={files}
              gutter={gutter}
              split={wide && !unified.value}
              seek={() => session.takeSoughtFile()}
              onOpenStep={openStep}
            />
          ) : (
            !error && <p class="empty late">Composing the diff…</p>
          )}
        </section>
        {line && (
          <LineOrigin
            run={run}
            source={source}
            step={line.step}
            path={line.path}
            line={line.number}
            onOpenStep={openStep}
            onClose={close}
          />
        )}
      </div>
    </div>
  );
}
