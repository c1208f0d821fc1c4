// The JavaScript module and its declarations.
import { readFileSync } from "node:fs";
import { bundle } from "./bundle";

const ENTRY = `/** Starts a tracker. The first call loads the WebAssembly. */
export declare function createTracker(options?: TrackerOptions): Promise<Tracker>;
`;

export const moduleScript = (): Promise<string> => bundle("src/module/index.ts", { format: "esm", minify: false });

/** Both files hold nothing but types, so together they are a declaration file. */
export function moduleTypes(): string {
  const types = ["src/module/api.ts", "src/generated/replay.ts"].map((path) => readFileSync(path, "utf8"));
  return [ENTRY, ...types].join("\n").replace(/^import .*\n\n/gm, "");
}
