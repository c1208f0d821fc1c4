// Runs a Go test binary in WebAssembly that jumps.ts has rewritten. build.sh gives it to `go test -exec`.
import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { goRoot } from "./bundle";
import { directJumps } from "./jumps";

const [binary = "", ...flags] = process.argv.slice(2);
const built = readFileSync(binary);
const rewritten = directJumps(built);
if (rewritten.length >= built.length) throw new Error(`no jump of ${binary} was rewritten`);
writeFileSync(`${binary}.rewritten`, rewritten);

const runner = join(goRoot(), "lib/wasm/wasm_exec_node.js");
// Go's runner has room for only a few kilobytes of environment.
const options = { stdio: "inherit", env: { PWD: process.cwd() } } as const;
process.exit(
  spawnSync(process.execPath, ["--stack-size=8192", runner, `${binary}.rewritten`, ...flags], options).status ?? 1,
);
