// What shows over the page while something is being opened.
import { size } from "../replay/words";
import { Dialog, Paged } from "../viewer/controls";
import { useWindowEvent } from "../viewer/hooks";
import { Icon, IconButton } from "../viewer/Icon";
import type { Picked } from "./files";
import type { Opener } from "./opener";

/** The stylesheet keeps it unseen for a moment, so that a small file does not flash it. */
export function Loading({ opener }: { opener: Opener }) {
  const loading = opener.loading.value;
  useWindowEvent("keydown", ({ key }) => key === "Escape" && (loading || opener.error.value) && opener.cancel());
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

export function Choice({ opener }: { opener: Opener }) {
  const choice = opener.choice.value;
  if (!choice) return null;
  const filesOf = (indexes: number[]) =>
    indexes.map((index) => ({ ...(choice.files[index] as Picked), inFolder: false, shown: false }));
  const merge = () =>
    opener.open(filesOf(choice.conversations.flatMap(({ files }) => files)), { among: choice, merge: true });
  return (
    <Dialog title="Choose a conversation" onClose={() => opener.choice.value && opener.cancel()}>
      <p class="soft">These files hold {choice.conversations.length} separate conversations. The latest is first.</p>
      <Paged items={choice.conversations} page={50}>
        {({ title, start, size: bytes, files: indexes }, i) => {
          const files = filesOf(indexes);
          const name = files[0]?.name.split("/").at(-1);
          const when = start && new Date(start).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
          return (
            <button
              key={i}
              type="button"
              class="row conversation"
              onClick={() => opener.open(files, { among: choice, merge: true })}
            >
              <span class="text">{title ?? name}</span>
              <span class="text soft small">{[when, size(bytes), title && name].filter(Boolean).join(" · ")}</span>
            </button>
          );
        }}
      </Paged>
      {choice.files.some((file) => !file.inFolder && !file.shown) && (
        <button type="button" class="more" onClick={merge}>
          Open them as one run
        </button>
      )}
    </Dialog>
  );
}
