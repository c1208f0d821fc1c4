// A file's net diff, as rows to draw.
import type { FileDiff } from "../generated/replay";

export interface Line {
  sign: " " | "+" | "-";
  text: string;
  /** Its numbers before and after; 0 where it has none, or they are unknown. */
  old: number;
  fresh: number;
  /** The step that wrote an added line. */
  step?: number;
  /** Its place among the added lines of its file, from 0. */
  index?: number;
  /** The part that differs from its twin on the other side. */
  changed?: [number, number];
}

/** Some lines in a row. Those of a fold are unchanged, and are there only if the file's text is known. */
export interface Block {
  fold: boolean;
  lines: Line[];
  /** The number of lines of a fold, if that is known. */
  size?: number;
}

const WORDS = /\w+|\s+|[^\w\s]/gu;

/** Marks where two lines differ, unless that is nearly everywhere. */
function markWords(removed: Line, added: Line): void {
  const [a, b] = [removed.text.match(WORDS) ?? [], added.text.match(WORDS) ?? []];
  let [start, end] = [0, 0];
  while (start < a.length && a[start] === b[start]) start++;
  while (end < Math.min(a.length, b.length) - start && a.at(-1 - end) === b.at(-1 - end)) end++;
  const [head, tail] = [a.slice(0, start).join(""), a.slice(a.length - end).join("")];
  if ((head + tail).trim().length < Math.min(removed.text.trim().length, added.text.trim().length) / 4) return;
  for (const line of [removed, added]) line.changed = [head.length, line.text.length - tail.length];
}

/** Returns lines side by side: each removed one beside the added one in its place. */
export function pairs(lines: Line[]): [Line | undefined, Line | undefined][] {
  const rows: [Line | undefined, Line | undefined][] = [];
  let unpaired = 0;
  for (const line of lines) {
    if (line.sign === "-") rows.push([line, undefined]);
    else if (line.sign === "+" && unpaired < rows.length) (rows[unpaired++] as unknown[])[1] = line;
    else unpaired = rows.push(line.sign === "+" ? [undefined, line] : [line, line]);
  }
  return rows;
}

export function blocksOf({ hunks = "", origins = [], text }: FileDiff): Block[] {
  const all = text?.replace(/\n$/, "").split("\n");
  const writers = origins.flatMap(({ count, step }) => new Array<number>(Math.min(count, hunks.length)).fill(step));
  const blocks: Block[] = [];
  let [old, fresh, written] = [1, 1, 0];
  const fold = (size?: number) => {
    const hidden = size ? (all?.slice(fresh - 1, fresh - 1 + size) ?? []) : [];
    const lines = hidden.map((text, i): Line => ({ sign: " ", text, old: old + i, fresh: fresh + i }));
    if (size !== 0) blocks.push({ fold: true, lines, size });
  };
  for (const raw of hunks.replace(/\r?\n$/, "").split(/\r?\n/)) {
    const sign = raw[0];
    if (sign === "@") {
      const [, from, to] = /^@@ -(\d+)\S* \+(\d+)/.exec(raw) ?? [];
      fold(from && fresh ? Math.max(0, Number(to) - fresh) : undefined);
      [old, fresh] = from ? [Number(from) || 1, Number(to) || 1] : [0, 0];
      blocks.push({ fold: false, lines: [] });
    } else if (sign === " " || sign === "+" || sign === "-") {
      const origin = sign === "+" ? { step: writers[written], index: written++ } : {};
      const numbers = { old: sign === "+" ? 0 : old && old++, fresh: sign === "-" ? 0 : fresh && fresh++ };
      blocks.at(-1)?.lines.push({ sign, text: raw.slice(1), ...origin, ...numbers });
    }
  }
  if (all && hunks) fold(Math.max(0, all.length - fresh + 1));
  for (const [removed, added] of blocks.flatMap(({ lines }) => pairs(lines))) {
    if (removed && added && removed !== added && removed.text.length + added.text.length < 2000)
      markWords(removed, added);
  }
  return blocks;
}
