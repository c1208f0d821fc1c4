// Writes src/generated/ from the Go source: the types, and the table of wording. build.sh runs it in site/.
import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { compile, type JSONSchema } from "json-schema-to-typescript";

const printed = execFileSync("go", ["run", "./tracker/internal/generate"], { cwd: "..", encoding: "utf8" });
const { replay, calls, wording }: Record<"replay" | "calls" | "wording", JSONSchema> = JSON.parse(printed);

const BANNER = "// Generated from the Go source.\n";

async function types({ $defs = {} }: JSONSchema): Promise<string> {
  // Beside a reference, a description would make a second copy of the type.
  const defs = JSON.parse(JSON.stringify($defs), (_, value) => (value?.$ref ? { $ref: value.$ref } : value));
  const options = { bannerComment: BANNER, additionalProperties: false, unreachableDefinitions: true };
  const text = await compile({ type: "object", $defs: defs }, "Root", options);
  return text
    .replace(/^export interface Root .*\n/m, "")
    .replace(
      /^ \*\n \* This interface was referenced .*\n.*\n|^\/\*\*\n \* This interface was referenced .*\n.*\n \*\/\n/gm,
      "",
    );
}

for (const folder of ["src/generated", "../dist"]) mkdirSync(folder, { recursive: true });
writeFileSync("src/generated/replay.ts", await types(replay));
writeFileSync("src/generated/calls.ts", await types(calls));
writeFileSync("src/generated/wording.ts", `${BANNER}export const WORDING = ${JSON.stringify(wording, null, 2)};\n`);
writeFileSync("../dist/replay.schema.json", `${JSON.stringify(replay, null, 2)}\n`);
