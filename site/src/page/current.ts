// A browser refuses to read a file that has changed since it was handed over. With a handle, it can be had as it is now.
import type { Engine } from "./engine";
import { modifiedAt, type Picked, walkHandle } from "./files";

/** The files of what is open are copied up to this size, so that an agent that goes on writing cannot spoil them. */
export const KEPT_BYTES = 300e6;

/** A write between asking for a file and starting to copy it spoils the copy, so a busy file takes several tries. */
const TRIES = 30;

/** A longer file is taken to go on from a copy if this many bytes at each end of the copy are still in their place. */
const COMPARED = 16 << 10;

async function goesOn(copy: Blob, fresh: Blob): Promise<boolean> {
  const { size } = copy;
  if (copy instanceof File || fresh.size <= size) return false;
  const endsOf = (blob: Blob) =>
    new Blob([blob.slice(0, Math.min(size, COMPARED)), blob.slice(Math.max(0, size - COMPARED), size)]).arrayBuffer();
  const [before, now] = [new Uint8Array(await endsOf(copy)), new Uint8Array(await endsOf(fresh))];
  return before.every((byte, i) => byte === now[i]);
}

/** Brings a copy up to date. If the file has only grown, only the new part is read. */
async function renew(copy: Blob, fresh: Blob): Promise<{ blob: Blob; appended: boolean }> {
  const appended = await goesOn(copy, fresh);
  const read = await new Response((appended ? fresh.slice(copy.size) : fresh).stream()).blob();
  return { blob: appended ? new Blob([copy, read]) : read, appended };
}

/** Returns a file as it is now, as a copy that no further write can spoil, or nothing if it cannot be had. */
async function copyOf(file: Picked): Promise<Picked | undefined> {
  for (let i = 0; i < TRIES; i++) {
    const fresh = await file.handle?.getFile().catch(() => undefined);
    if (!fresh) return undefined;
    const copy = await renew(file.blob, fresh).catch(() => undefined);
    const modified = fresh.lastModified;
    if (copy) return { ...file, ...copy, modified, grew: copy.blob.size > file.blob.size ? modified : file.grew };
  }
  return undefined;
}

/** Returns the files in a folder, if it can be reached from that of one of some files. */
async function filesIn(path: string, files: Picked[]): Promise<Picked[]> {
  for (const { name, folder } of files) {
    const start = name.slice(0, name.lastIndexOf("/") + 1);
    if (!folder || !`${path}/`.startsWith(start)) continue;
    let handle = folder;
    for (const part of path.slice(start.length).split("/")) if (part) handle = await handle.getDirectoryHandle(part);
    return walkHandle(handle, path);
  }
  return [];
}

/** Returns the files in the folders where the run's subagents are, or will be. */
async function nearby(files: Picked[]): Promise<Picked[]> {
  const paths = new Set(files.flatMap(({ awaits = [] }) => awaits));
  return (await Promise.all(Array.from(paths, (path) => filesIn(path, files).catch(() => [])))).flat();
}

/** Returns a run's files as they are now, with those of any new subagents, or nothing if none has changed. */
export async function changed(files: Picked[]): Promise<Picked[] | undefined> {
  const added = new Map((await nearby(files)).map((file) => [file.name, file]));
  for (const { name } of files) added.delete(name);
  const now = await Promise.all(
    files.map(async (file) => {
      const fresh = await file.handle?.getFile().catch(() => undefined);
      const same = !fresh || (fresh.size === file.blob.size && fresh.lastModified === modifiedAt(file));
      return same ? file : ((await copyOf(file)) ?? file);
    }),
  );
  return added.size || now.some((file, i) => file !== files[i]) ? [...now, ...added.values()] : undefined;
}

export const asTheyAre = async (files: Picked[]): Promise<Picked[]> => (await changed(files)) ?? files;

/**
 * Has an engine read files. Each one that the browser refuses becomes a copy of itself as it is now, and all are read
 * again. It fails if one that is `needed` cannot be had: Go would go on without it, and give a part for the whole.
 */
export async function readCurrent<T>(
  engine: Engine,
  files: Picked[],
  read: () => Promise<T>,
  needed: (file: Picked) => boolean,
): Promise<T> {
  const renewed = new Set<Picked>();
  for (;;) {
    const reading = read();
    await reading.catch(() => {});
    let again = false;
    for (const file of files.filter((_, index) => engine.refused.has(index))) {
      const copy = renewed.has(file) ? undefined : await copyOf(file);
      if (copy) {
        renewed.add(Object.assign(file, copy));
        again = true;
      } else if (needed(file)) throw new Error(whyRefused(file));
    }
    if (!again) return reading;
  }
}

export function whyRefused({ name, handle }: Picked): string {
  return handle
    ? `${name} has been moved or deleted, or may not be read`
    : `${name} has changed or gone since it was chosen, or may not be read. ` +
        "Choose it again, or in Chrome or Edge drop it, so that it is followed";
}
