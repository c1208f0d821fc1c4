// What changed up to the playhead, or in the selection: as a net diff, or edit by edit.
import { signal } from "@preact/signals";
import { useRef } from "preact/hooks";
import type { FileDiff } from "../generated/replay";
import { count, number } from "../replay/words";
import type { Session } from "../session/session";
import type { NamedScope } from "../session/source";
import { download, Lines } from "./controls";
import { Edits } from "./Edits";
import { useLoaded, useSize } from "./hooks";
import { Icon } from "./Icon";
import { NetDiff } from "./NetDiff";

/** The choices last from one run to the next. */
const singly = signal(false);
const unified = signal(false);

/** The least width for two sides, in pixels. */
const WIDE = 940;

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

export function Changes({ session }: { session: Session }) {
  const { run, source } = session;
  const scope = session.selected.value;
  const ref = useRef<HTMLDivElement>(null);
  const wide = useSize(ref).width >= WIDE;
  const until = scope ? run.end : session.step;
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
  if (run.replay.detail === "tasks") return <p class="empty">This replay was shared without its changes.</p>;
  const toggle = (label: string, pressed: boolean, press: () => void) => (
    <button type="button" class="chip" aria-pressed={pressed} onClick={press}>
      {label}
    </button>
  );
  const save = async () => download(new Blob([(await source.patch?.(asked)) ?? ""]), "changes.patch");
  return (
    <div class="changes" ref={ref}>
      <div class="about toolbar">
        {files && <Totals files={files} />}
        {files && !scope && <span>{until < run.end ? `up to step ${number(until)}` : "in the whole run"}</span>}
        {lacking && <span>This replay has no net diff of these steps, only their single edits.</span>}
        <span class="choices">
          {files && toggle("Single edits", singly.value, () => (singly.value = !singly.value))}
          {files &&
            wide &&
            !singly.value &&
            toggle("Side by side", !unified.value, () => (unified.value = !unified.value))}
          {files && source.patch && (
            <button type="button" class="chip" disabled={!files.length} onClick={save}>
              <Icon name="download" /> Patch
            </button>
          )}
        </span>
      </div>
      <div class="sheet" aria-busy={!last.current && !error}>
        {error && <p class="problem">{error}</p>}
        {run.lacksSubagents && <p class="about">What the missing subagents changed is not seen.</p>}
        {lacking || singly.value ? (
          <Edits session={session} />
        ) : files ? (
          <NetDiff session={session} files={files} split={wide && !unified.value} />
        ) : (
          !error && <p class="empty late">Composing the diff…</p>
        )}
      </div>
    </div>
  );
}
