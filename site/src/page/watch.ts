// Follows the files of an open run as they grow, where the browser gives handles to them.
import type { Signal } from "@preact/signals";
import { changed, readCurrent } from "./current";
import { Engine } from "./engine";
import type { Picked } from "./files";
import type { Opened } from "./opener";

/** How often the files are looked at. A long run is given several times as long as it takes to read. */
export const WATCH_MS = 1000;

export const nextTask = (ms = 0) => new Promise((resolve) => setTimeout(resolve, ms));

export const canWatch = (files: Picked[]): boolean => files.some((file) => file.handle);

/** Returns what Go needs to tell whether a run is still being written. */
export const timesOf = (files: Picked[]): { now?: number; grew?: number } =>
  canWatch(files) ? { now: Date.now(), grew: files.reduce((last, { grew = 0 }) => Math.max(last, grew), 0) } : {};

/** Has a run's own engine read what its files have gained. It gives no Replay if they have changed in any other way. */
async function readAppended({ engine, files }: Opened, now: Picked[]): ReturnType<Engine["grow"]> {
  const longer = new Map(files.flatMap((file, i) => (now[i] === file ? [] : [[file, now[i] as Picked]])));
  const onlyGrew = now.length === files.length && [...longer.values()].every((file) => file.appended);
  return longer.size && onlyGrew ? engine.grow(longer, timesOf(now)) : {};
}

/** Updates a run whenever its files change or it goes quiet, for as long as it is the one that is shown. */
export async function watch(shown: Signal<Opened | undefined>, opened: Opened, wait = WATCH_MS): Promise<void> {
  await nextTask(wait);
  if (shown.value !== opened) return;
  const [start, engines] = [performance.now(), new Set([opened.engine])];
  let next = opened;
  try {
    // What is being shared stays as it is.
    const now = document.querySelector("dialog[open]") ? undefined : await changed(opened.files);
    if (now || (opened.goingUntil && Date.now() > opened.goingUntil)) {
      const files = now ?? opened.files;
      const grown = await readAppended(opened, files).catch(() => undefined);
      const engine = grown?.replay ? opened.engine : new Engine();
      engines.add(engine);
      const read = () => engine.open(files, { merge: true, ...timesOf(files) }, () => {});
      const { replay, folders, goingUntil } = grown?.replay
        ? grown
        : await readCurrent(engine, files, read, (file) => !file.inFolder);
      if (replay && files[0]) files[0].awaits = folders;
      if (replay && shown.value === opened) {
        next = { ...opened, session: await opened.session.grown(replay, engine), engine, files, goingUntil };
      }
    }
  } catch {
    // A file that is being replaced can be empty or missing for a moment. The run stays as it was until the next try.
  }
  if (shown.value === opened) shown.value = next;
  if (shown.value) engines.delete(shown.value.engine);
  // The views may still be waiting for answers from the old one.
  for (const engine of engines) setTimeout(() => engine.end(), WATCH_MS);
  if (shown.value === next) watch(shown, next, Math.max(WATCH_MS, 4 * (performance.now() - start)));
}
