// Measures `taskreplay runs` on a folder of many runs.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { gunzipSync } from "node:zlib";
import { UUID } from "./inputs";

const LAB = "../../shared/lab";

const transcriptsIn = (folder: string) =>
  (readdirSync(folder, { recursive: true }) as string[]).filter((name) => /\.jsonl(\.gz)?$|\.meta\.json/.test(name));

/** Returns a folder of copies of real runs, each with session ids of its own. It is made once. */
export function folderOfRuns(megabytes: number): string {
  const source = existsSync(LAB) ? LAB : "../testdata/recorded";
  const folder = `build/bench/${source === LAB ? "" : "own-"}runs-${megabytes}`;
  if (existsSync(folder)) return folder;
  const originals = transcriptsIn(source).map((name) => {
    const stored = readFileSync(`${source}/${name}`);
    return [name.replace(/\.gz$/, ""), `${name.endsWith(".gz") ? gunzipSync(stored) : stored}`] as const;
  });
  for (let copy = 0, size = 0; size < megabytes * 1e6; copy++) {
    for (const [name, original] of originals) {
      const path = `${folder}.part/${copy}/${name}`;
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(
        path,
        original.replace(UUID, (id) => ((Number.parseInt(id, 16) + copy) >>> 0).toString(16).padStart(8, "0")),
      );
      size += original.length;
    }
  }
  renameSync(`${folder}.part`, folder);
  return folder;
}

/** Returns the time that Node takes to parse every line, and the number of files. */
export function parseAll(folder: string): { ms: number; files: number } {
  const start = performance.now();
  const names = transcriptsIn(folder);
  for (const name of names.filter((name) => name.endsWith(".jsonl"))) {
    for (const line of readFileSync(`${folder}/${name}`, "utf8").split("\n")) if (line) JSON.parse(line);
  }
  return { ms: performance.now() - start, files: names.length };
}

/** Returns the command's time, and its peak resident megabytes where /proc tells them. */
export async function listAll(folder: string): Promise<{ ms: number; peak: number }> {
  const start = performance.now();
  const child = spawn("../dist/taskreplay", ["runs", "--json", folder], { stdio: "ignore" });
  let peak = 0;
  const sampler = setInterval(() => {
    const path = `/proc/${child.pid}/status`;
    const [, kibibytes] = (existsSync(path) && /VmHWM:\s+(\d+)/.exec(readFileSync(path, "utf8"))) || [];
    peak = Math.max(peak, (Number(kibibytes ?? 0) * 1024) / 1e6);
  }, 100);
  await once(child, "exit");
  clearInterval(sampler);
  return { ms: performance.now() - start, peak };
}
