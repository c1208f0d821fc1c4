// Syntax colours. Prism gives tokens, never HTML, so code stays text.
import Prism from "prismjs/components/prism-core";
import "prismjs/components/prism-markup";
import "prismjs/components/prism-css";
import "prismjs/components/prism-clike";
import "prismjs/components/prism-javascript";
import "prismjs/components/prism-typescript";
import "prismjs/components/prism-python";
import "prismjs/components/prism-go";
import "prismjs/components/prism-rust";
import "prismjs/components/prism-java";
import "prismjs/components/prism-ruby";
import "prismjs/components/prism-c";
import "prismjs/components/prism-bash";
import "prismjs/components/prism-json";
import "prismjs/components/prism-yaml";
import "prismjs/components/prism-toml";
import type { TokenStream } from "prismjs";

Prism.manual = true;

/** A language with no grammar of its own has that of one like it. */
const EXTENSIONS = {
  javascript: "js jsx mjs cjs",
  typescript: "ts tsx mts cts",
  python: "py pyi",
  go: "go",
  rust: "rs",
  java: "java kt kts scala cs dart swift groovy gradle",
  ruby: "rb rake",
  c: "c h cc cpp hpp",
  clike: "php",
  bash: "sh bash zsh",
  json: "json jsonc",
  yaml: "yml yaml",
  toml: "toml",
  css: "css scss less",
  markup: "html htm xml svg vue svelte",
};

/** Patterns can be slow on long lines, which are seldom written by hand. */
const LONGEST_LINE = 400;

/** Some text, with the kind of token that it is. */
export type Piece = [text: string, kind: string];

/** Returns the pieces of each of some lines in a row. */
export function colour(path: string, lines: string[]): Piece[][] {
  const extension = path.slice(path.lastIndexOf(".") + 1).toLowerCase();
  const [language = ""] = Object.entries(EXTENSIONS).find(([, all]) => all.split(" ").includes(extension)) ?? [];
  const grammar = Prism.languages[language];
  if (!grammar || lines.some((line) => line.length > LONGEST_LINE)) return lines.map((line) => [[line, ""]]);
  const pieces: Piece[][] = [[]];
  const add = (stream: TokenStream, kind: string): void => {
    if (Array.isArray(stream)) for (const token of stream) add(token, kind);
    else if (typeof stream !== "string") add(stream.content, stream.type);
    else
      for (const [i, part] of stream.split("\n").entries()) {
        if (i > 0) pieces.push([]);
        if (part) pieces.at(-1)?.push([part, kind]);
      }
  };
  add(Prism.tokenize(lines.join("\n"), grammar), "");
  return pieces;
}
