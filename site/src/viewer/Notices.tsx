import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { Notice } from "../generated/replay";
import { WORDING } from "../generated/wording";
import { count, number } from "../replay/words";
import type { Session } from "../session/session";
import { Dialog, Paged } from "./controls";
import { Icon, IconButton } from "./Icon";

const isSkip = ({ kind, file, line, lines }: Notice) => WORDING.Skips.includes(kind) && (file || line || lines);

function place({ file, line, lastLine = 0 }: Notice): string {
  const lines = line && (lastLine > line ? `lines ${number(line)}–${number(lastLine)}` : `line ${number(line)}`);
  return [file, lines].filter(Boolean).join(", ");
}

/** Sums up what was skipped, and opens to its files and lines. */
export function Skipped({ notices }: { notices: Notice[] }) {
  const [open, setOpen] = useState(false);
  const skips = notices.filter(isSkip);
  if (!skips.length) return null;
  const lines = skips.reduce(
    (sum, { line, lastLine = line, lines = 0 }) => sum + (line && lastLine ? lastLine - line + 1 : lines),
    0,
  );
  const files = skips.filter(({ kind, line }) => kind === "stray-file" && !line).length;
  return (
    <>
      <button type="button" class="quiet soft" onClick={() => setOpen(true)}>
        <Icon name="note" />
        Skipped{" "}
        {[lines && count(lines, "line"), files && count(files, "file")].filter(Boolean).join(" and ") || "some input"}
      </button>
      {open && (
        <Dialog title="What was skipped" onClose={() => setOpen(false)}>
          <p class="soft">Everything else was replayed.</p>
          <Paged items={skips} page={50}>
            {(notice, i) => (
              <p key={i} class="skip">
                <strong>{place(notice)}:</strong> {notice.message}
              </p>
            )}
          </Paged>
        </Dialog>
      )}
    </>
  );
}

/** Says that the link which was followed does not fit the run. */
export function Misfit({ session: { misfit } }: { session: Session }) {
  if (!misfit.value) return null;
  return (
    <aside class="advice misfit" aria-label="About the link">
      <Icon name="warning" />
      <div role="status">{misfit.value}</div>
      <IconButton icon="close" label="Dismiss" onClick={() => (misfit.value = "")} />
    </aside>
  );
}

/** Says what the replay as a whole is missing. */
export function Advice({ notices, addSubagents }: { notices: Notice[]; addSubagents?: ComponentChildren }) {
  const [dismissed, setDismissed] = useState(false);
  const advice = notices.filter((notice) => !isSkip(notice) && notice.kind !== "no-tasks").slice(0, 5);
  if (dismissed || !advice.length) return null;
  return (
    <aside class="advice" aria-label="Missing from this replay">
      <Icon name="note" />
      <div>
        {advice.map((notice, i) => (
          <p key={i}>
            {notice.file && `${place(notice)}: `}
            {notice.message}
          </p>
        ))}
      </div>
      {advice.some((notice) => notice.kind === "missing-subagents") && addSubagents}
      <IconButton icon="close" label="Dismiss" onClick={() => setDismissed(true)} />
    </aside>
  );
}
