// package.ts FOLDER packs dist/ and each command in build/commands/ into FOLDER. build.sh runs it in site/.
import { createHash } from "node:crypto";
import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { zipSync } from "fflate";
import { create } from "tar";
import { version } from "./bundle";
import { goModules, notices, npmPackages, priceData } from "./notices";

const output = process.argv[2] as string;
const STAGE = "build/stage";
const NOTICES = "THIRD-PARTY-NOTICES.txt";
const inWasm = { ...goModules("./wasm", "js", "wasm"), ...priceData };

const manifest = {
  name: "taskreplay",
  version,
  description: "Tracks the task list of a Claude Code or Agent SDK run",
  type: "module",
  types: "./taskreplay.d.mts",
  exports: {
    ".": { types: "./taskreplay.d.mts", default: "./taskreplay.mjs" },
    "./taskreplay.wasm": "./taskreplay.wasm",
    "./replay.schema.json": "./replay.schema.json",
  },
  engines: { node: ">=20" },
};

/** Makes an archive of one folder, from files to copy and texts to write. */
function pack(archive: string, folder: string, copies: Record<string, string>, texts: Record<string, string>): void {
  const root = join(STAGE, folder);
  mkdirSync(root, { recursive: true });
  for (const [name, from] of Object.entries(copies)) cpSync(from, join(root, name), { recursive: true });
  for (const [name, text] of Object.entries(texts)) writeFileSync(join(root, name), text);
  const file = join(output, archive);
  if (archive.endsWith(".zip")) {
    const entries = readdirSync(root, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
    const paths = entries.map((entry) => join(entry.parentPath, entry.name));
    writeFileSync(
      file,
      zipSync(Object.fromEntries(paths.map((path) => [path.slice(STAGE.length + 1), readFileSync(path)]))),
    );
  } else create({ file, cwd: STAGE, gzip: true, portable: true, sync: true }, [folder]);
}

for (const folder of [STAGE, output]) rmSync(folder, { recursive: true, force: true });
mkdirSync(output, { recursive: true });

const moduleFiles = ["taskreplay.mjs", "taskreplay.d.mts", "taskreplay.wasm", "replay.schema.json"].map((name) => [
  name,
  `../dist/${name}`,
]);
pack(
  `taskreplay-${version}.tgz`,
  "package",
  { ...Object.fromEntries(moduleFiles), "README.md": "../docs/module.md", "format.md": "../docs/format.md" },
  { "package.json": `${JSON.stringify(manifest, null, 2)}\n`, [NOTICES]: notices(inWasm) },
);

for (const target of readdirSync("build/commands")) {
  const [os = "", arch = ""] = target.split("-");
  const name = `taskreplay-${version}-${target}`;
  const bundled = { ...inWasm, ...goModules("./tracker/cmd/taskreplay", os, arch), ...npmPackages() };
  const copies = {
    ".": `build/commands/${target}`,
    "index.html": "../dist/index.html",
    "README.md": "../README.md",
    docs: "../docs",
  };
  pack(`${name}.${os === "windows" ? "zip" : "tar.gz"}`, name, copies, { [NOTICES]: notices(bundled) });
}

const sum = (name: string) =>
  createHash("sha256")
    .update(readFileSync(join(output, name)))
    .digest("hex");
writeFileSync(
  join(output, "SHA256SUMS"),
  readdirSync(output)
    .map((name) => `${sum(name)}  ${name}\n`)
    .join(""),
);
