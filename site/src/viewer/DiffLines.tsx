// The lines of a net diff: numbered, coloured, and each added one with where it came from.
import { h } from "preact";
import { useMemo, useState } from "preact/hooks";
import { activeAt } from "../replay/changes";
import { type Block, type Line, pairs } from "../replay/hunks";
import { count, number } from "../replay/words";
import type { Session } from "../session/session";
import { Icon } from "./Icon";
import { colour, type Piece } from "./syntax";

/** A longer line is cut. Edits shows all of it. */
const LONGEST = 5000;
const CLASSES = { " ": "", "+": "add", "-": "remove" };

function code({ changed: [from, to] = [0, 0] }: Line, pieces: Piece[]) {
  let at = 0;
  return pieces.map(([whole, kind]) => {
    const text = whole.length > LONGEST ? `${whole.slice(0, LONGEST)}…` : whole;
    const [start, end] = [Math.max(0, from - at), Math.max(0, to - at)];
    at += text.length;
    const inner = text.slice(start, end);
    const parts = inner ? [text.slice(0, start), h("b", null, inner), text.slice(end)] : text;
    return kind && kind !== "punctuation" && kind !== "operator" ? h("span", { class: `t-${kind}` }, parts) : parts;
  });
}

/** Each side is coloured by itself, as the program that it was. */
function coloured(path: string, lines: Line[]): Map<Line, Piece[]> {
  const pieces = new Map<Line, Piece[]>();
  for (const other of lines.some(({ sign }) => sign === "-") ? ["+", "-"] : ["-"]) {
    const side = lines.filter(({ sign }) => sign !== other);
    const texts = side.map(({ text }) => text);
    for (const [i, parts] of colour(path, texts).entries()) pieces.set(side[i] as Line, parts);
  }
  return pieces;
}

/** Names the task at the first of the lines that one step wrote, and is a bar beside the rest. */
function Origin({ session, step, first }: { session: Session; step: number; first: boolean }) {
  const tasks = first ? activeAt(session.run, step).filter(({ states }) => states.length) : [];
  const label = [`Written at step ${number(step)}`, ...tasks.slice(-3).map(({ title }) => title)].join(" · ");
  // The gutter has room for one id. The tooltip names the others.
  const id = tasks.length ? `#${tasks.at(-1)?.states[0]?.id}${tasks.length > 1 ? "+" : ""}` : `›${step}`;
  return (
    <button
      type="button"
      class={first ? "origin first" : "origin"}
      title={label}
      aria-label={label}
      aria-hidden={!first}
      tabIndex={first ? 0 : -1}
      data-label={first ? id : ""}
      onClick={() => session.reveal(step)}
    />
  );
}

interface Props {
  session: Session;
  path: string;
  block: Block;
  split: boolean;
}

export function DiffBlock({ session, path, block: { fold, lines, size }, split }: Props) {
  const [opened, open] = useState(false);
  const shown = !fold || opened;
  const pieces = useMemo(() => (shown ? coloured(path, lines) : undefined), [lines, shown]);
  if (!pieces) {
    const words = size ? count(size, "unchanged line") : "Somewhere in the file";
    return lines.length ? (
      <button type="button" class="fold" onClick={() => open(true)}>
        <Icon name="down" /> Show {words}
      </button>
    ) : (
      <p class="fold">{words}</p>
    );
  }
  let writer: number | undefined;
  const half = (line: Line | undefined, numbers: number[], gutter: boolean) => {
    const first = line?.step !== writer;
    if (gutter) writer = line?.step;
    return (
      <div class={line ? CLASSES[line.sign] : "none"}>
        {gutter && (line?.step ? <Origin session={session} step={line.step} first={first} /> : <i class="origin" />)}
        {numbers.map((n) => h("i", { "data-label": n || "" }))}
        <code data-sign={line?.sign}>{line && code(line, pieces.get(line) ?? [])}</code>
      </div>
    );
  };
  return (
    <div class={`${fold ? "unfolded" : "hunk"}${split ? " split" : ""}`}>
      {split
        ? pairs(lines).map(([a, b]) => [half(a, [a?.old ?? 0], false), half(b, [b?.fresh ?? 0], true)])
        : lines.map((line) => half(line, [line.old, line.fresh], true))}
    </div>
  );
}
