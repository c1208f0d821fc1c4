// Builds everything that is made from TypeScript. build.sh runs it in site/, once the WebAssembly is built.
import { readFileSync, writeFileSync } from "node:fs";
import { moduleScript, moduleTypes } from "./module";
import { pages } from "./pages";

const { viewer, page } = await pages(readFileSync("../dist/taskreplay.wasm"));
writeFileSync("../tracker/cmd/taskreplay/viewer.html", viewer);
writeFileSync("../dist/index.html", page);
writeFileSync("../dist/taskreplay.mjs", await moduleScript());
writeFileSync("../dist/taskreplay.d.mts", moduleTypes());
