// Measures how the command's time grows with the work in a run, in the shapes where that could be quadratic.
import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";

interface Call {
  name: string;
  input: object;
  result?: object;
}

const write = (i: number): Call => ({
  name: "Write",
  input: { file_path: `src/file${i}.ts`, content: `export const value${i} = ${i};\n` },
  result: { type: "create" },
});
const bash = (command: string): Call => ({ name: "Bash", input: { command } });

function startTask(id: string): Call[] {
  const subject = `Task ${id}`;
  return [
    { name: "TaskCreate", input: { subject }, result: { task: { id, subject } } },
    {
      name: "TaskUpdate",
      input: { taskId: id, status: "in_progress" },
      result: { success: true, taskId: id, updatedFields: ["status"] },
    },
  ];
}

/** A message without a call: the user's or the model's. */
interface Words {
  type: "user" | "assistant";
  text: string;
}

interface Shape {
  name: string;
  words: string[];
  size: number;
  /** Returns the calls and words of one unit of work, which count from 1. */
  unit(i: number): (Call | Words)[];
}

export const SHAPES: Shape[] = [
  {
    name: "`export` of 1,000 tasks in progress, each with a file",
    words: ["export", "--format", "json"],
    size: 1000,
    unit: (i) => [...startTask(`${i}`), write(i)],
  },
  {
    name: "`summary` of 10,000 appends by the shell",
    words: ["summary"],
    size: 10_000,
    unit: (i) => [bash(`echo line${i} >> log.txt`)],
  },
  {
    name: "`summary` of 10,000 appends by edits",
    words: ["summary"],
    size: 10_000,
    unit: (i) => [
      i === 1
        ? { name: "Write", input: { file_path: "log.txt", content: "<1>\n" }, result: { type: "create" } }
        : { name: "Edit", input: { file_path: "log.txt", old_string: `<${i - 1}>`, new_string: `<${i - 1}>\n<${i}>` } },
    ],
  },
  {
    name: "`summary` of 3,000 files, with a formatter after each",
    words: ["summary"],
    size: 3000,
    unit: (i) => [write(i), bash("npx prettier --write .")],
  },
  {
    name: "`story` of 1,000 prompts, each with a file, a test run and a claim",
    words: ["story"],
    size: 1000,
    unit: (i) => [
      { type: "user", text: `Add value ${i}.` },
      write(i),
      bash("npm test"),
      { type: "assistant", text: "All tests pass. I could not run the browser suite." },
    ],
  },
];

function recordsOf(act: Call | Words, i: number): object[] {
  if ("text" in act)
    return [{ type: act.type, message: { id: `msg${i}`, content: [{ type: "text", text: act.text }] } }];
  const { name, input, result } = act;
  return [
    { type: "assistant", message: { id: `msg${i}`, content: [{ type: "tool_use", id: `call${i}`, name, input }] } },
    {
      type: "user",
      message: { content: [{ type: "tool_result", tool_use_id: `call${i}`, content: "" }] },
      tool_use_result: result,
    },
  ];
}

function transcript(acts: (Call | Words)[]): string {
  const records = acts.flatMap(recordsOf);
  return records.map((record) => `${JSON.stringify({ ...record, session_id: "bench" })}\n`).join("");
}

/** Returns the middle of five times that the command takes on so many units of a shape. */
export function timeOf({ words, unit }: Shape, size: number): number {
  const path = "build/bench/growth.jsonl";
  mkdirSync("build/bench", { recursive: true });
  writeFileSync(path, transcript(Array.from({ length: size }, (_, i) => unit(i + 1)).flat()));
  const times = Array.from({ length: 5 }, () => {
    const start = performance.now();
    execFileSync("../dist/taskreplay", [...words, path], { stdio: "ignore" });
    return performance.now() - start;
  });
  return times.toSorted((a, b) => a - b)[2] as number;
}
