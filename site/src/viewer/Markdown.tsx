// Markdown becomes elements, never HTML, so nothing in a transcript can be markup. Images stay as their source,
// and so do backslashes, which are mostly those of Windows paths and regular expressions.
import type { MarkedToken, Token, Tokens } from "marked";
import { type ComponentChildren, h } from "preact";
import { useMemo } from "preact/hooks";
import { plain } from "./texts";

/** The lexer is slow on long runs of punctuation, so longer text is shown as it is. */
const LONGEST = 50_000;

const cells = (tag: "th" | "td", row: Tokens.TableCell[]) =>
  h("tr", null, ...row.map((c) => h(tag, null, all(c.tokens))));

const all = (tokens: Token[]): ComponentChildren => tokens.map((token) => element(token as MarkedToken));

// In talk about code, these marks belong to a name, a path or a pattern: __init__, ~/a, *.ts, src/*, **/lib/**.
const LITERAL = /^(?:__\w+$|~[^~]|\*[./]|\*\*\/.*\/\*\*$)|\/\*$/;

function element(token: MarkedToken): ComponentChildren {
  switch (token.type) {
    case "space":
      return null;
    case "heading":
      return <p class="heading">{all(token.tokens)}</p>;
    case "paragraph":
      return <p>{all(token.tokens)}</p>;
    case "strong":
    case "em":
    case "del":
      return LITERAL.test(token.raw) ? token.raw : h(token.type, null, all(token.tokens));
    case "blockquote":
      return h(token.type, null, all(token.tokens));
    case "br":
    case "hr":
      return h(token.type, null);
    case "code":
      return <pre>{token.text}</pre>;
    case "codespan":
      return <code>{token.text}</code>;
    case "list": {
      const items = token.items.map((item) => h("li", null, all(item.tokens)));
      return token.ordered ? <ol start={token.start || 1}>{items}</ol> : <ul>{items}</ul>;
    }
    case "checkbox":
      return token.checked ? "☑ " : "☐ ";
    case "table":
      return (
        <table>
          <thead>{cells("th", token.header)}</thead>
          <tbody>{token.rows.map((row) => cells("td", row))}</tbody>
        </table>
      );
    case "link":
      if (!/^https?:\/\//i.test(token.href)) return token.raw;
      return (
        <a href={token.href} title={token.href} target="_blank" rel="noreferrer">
          {token.tokens.length ? all(token.tokens) : token.href}
        </a>
      );
    case "text":
      return token.tokens ? all(token.tokens) : token.text;
    case "html":
      return token.block ? <p>{token.raw}</p> : token.raw;
    default:
      return token.raw;
  }
}

function parse(text: string): ComponentChildren {
  try {
    if (globalThis.lexMarkdown && text.length <= LONGEST) return all(globalThis.lexMarkdown(text));
  } catch {
    // Nested too deeply for the stack.
  }
  return <p>{plain(text)}</p>;
}

export function Markdown({ text }: { text: string }) {
  return <div class="prose">{useMemo(() => parse(text), [text])}</div>;
}
