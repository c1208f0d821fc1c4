// Builds everything that is made from TypeScript. build.sh runs it in site/, once the WebAssembly is built.
import { readFileSync, writeFileSync } from "node:fs";
import { directJumps } from "./jumps";
import { moduleScript, moduleTypes } from "./module";
import { pages } from "./pages";

const wasm = directJumps(readFileSync("build/go.wasm"));
writeFileSync("../dist/taskreplay.wasm", wasm);
const { viewer, page } = await pages(wasm);
writeFileSync("../tracker/cmd/taskreplay/viewer.html", viewer);
writeFileSync("../dist/index.html", page);
writeFileSync("../dist/taskreplay.mjs", await moduleScript());
writeFileSync("../dist/taskreplay.d.mts", moduleTypes());
