// Drop, picker and paste all end as a list of Picked.

export interface Picked {
  /** With any folders. */
  name: string;
  blob: Blob;
  /** Found in a folder, not chosen by itself. */
  inFolder: boolean;
  /** Of the run that is open, which stays so if the others are its subagents'. */
  shown?: boolean;
}

export const sizeOf = (files: Picked[]): number => files.reduce((sum, file) => sum + file.blob.size, 0);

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

async function walkHandle(handle: FileSystemHandle, name = handle.name): Promise<Picked[]> {
  if (handle instanceof FileSystemFileHandle) return [{ name, blob: await handle.getFile(), inFolder: true }];
  const found: Promise<Picked[]>[] = [];
  for await (const child of (handle as FileSystemDirectoryHandle).values()) {
    found.push(walkHandle(child, `${name}/${child.name}`));
  }
  return (await Promise.all(found)).flat();
}

type Item = DataTransferItem & { getAsFileSystemHandle?(): Promise<FileSystemHandle | null> };

/** Call it during the event: the browser empties a DataTransfer afterwards. */
export async function fromTransfer(transfer: DataTransfer): Promise<Picked[]> {
  const items: Item[] = Array.from(transfer.items).filter((item) => item.kind === "file");
  if (!items.length) return fromText("Pasted text", transfer.getData("text/plain"));
  const found = items.map((item) => {
    const entry = item.webkitGetAsEntry();
    if (!entry?.isDirectory) return fromList([item.getAsFile()].filter((file) => file !== null));
    // On a page from file://, Chromium lists a folder only through a handle. Other browsers have none.
    const walking = item.getAsFileSystemHandle?.().then((handle) => (handle ? walkHandle(handle) : walk(entry)));
    return (walking ?? walk(entry)).catch(() => {
      throw new Error(`the browser would not read the dropped folder ${entry.name}. Use “Choose a folder” to open it`);
    });
  });
  return (await Promise.all(found)).flat();
}
