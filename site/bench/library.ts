// Measures `taskreplay runs` and `review` on a folder of many runs.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, utimesSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { gunzipSync } from "node:zlib";
import { UUID } from "./inputs";

const LAB = "../../shared/lab";

const transcriptsIn = (folder: string) =>
  (readdirSync(folder, { recursive: true }) as string[]).filter((name) => /\.jsonl(\.gz)?$|\.meta\.json/.test(name));

const TIME = /(?<="timestamp": ?")\d{4}-[\d-]+T[\d:.]+Z/g;

/** Writes a copy of a file with ids and a day of its own. As with an agent's, its time is that of its last record. */
function writeCopy(path: string, original: string, copy: number): void {
  const text = original
    .replace(UUID, (id) => ((Number.parseInt(id, 16) + copy) >>> 0).toString(16).padStart(8, "0"))
    .replace(TIME, (time) => new Date(Date.parse(time) - copy * 864e5).toISOString());
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
  const last = text.match(TIME)?.at(-1);
  if (last) utimesSync(path, new Date(last), new Date(last));
}

/** Returns a folder of copies of real runs. It is made once. */
export function folderOfRuns(megabytes: number): string {
  const source = existsSync(LAB) ? LAB : "../testdata/recorded";
  const folder = `build/bench/${source === LAB ? "" : "own-"}sessions-${megabytes}`;
  if (existsSync(folder)) return folder;
  const originals = transcriptsIn(source).map((name) => {
    const stored = readFileSync(`${source}/${name}`);
    return [name.replace(/\.gz$/, ""), `${name.endsWith(".gz") ? gunzipSync(stored) : stored}`] as const;
  });
  for (let copy = 0, size = 0; size < megabytes * 1e6; copy++) {
    for (const [name, original] of originals) {
      writeCopy(`${folder}.part/${copy}/${name}`, original, copy);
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
export async function measure(...words: string[]): Promise<{ ms: number; peak: number }> {
  const start = performance.now();
  const child = spawn("../dist/taskreplay", words, { stdio: "ignore" });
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

const command = (...words: string[]) =>
  execFileSync("../dist/taskreplay", words, { encoding: "utf8", maxBuffer: 1e9, stdio: "pipe" });

/** Returns how many runs the command lists in a folder, with some flags. */
export const countRuns = (folder: string, ...flags: string[]): number =>
  JSON.parse(command("runs", "--json", ...flags, folder)).length;

/** Returns a patch that adds at most so many lines: the new files of the folder's runs, each run's in a package. */
export function changeIn(folder: string, lines: number): string {
  const runs: { path: string }[] = JSON.parse(command("runs", "--json", `${folder}/0`));
  const files = runs.flatMap(({ path }, run) =>
    [...command("diff", path).matchAll(/^--- \/dev\/null\n\+\+\+ b\/(.*)\n@@.*\n((?:\+.*\n)+)/gm)].map(
      ([, name, text = ""]) => ({ name: `packages/${run}/${name}`, added: text.trimEnd().split("\n") }),
    ),
  );
  let [patch, left] = ["", lines];
  for (const { name, added } of files) {
    const kept = added.slice(0, left);
    if (left > 0) patch += ["--- /dev/null", `+++ b/${name}`, `@@ -0,0 +1,${kept.length} @@`, ...kept, ""].join("\n");
    left -= kept.length;
  }
  const path = `build/bench/change-${lines}.diff`;
  writeFileSync(path, patch);
  return path;
}
