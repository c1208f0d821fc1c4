// Follows the files of an open run as they grow, where the browser gives handles to them.
import { modifiedAt, type Picked, walkHandle } from "./files";

/** A run with no ending counts as still going for this long after its last write. */
const QUIET_MS = 5 * 60_000;

export const canWatch = (files: Picked[]): boolean => files.some((file) => file.handle);

export const isGoing = (files: Picked[]): boolean =>
  files.some((file) => file.handle && Date.now() - modifiedAt(file) < QUIET_MS);

/** Returns the files in the folders where the run's subagents are, or will be. */
async function nearby(files: Picked[]): Promise<Picked[]> {
  const folders = new Map<string, Promise<FileSystemDirectoryHandle> | FileSystemDirectoryHandle>();
  for (const { name, folder } of files) {
    const path = name.slice(0, name.lastIndexOf("/"));
    const stem = name.slice(path.length + 1).split(".")[0] ?? "";
    if (folder && path.endsWith("subagents")) folders.set(path, folder);
    else if (folder && !path.includes("subagents") && !path.endsWith("tool-results"))
      folders.set(`${path}/${stem}`, folder.getDirectoryHandle(stem));
  }
  const lists = Array.from(folders, async ([path, folder]) => walkHandle(await folder, path));
  return (await Promise.all(lists.map((list) => list.catch(() => [])))).flat();
}

/** Returns the files as they are now, or nothing if none has changed. Those that have are copies, which a further write does not spoil. */
export async function changed(files: Picked[]): Promise<Picked[] | undefined> {
  const known = new Map(files.map((file) => [file.name, file]));
  const all = new Map([...(await nearby(files)).map((file) => [file.name, file] as const), ...known]);
  let any = false;
  const now = await Promise.all(
    Array.from(all.values(), async (file) => {
      const fresh = await file.handle?.getFile().catch(() => undefined);
      const same = known.has(file.name) && fresh?.size === file.blob.size && fresh.lastModified === modifiedAt(file);
      if (!fresh || same) return file;
      any = true;
      return {
        ...file,
        inFolder: false,
        blob: await new Response(fresh.stream()).blob(),
        modified: fresh.lastModified,
      };
    }),
  );
  return any ? now : undefined;
}
