// Drop, picker and paste all end as a list of Picked.

export interface Picked {
  /** With any folders. */
  name: string;
  blob: Blob;
  /** Found in a folder, not chosen by itself. */
  inFolder: boolean;
  /** Of the run that is open, which stays so if the others are its subagents'. */
  shown?: boolean;
  /** Of an example, so that no patch of the user's goes with it. */
  builtIn?: boolean;
  /** Where the browser gives them: the file as it is now, and the folder that it is in. */
  handle?: FileSystemFileHandle;
  folder?: FileSystemDirectoryHandle;
  /** On the first file of a run: the paths of the folders where, as Go says, more of its files can appear. */
  awaits?: string[];
  /** When it was last written, in Unix milliseconds, if its blob is a copy. */
  modified?: number;
  /** When it last grew, if the page has seen it do so. */
  grew?: number;
  /** Its last change only added to its end. */
  appended?: boolean;
}

export const sizeOf = (files: Picked[]): number => files.reduce((sum, file) => sum + file.blob.size, 0);

export const modifiedAt = ({ blob, modified }: Picked): number => modified ?? (blob as File).lastModified ?? 0;

/** How long the page may be kept from drawing, in milliseconds. */
const BUSY_MS = 30;

/**
 * Sorts groups of files by when they were last written. Asking a file for its time waits for the disk, so a group has
 * that of its file with the shortest name: the transcript, and not what is in the folder that is named after it.
 */
export async function oldestFirst(groups: number[][], files: Picked[]): Promise<number[][]> {
  const dated = [];
  let rested = performance.now();
  for (const group of groups) {
    const own = group.map((index) => files[index] as Picked);
    dated.push({ group, time: modifiedAt(own.reduce((a, b) => (b.name.length < a.name.length ? b : a))) });
    if (performance.now() - rested < BUSY_MS) continue;
    await new Promise((resolve) => setTimeout(resolve));
    rested = performance.now();
  }
  return dated.sort((a, b) => a.time - b.time).map(({ group }) => group);
}

/** Returns a file as if it had been chosen by itself. */
export const named = (file: Picked): Picked => ({ ...file, inFolder: false, shown: false });

export const fromText = (name: string, text: string): Picked[] => [{ name, blob: new Blob([text]), inFolder: false }];

export const fromList = (files: Iterable<File>): Picked[] =>
  Array.from(files, (file) => ({
    name: file.webkitRelativePath || file.name,
    blob: file,
    inFolder: file.webkitRelativePath !== "",
  }));

async function walk(entry: FileSystemEntry): Promise<Picked[]> {
  if (entry.isFile) {
    const blob = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    return [{ name: entry.fullPath.slice(1), blob, inFolder: true }];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const found: Picked[][] = [];
  for (;;) {
    const entries = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (!entries.length) return found.flat();
    found.push(...(await Promise.all(entries.map(walk))));
  }
}

/** These folders have many files, and no run. Go passes over the same. */
const DETOURS = ["node_modules", ".git"];

export async function walkHandle(folder: FileSystemDirectoryHandle, path = folder.name): Promise<Picked[]> {
  const found: Promise<Picked[]>[] = [];
  for await (const handle of folder.values()) {
    const name = `${path}/${handle.name}`;
    if (handle.kind === "file") {
      const reading = handle.getFile().then((blob) => [{ name, blob, inFolder: true, handle, folder }]);
      found.push(reading.catch(() => [])); // it went while the folder was listed
    } else if (!DETOURS.includes(handle.name)) found.push(walkHandle(handle, name));
  }
  return (await Promise.all(found)).flat();
}

export const fromHandles = (handles: FileSystemFileHandle[]): Promise<Picked[]> =>
  Promise.all(
    handles.map(async (handle) => ({ name: handle.name, blob: await handle.getFile(), inFolder: false, handle })),
  );

type Item = DataTransferItem & { getAsFileSystemHandle?(): Promise<FileSystemHandle | null> };

/** Call it during the event: the browser empties a DataTransfer afterwards. */
export async function fromTransfer(transfer: DataTransfer): Promise<Picked[]> {
  const items: Item[] = Array.from(transfer.items).filter((item) => item.kind === "file");
  if (!items.length) return fromText("Pasted text", transfer.getData("text/plain"));
  const found = items.map((item) => {
    const entry = item.webkitGetAsEntry();
    const asking = item.getAsFileSystemHandle?.();
    if (!entry?.isDirectory) {
      const files = fromList([item.getAsFile()].filter((file) => file !== null));
      const withHandle = (handle: FileSystemHandle | null) =>
        handle ? fromHandles([handle as FileSystemFileHandle]) : files;
      return asking?.then(withHandle).catch(() => files) ?? files;
    }
    // On a page from file://, Chromium lists a folder only through a handle. Other browsers have none.
    const walking = asking?.then((handle) => (handle ? walkHandle(handle as FileSystemDirectoryHandle) : walk(entry)));
    return (walking ?? walk(entry)).catch(() => {
      throw new Error(`the browser would not read the dropped folder ${entry.name}. Use “Choose a folder” to open it`);
    });
  });
  return (await Promise.all(found)).flat();
}
