// Reads a patch with its sessions, or a saved review, in a worker that then serves each of those sessions.
import type { Review } from "../generated/review";
import { hashOf } from "../session/address";
import { asTheyAre, KEPT_BYTES, readCurrent, whyRefused } from "./current";
import type { Engine } from "./engine";
import { type Picked, sizeOf } from "./files";

export interface OpenReview {
  /** What an address calls it. */
  name: string;
  review: Review;
  engine: Engine;
  /** The patch or the saved review, and then all the files that were looked through. */
  files: Picked[];
  /** Those of them that an export is made from. */
  used: Picked[];
  /** A sentence for each file that could not be read. */
  problems: string[];
}

/** A file that was chosen twice counts once. */
function distinct(files: Picked[]): Picked[] {
  const names = new Set<string>();
  return files.filter(({ name, blob }) => {
    const key = `${name} ${blob.size}`;
    return !names.has(key) && names.add(key);
  });
}

/** The first file is the patch, or a saved review. */
export async function readReview(
  engine: Engine,
  given: Picked[],
  progress: (done: number, total: number) => void,
): Promise<OpenReview> {
  const files = distinct(await asTheyAre(given)).map((file) => ({ ...file, shown: false }));
  const reading = () => engine.review(files, progress);
  const { review, files: indexes, problems = [] } = await readCurrent(engine, files, reading, (f) => f === files[0]);
  const refused = files.filter((_, index) => engine.refused.has(index)).map(whyRefused);
  const used = indexes.map((index) => files[index] as Picked);
  if (sizeOf(used) < KEPT_BYTES) await engine.keep(files, indexes);
  const name = hashOf([review.name, review.revision, review.lines].join());
  return { name, review, engine, files, used, problems: [...refused, ...problems] };
}

/** Says whether a patch has lines to trace, and none of them could be. A saved review is shown as it is. */
export const lacksSessions = ({ lines, sessions, detail }: Review): boolean => lines > 0 && !sessions.length && !detail;

/** Returns the sentence in which Go says why no session was found. */
export function whyNoSession({ review, problems }: OpenReview): string {
  const line = review.answer?.find(({ topic }) => topic === "coverage");
  const sentences = [line?.text ?? "", ...problems.slice(0, 1), ...(review.searched ? (line?.details ?? []) : [])];
  return sentences.map((sentence) => sentence.replace(/\.?$/, ".")).join(" ");
}
