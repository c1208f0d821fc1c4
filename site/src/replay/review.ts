// Look-ups on a Review: its diff as lines that know their origins, and the part of it that a reader has chosen.
import type { ChangedFile, LineOrigin, Review } from "../generated/review";
import { type Block, blocksOf, type Line } from "./hunks";
import { count } from "./words";

/** Added lines in a row that one step wrote, or that no session is known to have written. */
export interface Passage {
  path: string;
  origin?: LineOrigin;
  /** The place of the origin's session, from 0, or NO_SESSION. */
  session: number;
  /** What stands beside it: "A2" for the second prompt of the first session. */
  label: string;
}

export const NO_SESSION = -1;

export interface TracedLine extends Line {
  /** Set on each added line that is counted. */
  passage?: Passage;
  untested?: boolean;
  /** Its place in the whole diff. */
  order: number;
}

export interface TracedBlock extends Block {
  lines: TracedLine[];
}

export interface TracedFile {
  file: ChangedFile;
  blocks: TracedBlock[];
}

/** A session, or one of its prompts, that the diff is narrowed to. */
export interface Choice {
  session: number;
  prompt?: number;
}

/** The lines that stay on each side of a chosen one. */
const CONTEXT = 3;

/** Returns a function that finds the range which holds a line. It must be asked for lines in their order. */
function finder<T extends { line: number; count: number }>(ranges: T[] = []): (line: number) => T | undefined {
  let at = 0;
  return (line) => {
    for (let range = ranges[at]; range; range = ranges[++at]) {
      if (line < range.line + range.count) return range.line <= line ? range : undefined;
    }
    return undefined;
  };
}

export function tracedFiles({ files, sessions }: Review): TracedFile[] {
  let order = 0;
  const passageOf = (path: string, origin?: LineOrigin): Passage => {
    const session = sessions.findIndex(({ id }) => id === origin?.session);
    return { path, origin, session, label: origin ? `${sessions[session]?.label}${origin.prompt}` : "–" };
  };
  return files.map((file) => {
    const { path, change, hunks } = file;
    const [originAt, untestedAt] = [finder(file.origins), finder(file.untested)];
    let passage: Passage | undefined;
    const trace = (line: Line): TracedLine => {
      if (line.sign !== "+" || file.uncounted) {
        passage = undefined;
        return { ...line, order: order++ };
      }
      const origin = originAt(line.fresh);
      if (!passage || passage.origin !== origin) passage = passageOf(path, origin);
      return { ...line, passage, untested: Boolean(untestedAt(line.fresh)), order: order++ };
    };
    const blocks = blocksOf({ path, change, hunks }).map((block) => ({ ...block, lines: block.lines.map(trace) }));
    return { file, blocks };
  });
}

export const isChosen = ({ passage }: TracedLine, choice?: Choice): boolean =>
  passage !== undefined &&
  (!choice || (passage.session === choice.session && (!choice.prompt || passage.origin?.prompt === choice.prompt)));

/** Cuts a hunk into the parts around its chosen lines, and folds of the rest. */
function cutToChoice({ lines }: TracedBlock, choice: Choice): TracedBlock[] {
  const kept = new Uint8Array(lines.length);
  for (const order of [[...lines.keys()], [...lines.keys()].reverse()]) {
    let distance = Number.POSITIVE_INFINITY;
    for (const i of order) {
      const line = lines[i] as TracedLine;
      // Removed lines add no distance, so that a change stays beside all that it replaces.
      distance = isChosen(line, choice) ? 0 : distance + (line.sign === "-" ? 0 : 1);
      if (distance <= CONTEXT) kept[i] = 1;
    }
  }
  const blocks: TracedBlock[] = [];
  for (const [i, line] of lines.entries()) {
    if (kept[i] !== kept[i - 1]) blocks.push({ fold: !kept[i], lines: [] });
    blocks.at(-1)?.lines.push(line);
  }
  return blocks;
}

/** Returns the files that have a chosen line. What lies between such lines is left out, with one fold in its place. */
export function narrowed(files: TracedFile[], choice?: Choice): TracedFile[] {
  if (!choice) return files;
  return files.flatMap(({ file, blocks }) => {
    const parts = blocks.flatMap((block) => (block.fold ? [] : cutToChoice(block, choice))).filter(({ fold }) => !fold);
    const spaced = parts.flatMap((part, i) => {
      const before = parts[i - 1]?.lines.findLast(({ fresh }) => fresh)?.fresh ?? 0;
      const size = (part.lines.find(({ fresh }) => fresh)?.fresh ?? 0) - before - 1;
      return size > 0 ? [{ fold: true, lines: [], size }, part] : [part];
    });
    return parts.length ? [{ file, blocks: spaced }] : [];
  });
}

/** The lines that a reader can visit in turn. */
export interface Stops {
  /** The first line of each passage. */
  passages: TracedLine[];
  /** The first of some untested lines in a row. What is no code, such as a comment, does not end the row. */
  untested: TracedLine[];
}

export function stopsIn(files: TracedFile[], choice?: Choice): Stops {
  const stops: Stops = { passages: [], untested: [] };
  for (const { lines } of files.flatMap(({ blocks }) => blocks)) {
    /** The passage of the last untested line, while its row goes on. */
    let row: Passage | undefined;
    for (const [i, line] of lines.entries()) {
      const chosen = isChosen(line, choice);
      const untested = chosen && line.untested === true;
      if (chosen && line.passage !== lines[i - 1]?.passage) stops.passages.push(line);
      if (untested && !row) stops.untested.push(line);
      if (untested) row = line.passage;
      else if (line.passage !== row && line.text.trim()) row = undefined;
    }
  }
  return stops;
}

/** Says what part of the added lines some are, as Review.Share does in Go. Only all are 100%, and only none 0%. */
export function shareOf(review: Review, lines: number): string {
  const percent = Math.round((100 * lines) / Math.max(1, review.lines));
  return `${lines > 0 && lines < review.lines ? Math.min(Math.max(percent, 1), 99) : percent}%`;
}

/** Says how much of the change has an origin: "88% from 3 sessions". */
export function coverageOf(review: Review): string {
  if (!review.lines) return "no added lines to trace";
  const { length } = review.sessions;
  return length ? `${shareOf(review, review.traced)} from ${count(length, "session")}` : "no session found";
}
