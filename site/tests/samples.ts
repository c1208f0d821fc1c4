// The transcripts and truth files in testdata/.
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";

export const root = (...parts) => resolve(import.meta.dirname, "../..", ...parts);
export const data = (name) => root("testdata", name);
export const stream = (name) => data(`recorded/${name}.stream.jsonl`);
export const truth = (name) => JSON.parse(readFileSync(data(`recorded/${name}.truth.json`), "utf8"));
export const PAGE = pathToFileURL(root("dist/index.html")).href;

export const recordings = readdirSync(data("recorded"))
  .filter((name) => name.endsWith(".stream.jsonl"))
  .map((name) => name.split(".")[0]);

export const messagesOf = (name) =>
  readFileSync(stream(name), "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

export const command = (...args) =>
  execFileSync(root("dist/taskreplay"), args, { encoding: "utf8", stdio: "pipe", maxBuffer: 1e8 });

/** A file for the picker. */
export const file = (name, content) => ({ name, mimeType: "text/plain", buffer: Buffer.from(content) });

let calls = 0;

export function call(name, input, content = "", structured = undefined) {
  const id = `call${calls++}`;
  return [
    { type: "assistant", message: { content: [{ type: "tool_use", id, name, input }] } },
    {
      type: "user",
      message: { content: [{ type: "tool_result", tool_use_id: id, content }] },
      tool_use_result: structured,
    },
  ];
}

export const reply = (text) => ({ type: "assistant", message: { content: [{ type: "text", text }] } });
export const create = (id, subject) => call("TaskCreate", { subject }, "", { task: { id: `${id}`, subject } });
export const set = (id, status) => call("TaskUpdate", { taskId: `${id}`, status }, "", { success: true });

export const lines = (...records) =>
  records
    .flat(Number.POSITIVE_INFINITY)
    .map((record) => `${JSON.stringify(record)}\n`)
    .join("");
