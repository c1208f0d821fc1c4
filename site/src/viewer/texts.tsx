// Long texts: folded at first, with search matches marked.
import { type ComponentChildren, h } from "preact";
import { useState } from "preact/hooks";
import { count, size } from "../replay/words";

const FOLD_LINES = 40;
const FOLD_CHARACTERS = 4000;
/** A diff with more lines than this loses its colours, which cost an element a line. */
const COLOURED_LINES = 5000;
/** Matches further than this from the visited one are not marked. */
const MARKED_AROUND = 150;
/** A longer text is slow to draw, so only the part around a match is unfolded. */
const UNFOLDED_CHARACTERS = 200_000;
/** The browser lays out only the pieces of a long text that are in view. */
const PIECE = 10_000;

/** A query, and which of its matches in a text is being visited, from 0. That can lie outside the text. */
export interface Sought {
  query: string;
  visited: number;
}

/** Marks the matches in one part of a text after another. */
export type Marker = (part: string) => ComponentChildren;

const patternOf = (query: string) => new RegExp(`(${query.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")})`, "gi");

export function marker(sought?: Sought, skipped = 0): Marker {
  if (!sought?.query) return (part) => part;
  const { query, visited } = sought;
  let seen = skipped;
  return (part) => {
    const shown: ComponentChildren[] = [];
    let done = 0;
    for (const { index, 0: found } of part.matchAll(patternOf(query))) {
      const number = seen++;
      if (Math.abs(number - Math.max(0, visited)) > MARKED_AROUND && number > MARKED_AROUND) continue;
      shown.push(part.slice(done, index), h("mark", { class: number === visited ? "visited" : "" }, found));
      done = index + found.length;
    }
    return [shown, part.slice(done)];
  };
}

function foldPoint(text: string): number {
  const head = text.slice(0, FOLD_CHARACTERS).split("\n", FOLD_LINES).join("\n");
  return text.length - head.length < 200 ? text.length : head.length;
}

/** Shows the start of a text, or all of it on request. A match is never hidden. */
export function Long(props: {
  text: string;
  sought?: Sought;
  children(shown: string, mark: Marker): ComponentChildren;
}) {
  const { text, sought } = props;
  const [choice, choose] = useState<{ whole: boolean; under: string }>();
  const point = foldPoint(text);
  if (point === text.length) return <>{props.children(text, marker(sought))}</>;
  const under = `${sought?.visited} ${sought?.query}`;
  const places = sought?.query ? Array.from(text.matchAll(patternOf(sought.query)), ({ index }) => index) : [];
  const hidden = (places.at(-1) ?? 0) + (sought?.query.length ?? 0) > point;
  const chosen = choice?.whole || choice?.under === under ? choice.whole : undefined;
  const whole = chosen ?? (hidden && text.length < UNFOLDED_CHARACTERS);
  let shown = props.children(whole ? text : text.slice(0, point), marker(sought));
  if (!whole && hidden && chosen === undefined) {
    const place = places[sought?.visited ?? 0] ?? places[0] ?? 0;
    const start = Math.max(place - 200, text.lastIndexOf("\n", place) + 1);
    const skipped = places.findIndex((at) => at >= start);
    shown = props.children(`…\n${text.slice(start, start + FOLD_CHARACTERS)}`, marker(sought, skipped));
  }
  const lines = text.length < 1e6 ? text.split("\n").length : 0;
  return (
    <>
      {shown}
      <button type="button" class="more" onClick={() => choose({ whole: !whole, under })}>
        {whole ? "Show less" : `Show all (${lines > FOLD_LINES ? count(lines, "line") : size(text.length)})`}
      </button>
    </>
  );
}

/** Returns plain text of any length, marked. */
export function plain(text: string, mark: Marker = marker()): ComponentChildren {
  if (text.length < UNFOLDED_CHARACTERS) return mark(text);
  const pieces = [];
  for (let start = 0; start < text.length; ) {
    const piece = text.slice(start, start + PIECE);
    const length = piece.lastIndexOf("\n") + 1 || piece.length - (/[\ud800-\udbff]$/.test(piece) ? 1 : 0) || 1;
    pieces.push(h("span", { class: "piece" }, mark(piece.slice(0, length))));
    start += length;
  }
  return pieces;
}

export function Code({ text, sought }: { text: string; sought?: Sought }) {
  return (
    <Long text={text} sought={sought}>
      {(shown, mark) => <pre>{plain(shown, mark)}</pre>}
    </Long>
  );
}

function diffLines(diff: string, mark: Marker): ComponentChildren {
  const lines = diff.replace(/\n$/, "").split("\n");
  if (lines.length > COLOURED_LINES || diff.length > UNFOLDED_CHARACTERS) return <pre>{plain(diff, mark)}</pre>;
  // Zero where the transcript does not give line numbers.
  let [before, after] = [0, 0];
  const rows = lines.map((line, i) => {
    if (line.startsWith("@@")) {
      const [, from, to] = /^@@ -(\d+)\S* \+(\d+)/.exec(line) ?? [];
      [before, after] = from ? [Number(from) || 1, Number(to) || 1] : [0, 0];
      const header = mark(line); // it is shown if it has a match
      return Array.isArray(header) && header[0].length
        ? h("div", { class: "gap" }, header)
        : i > 0 && h("div", { class: "gap" }, "⋯");
    }
    const kind = line[0] === "+" ? "add" : line[0] === "-" ? "remove" : "";
    const lineNumber = line[0] === "\\" ? 0 : kind === "remove" ? before : after;
    if (lineNumber && kind !== "add") before++;
    if (lineNumber && kind !== "remove") after++;
    return h("div", { class: kind, "data-line": lineNumber || "" }, mark(line || " "));
  });
  return <div class="diff">{rows}</div>;
}

export function Diff({ text, sought }: { text: string; sought?: Sought }) {
  return (
    <Long text={text} sought={sought}>
      {diffLines}
    </Long>
  );
}

/** Returns a title with what it has in backticks set as code. */
export const titled = (title: string): ComponentChildren =>
  title.includes("`")
    ? title.split(/`([^`]+)(?:`|(?<=…)$)/).map((part, i) => (i % 2 ? h("code", null, part) : part))
    : title;
