// The two HTML files: the viewer that exports are made from, and the page.
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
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

const lexer = inline(await bundle("src/viewer/lexer.ts"));

const code = async (script: string, style: string): Promise<Code> => ({
  script: inline(await bundle(script)),
  style: await bundle(style),
});

function html(own: Code, allowed: Code[], extra: { policy: string; root: string; blocks: string }): string {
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
<style>${own.style}</style>
<script id="prose">${lexer}</script>
<script>${own.script}</script>
${extra.blocks}
</body>
</html>
`;
}

export async function pages(wasm: Buffer): Promise<{ viewer: string; page: string }> {
  const viewerCode = await code("src/viewer/main.tsx", "src/styles/viewer.css");
  // tracker/internal/saved looks for this comment, and for the script named prose.
  // The text comes before all else, so that a file that is cut anywhere after it shows it.
  const root =
    '<div id="app" aria-busy="true"><p class="failure late">If this text stays, this replay file is cut or damaged. Ask its author for another copy.</p></div>';
  const viewer = html(viewerCode, [viewerCode], { policy: "", root, blocks: "<!--replay-->" });

  const pageCode = await code("src/page/main.tsx", "src/styles/page.css");
  const blocks = [
    `<script type="text/plain" id="worker">${inline(await bundle("src/page/worker.ts"))}</script>`,
    packed("example", readFileSync("../testdata/recorded/checkout.stream.jsonl")),
    packed("example=2", readFileSync("../testdata/cases/example.stream.jsonl")),
    packed("viewer", viewer),
    packed("wasm", wasm),
  ].join("\n");
  // The Share dialog's preview runs the viewer under the page's policy.
  const page = html(pageCode, [pageCode, viewerCode], {
    policy: " 'wasm-unsafe-eval'; worker-src blob:",
    root: '<div id="app"></div>',
    blocks,
  });
  return { viewer, page };
}
