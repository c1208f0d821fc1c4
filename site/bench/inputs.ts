// The benchmark's transcripts, made once and kept in build/bench.
import { execFileSync } from "node:child_process";
import { closeSync, existsSync, mkdirSync, openSync, readFileSync, renameSync, writeSync } from "node:fs";

export type Shape = "typical" | "dense";

const GROW = "../../shared/tools/grow";
const ORIGINALS = {
  typical: "../../shared/public/dependency-chain.saved.jsonl",
  dense: "../testdata/recorded/checkout.stream.jsonl",
};

export const hasReference = [GROW, ORIGINALS.typical].every(existsSync);

export const UUID = /[0-9a-f]{8}(?=-[0-9a-f]{4}-[0-9a-f]{4}-[0-9a-f]{4}-[0-9a-f]{12})/g;

/** Returns one of endless copies of checkout, each with ids of its own. */
export function copyOfCheckout(copy: number, original = readFileSync(ORIGINALS.dense, "utf8")): string {
  return original
    .replace(UUID, (start) => ((Number.parseInt(start, 16) + copy) >>> 0).toString(16).padStart(8, "0"))
    .replace(/"session_id":"[^"]*"/g, '"session_id":"bench"')
    .replace(/"(toolu|msg)_/g, `"$1_${copy}_`)
    .replace(
      /("(?:taskId|id)":"|Task #|task #|"add\w+":\[")(\d+)\b/g,
      (_, before, id) => before + (Number(id) + 6 * copy),
    );
}

/** Most of a real transcript is files that the agent read. This much of it gives 800 tasks in 100 MB. */
function reading(copy: number): string {
  const code = readFileSync("src/replay/run.ts", "utf8").slice(0, 2200);
  return Array.from({ length: 130 }, (_, i) => {
    const id = `toolu_read_${copy}_${i}`;
    const call = { type: "tool_use", id, name: "Read", input: { file_path: `src/file${i}.ts` } };
    const result = { type: "tool_result", tool_use_id: id, content: code };
    return [
      { type: "assistant", message: { id: `msg_${id}`, role: "assistant", content: [call] } },
      { type: "user", message: { role: "user", content: [result] }, tool_use_result: { file: { content: code } } },
    ]
      .map((record) => `${JSON.stringify({ ...record, session_id: "bench" })}\n`)
      .join("");
  }).join("");
}

export function input(shape: Shape, megabytes: number): string {
  const path = `build/bench/${hasReference ? "" : "own-"}${shape}-${megabytes}.jsonl`;
  if (existsSync(path)) return path;
  mkdirSync("build/bench", { recursive: true });
  const file = openSync(`${path}.part`, "w");
  if (hasReference) execFileSync(GROW, [ORIGINALS[shape], String(megabytes)], { stdio: ["ignore", file, "inherit"] });
  for (let copy = 0, size = 0; !hasReference && size < megabytes * 1e6; copy++) {
    size += writeSync(file, (shape === "typical" ? reading(copy) : "") + copyOfCheckout(copy));
  }
  closeSync(file);
  renameSync(`${path}.part`, path);
  return path;
}
