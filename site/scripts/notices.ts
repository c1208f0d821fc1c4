// The licences of what the packages bundle, read from the dependencies themselves.
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import lock from "../package-lock.json" with { type: "json" };
import { goRoot } from "./bundle";

/** Folders, by the name and version of what they hold. */
export type Bundled = Record<string, string>;

export function goModules(program: string, GOOS: string, GOARCH: string): Bundled {
  const template = "{{with .Module}}{{if not .Main}}{{.Path}} {{.Version}}\t{{.Dir}}{{end}}{{end}}";
  const env = { ...process.env, GOOS, GOARCH };
  const lines = execFileSync("go", ["list", "-deps", "-f", template, program], { cwd: "..", env, encoding: "utf8" });
  const modules = lines.split("\n").filter(Boolean);
  return {
    "The Go runtime and standard library": goRoot(),
    ...Object.fromEntries(modules.map((line) => line.split("\t"))),
  };
}

export const npmPackages = (): Bundled =>
  Object.fromEntries(
    Object.entries(lock.packages)
      .filter(([path, entry]) => path && !("dev" in entry))
      .map(([path, { version }]) => [`${path.replace("node_modules/", "")} ${version}`, path]),
  );

const PRICES = "node_modules/@pydantic/genai-prices";

/** Only the build runs this package, but the tracker holds its data. */
export const priceData: Bundled = { [`@pydantic/genai-prices ${lock.packages[PRICES].version}`]: PRICES };

function licenceIn(folder: string): string {
  // Homebrew keeps Go's licence one level above GOROOT.
  for (const place of folder === goRoot() ? [folder, join(folder, "..")] : [folder]) {
    const names = readdirSync(place).filter((name) => /^(licen[cs]e|copying|notice|_license)/i.test(name));
    if (names.length) return names.map((name) => readFileSync(join(place, name), "utf8").trim()).join("\n\n");
  }
  throw new Error(`${folder} has no licence file`);
}

export function notices(bundled: Bundled): string {
  const parts = Object.entries(bundled).map(([name, folder]) => `${name}\n\n${licenceIn(folder)}\n`);
  return ["taskreplay includes the software below, under these licences.\n", ...parts].join(`\n${"-".repeat(72)}\n\n`);
}
