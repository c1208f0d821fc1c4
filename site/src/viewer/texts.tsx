// Long texts: folded at first, with search matches marked.
import { type ComponentChildren, h } from "preact";
import { useState } from "preact/hooks";
import { count, size } from "../replay/words";

const FOLD_LINES = 40;
const FOLD_CHARACTERS = 4000;
/** A diff with more lines than this loses its colours, which cost an element a line. */
const COLOURED_LINES = 5000;
const MOST_MARKS = 200;
/** A longer text is slow to draw, so a match in it does not unfold it. */
const UNFOLDED_CHARACTERS = 500_000;

const patternOf = (query: string) => new RegExp(`(${query.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")})`, "i");

function foldPoint(text: string): number {
  const head = text.slice(0, FOLD_CHARACTERS).split("\n", FOLD_LINES).join("\n");
  return text.length - head.length < 200 ? text.length : head.length;
}

/** Returns the part of a text from a little before a place, beginning with a whole line if one is near. */
function excerpt(text: string, place: number): string {
  const near = Math.max(0, place - 200);
  const start = Math.max(near, text.lastIndexOf("\n", place) + 1);
  return `…\n${text.slice(start, start + FOLD_CHARACTERS)}`;
}

/** Shows the start of a text, or all of it on request. A match is never hidden. */
export function Long(props: { text: string; query?: string; children(shown: string): ComponentChildren }) {
  const { text, query = "" } = props;
  const [chosen, setWhole] = useState<boolean>();
  const point = foldPoint(text);
  if (point === text.length) return <>{props.children(text)}</>;
  const match = query ? text.search(patternOf(query)) : -1;
  const hidden = match >= 0 && match + query.length > point;
  const whole = chosen ?? (hidden && text.length < UNFOLDED_CHARACTERS);
  const part = hidden && text.length >= UNFOLDED_CHARACTERS ? excerpt(text, match) : text.slice(0, point);
  const lines = text.length < 1e6 ? text.split("\n").length : 0;
  return (
    <>
      {props.children(whole ? text : part)}
      <button type="button" class="more" onClick={() => setWhole(!whole)}>
        {whole ? "Show less" : `Show all (${lines > FOLD_LINES ? count(lines, "line") : size(text.length)})`}
      </button>
    </>
  );
}

export function marked(text: string, query = ""): ComponentChildren {
  if (!query) return text;
  const parts = text.split(patternOf(query));
  const shown = parts.slice(0, 2 * MOST_MARKS).map((part, i) => (i % 2 ? h("mark", null, part) : part));
  return [shown, parts.slice(2 * MOST_MARKS).join("")];
}

export function Code({ text, query }: { text: string; query?: string }) {
  return (
    <Long text={text} query={query}>
      {(shown) => <pre>{marked(shown, query)}</pre>}
    </Long>
  );
}

function diffLines(diff: string, query?: string): ComponentChildren {
  const lines = diff.replace(/\n$/, "").split("\n");
  if (lines.length > COLOURED_LINES) return <pre>{marked(diff, query)}</pre>;
  // Zero where the transcript does not give line numbers.
  let [before, after] = [0, 0];
  const rows = lines.map((line, i) => {
    if (line.startsWith("@@")) {
      const [, from, to] = /^@@ -(\d+)\S* \+(\d+)/.exec(line) ?? [];
      [before, after] = from ? [Number(from) || 1, Number(to) || 1] : [0, 0];
      return i > 0 && h("div", { class: "gap" }, "⋯");
    }
    const kind = line[0] === "+" ? "add" : line[0] === "-" ? "remove" : "";
    const lineNumber = line[0] === "\\" ? 0 : kind === "remove" ? before : after;
    if (lineNumber && kind !== "add") before++;
    if (lineNumber && kind !== "remove") after++;
    return h("div", { class: kind, "data-line": lineNumber || "" }, marked(line || " ", query));
  });
  return <div class="diff">{rows}</div>;
}

export function Diff({ text, query }: { text: string; query?: string }) {
  return (
    <Long text={text} query={query}>
      {(shown) => diffLines(shown, query)}
    </Long>
  );
}
