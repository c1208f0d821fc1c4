// The lines of a net diff: numbered, coloured, and each added one with where it came from.
import type { ReadonlySignal } from "@preact/signals";
import { h } from "preact";
import { useMemo, useState } from "preact/hooks";
import { type Block, type Line, pairs } from "../replay/hunks";
import { count } from "../replay/words";
import { Icon } from "./Icon";
import { colour, type Piece } from "./syntax";

/** A longer line is cut. Edits shows all of it. */
const LONGEST = 5000;
export const CLASSES = { " ": "", "+": "add", "-": "remove" };

export function code({ changed: [from, to] = [0, 0] }: Line, pieces: Piece[]) {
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
export function coloured(path: string, lines: Line[]): Map<Line, Piece[]> {
  const pieces = new Map<Line, Piece[]>();
  for (const other of lines.some(({ sign }) => sign === "-") ? ["+", "-"] : ["-"]) {
    const side = lines.filter(({ sign }) => sign !== other);
    const texts = side.map(({ text }) => text);
    for (const [i, parts] of colour(path, texts).entries()) pieces.set(side[i] as Line, parts);
  }
  return pieces;
}

/** An added line whose origin is asked for. */
export interface AskedLine {
  path: string;
  /** As in a Line. */
  step: number;
  index: number;
  /** Its number in the file afterwards, or 0 if that is unknown. */
  number: number;
}

/** What the gutter beside added lines says and does. */
export interface Gutter {
  /** Returns the few characters that fit the gutter, and the same in words. */
  label(step: number): [short: string, long: string];
  asked: ReadonlySignal<AskedLine | undefined>;
  ask(line: AskedLine): void;
}

/** Has a label at the first of the lines that one step wrote, and is a bar beside the rest. */
function GutterButton({ gutter, line, first }: { gutter: Gutter; line: AskedLine; first: boolean }) {
  const [short, long] = first ? gutter.label(line.step) : [];
  const asked = gutter.asked.value;
  const sameStep = asked?.step === line.step;
  const current = sameStep && asked.path === line.path && asked.index === line.index;
  return (
    <button
      type="button"
      class={`origin${first ? " first" : ""}${sameStep ? " asked" : ""}`}
      title={long ?? "Where this line came from"}
      aria-label={long ?? "Where this line came from"}
      aria-hidden={!first && !current}
      aria-current={current}
      // There are too many to be stops of the Tab key; see nextOrigin.
      tabIndex={-1}
      data-label={short ?? ""}
      data-index={line.index}
      onClick={() => gutter.ask(line)}
    />
  );
}

interface Props {
  /** Without one, the lines do not lead to their origins. */
  gutter?: Gutter;
  path: string;
  block: Block;
  split: boolean;
}

export function DiffBlock({ gutter, path, block: { fold, lines, size }, split }: Props) {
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
  const half = (line: Line | undefined, numbers: number[], hasGutter: boolean) => {
    const { step, index = 0, fresh = 0 } = line ?? {};
    const first = step !== writer;
    if (hasGutter) writer = step;
    const asked = { path, step: step ?? 0, index, number: fresh };
    return (
      <div class={line ? CLASSES[line.sign] : "none"}>
        {hasGutter &&
          gutter &&
          (step ? <GutterButton gutter={gutter} line={asked} first={first} /> : <i class="origin" />)}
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
