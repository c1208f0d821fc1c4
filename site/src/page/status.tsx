// What shows over the page while something is being opened.
import { useWindowEvent } from "../viewer/hooks";
import { Icon, IconButton } from "../viewer/Icon";
import { modifiedAt } from "./files";
import type { Opened, Opener } from "./opener";
import { canWatch } from "./watch";

/** The stylesheet keeps it unseen for a moment, so that a small file does not flash it. */
export function Loading({ opener }: { opener: Opener }) {
  const [loading, waiting, error] = [opener.loading.value, opener.waiting.value, opener.error.value];
  useWindowEvent("keydown", ({ key }) => key === "Escape" && (loading || waiting || error) && opener.cancel());
  if (waiting) {
    return (
      <div class="toast" role="status">
        <Icon name="job" />
        <p>
          <strong>Waiting for the run to begin.</strong> So far, {waiting.replace(/\.?$/, ".")}
        </p>
        <button type="button" onClick={() => opener.cancel()}>
          Cancel
        </button>
      </div>
    );
  }
  if (!loading) return null;
  return (
    <section class="toast loading" aria-label="Loading" aria-busy="true">
      <span class="text">Reading {loading.name}</span>
      <progress aria-label="Read so far" max={loading.size || 1} value={loading.read} />
      <button type="button" onClick={() => opener.cancel()}>
        Cancel
      </button>
    </section>
  );
}

/** Asks for the sessions of a patch, over whatever is open. The first screen asks in its own drop target. */
export function PatchWaits({ opener, pickFolder }: { opener: Opener; pickFolder(): void }) {
  const patch = opener.patch.value;
  if (!patch || opener.loading.value || opener.error.value) return null;
  return (
    <div class="toast" role="status">
      <Icon name="note" />
      <p>
        <strong>Now drop the sessions of “{patch.name}”</strong>, or{" "}
        <button type="button" class="link" onClick={pickFolder}>
          choose their folder
        </button>
        {patch.why && <span class="cause soft">{patch.why}</span>}
      </p>
      <IconButton icon="close" label="Forget the patch" onClick={() => (opener.patch.value = undefined)} />
    </div>
  );
}

export function Failure({ opener }: { opener: Opener }) {
  const error = opener.error.value;
  if (!error) return null;
  return (
    <div class="toast error" role="alert">
      <Icon name="failed" />
      <p>
        <strong>That could not be opened:</strong> {error.replace(/\.?$/, ".")}
      </p>
      <IconButton icon="close" label="Dismiss the error" onClick={() => opener.cancel()} />
    </div>
  );
}

export function Freshness({ opened: { files, session } }: { opened: Opened }) {
  const { detail, outcome } = session.run.replay;
  if (detail || !files.some(modifiedAt)) return null;
  return canWatch(files) ? (
    <span class={outcome.ending === "running" ? "tag good" : "tag"} title="The page follows the files as they grow">
      {outcome.ending === "running" ? "live" : "following"}
    </span>
  ) : (
    <span
      class="tag"
      title="The files as they were when opened. In Chrome or Edge, drop them to follow them as they grow"
    >
      snapshot
    </span>
  );
}
