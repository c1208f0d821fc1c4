import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { type BuildOptions, build, type Plugin } from "esbuild";
import manifest from "../package.json" with { type: "json" };

export const { version } = manifest;

export const goRoot = (): string => execFileSync("go", ["env", "GOROOT"], { encoding: "utf8" }).trim();

/** Go's runtime script must match the compiler, so it is taken from the toolchain at each build. */
const goRuntime: Plugin = {
  name: "go-runtime",
  setup(plugin) {
    plugin.onResolve({ filter: /^go:runtime$/ }, ({ path }) => ({ path, namespace: "go" }));
    plugin.onLoad({ filter: /./, namespace: "go" }, () => {
      const script = readFileSync(join(goRoot(), "lib/wasm/wasm_exec.js"), "utf8");
      // The script installs itself on globalThis, and then uses a bare `fs`.
      return {
        contents: `export default function (globalThis) {\n${script}\nconst fs = globalThis.fs;\nreturn globalThis.Go;\n}`,
      };
    });
  },
};

/** Returns one entry point with all that it imports. */
export async function bundle(entry: string, options: BuildOptions = {}): Promise<string> {
  const { outputFiles } = await build({
    entryPoints: [entry],
    bundle: true,
    minify: true,
    target: "es2023",
    define: { VERSION: JSON.stringify(version) },
    plugins: [goRuntime],
    ...options,
    write: false,
  });
  return outputFiles[0]?.text ?? "";
}
