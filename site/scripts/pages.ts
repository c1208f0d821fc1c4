// The two HTML files: the viewer that exports are made from, and the page.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { bundle, version } from "./bundle";

interface Code {
  script: string;
  style: string;
}

const ICON = `data:image/svg+xml,${encodeURIComponent(
  '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 16 16"><path d="M2 3.5h5M5 8h6M9 12.5h5" stroke="#4b7be8" stroke-width="3" stroke-linecap="round"/></svg>',
)}`;

/** In a script element these would end it, or hide its end. Bundled code has them only in strings and patterns. */
const inline = (script: string) => script.replace(/<(?=!--|\/?script)/gi, "\\x3c");

const hash = (text: string) => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;

const packed = (id: string, data: Buffer | string) =>
  `<script type="application/gzip" id="${id}">${gzipSync(data, { level: 9, memLevel: 9 }).toString("base64")}</script>`;

function squeezed(id: string, input: Buffer): string {
  const zstd = execFileSync("go", ["run", "./wasm/squeeze"], { cwd: "..", input, maxBuffer: input.length });
  return `<script type="application/zstd" id="${id}">${zstd.toString("base64")}</script>`;
}

const lexer = inline(await bundle("src/viewer/lexer.ts"));

const code = async (script: string, style: string): Promise<Code> => ({
  script: inline(await bundle(script)),
  style: await bundle(style),
});

/** The lexer comes before the scripts that use it. */
const tags = ({ style, script }: Code, id = "") =>
  `<style>${style}</style>\n<script id="prose">${lexer}</script>\n<script${id && ` id="${id}"`}>${script}</script>`;

function html(own: string, allowed: Code[], extra: { policy: string; root: string; blocks: string }): string {
  const styles = allowed.map(({ style }) => hash(style)).join(" ");
  const scripts = allowed.map(({ script }) => hash(script)).join(" ");
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="generator" content="taskreplay ${version}">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; base-uri 'none'; form-action 'none'; img-src data:; style-src ${styles}; script-src ${hash(lexer)} ${scripts}${extra.policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="referrer" content="no-referrer">
<title>taskreplay</title>
<link rel="icon" href="${ICON}">
</head>
<body>
<noscript>taskreplay needs JavaScript.</noscript>
${extra.root}
${own}
${extra.blocks}
</body>
</html>
`;
}

/** Returns the text of the example's patch and of each of its sessions, by their names, as JSON. */
function examplePull(): string {
  const folder = "../testdata/pull";
  const sessions = readdirSync(`${folder}/sessions`).map((name) => `sessions/${name}`);
  const texts = ["coupons.patch", ...sessions.sort()].map((name) => [name, readFileSync(`${folder}/${name}`, "utf8")]);
  return JSON.stringify(Object.fromEntries(texts));
}

export async function pages(wasm: Buffer): Promise<{ viewer: string; page: string }> {
  const viewerCode = await code("src/viewer/main.tsx", "src/styles/viewer.css");
  const reviewCode = await code("src/viewer/review/main.tsx", "src/styles/review.css");
  // tracker/internal/saved puts the data at the comment, and leaves out the named blocks that it does not need.
  const both = `${tags(viewerCode, "run")}
<style id="review-style">${reviewCode.style}</style>
<script id="review">${reviewCode.script}</script>`;
  // The text comes before all else, so that a file that is cut anywhere after it shows it.
  const root =
    '<div id="app" aria-busy="true"><p class="failure late">If this text stays, this replay file is cut or damaged. Ask its author for another copy.</p></div>';
  const viewer = html(both, [viewerCode, reviewCode], { policy: "", root, blocks: "<!--replay-->" });

  const pageCode = await code("src/page/main.tsx", "src/styles/page.css");
  const blocks = [
    `<script type="text/plain" id="worker">${inline(await bundle("src/page/worker.ts"))}</script>`,
    packed("example", readFileSync("../testdata/recorded/checkout.stream.jsonl")),
    packed("example=2", readFileSync("../testdata/cases/example.stream.jsonl")),
    packed("example=pull", examplePull()),
    packed("viewer", viewer),
    squeezed("wasm", wasm),
  ].join("\n");
  // The Share dialog's preview runs the viewer under the page's policy.
  const page = html(tags(pageCode), [pageCode, viewerCode, reviewCode], {
    policy: " 'wasm-unsafe-eval'; worker-src blob:",
    root: '<div id="app"></div>',
    blocks,
  });
  return { viewer, page };
}
