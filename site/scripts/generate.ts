// Writes src/generated/ from the Go source: the types, and the tables of wording. build.sh runs it in site/.
import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { compile, type JSONSchema } from "json-schema-to-typescript";

const printed = execFileSync("go", ["run", "./tracker/internal/generate"], { cwd: "..", encoding: "utf8" });
type Part = "replay" | "review" | "calls" | "wording" | "repeats";
const { replay, review, calls, wording, repeats }: Record<Part, JSONSchema> = JSON.parse(printed);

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
writeFileSync("src/generated/review.ts", await types(review));
writeFileSync("src/generated/calls.ts", await types(calls));
const table = (name: string, value: unknown) => `export const ${name} = ${JSON.stringify(value, null, 2)};\n`;
writeFileSync("src/generated/wording.ts", BANNER + table("WORDING", wording) + table("REPEATS", repeats));
writeFileSync("../dist/replay.schema.json", `${JSON.stringify(replay, null, 2)}\n`);
