// Figures and labels. Phrases come from Go's table, and tests/twins.spec.ts holds the rest to Go's twins.
import type { Finding, Outcome, Status, Task, Work } from "../generated/replay";
import { WORDING } from "../generated/wording";

/** Fills each %s of a phrase in turn. */
export const fill = (phrase: string, ...parts: string[]): string => phrase.replace(/%s/g, () => parts.shift() ?? "");

/** Groups thousands. The first call of toLocaleString alone takes longer than a frame. */
export const number = (n: number): string => String(n).replace(/\B(?=(\d{3})+$)/g, ",");

export const count = (n: number, noun: string, plural = `${noun}s`): string =>
  `${number(n)} ${n === 1 ? noun : plural}`;

export function duration(ms: number): string {
  const seconds = Math.round(ms / 1000);
  const two = (size: number, unit: string, part: number, partUnit: string) => {
    const rest = Math.floor((seconds % size) / part);
    return `${Math.floor(seconds / size)} ${unit}${rest ? ` ${rest} ${partUnit}` : ""}`;
  };
  if (seconds >= 86400) return two(86400, "d", 3600, "h");
  if (seconds >= 3600) return two(3600, "h", 60, "min");
  if (seconds >= 60) return two(60, "min", 1, "s");
  return ms < 1000 ? "<1 s" : `${seconds} s`;
}

/** Writes a time into the run as a player does: 0:41, 1:02:03. */
export function clock(ms: number): string {
  const seconds = Math.max(0, Math.floor(ms / 1000));
  const pad = (n: number) => String(n % 60).padStart(2, "0");
  const minutes = Math.floor(seconds / 60);
  return `${minutes < 60 ? minutes : `${Math.floor(minutes / 60)}:${pad(minutes)}`}:${pad(seconds)}`;
}

export function size(bytes: number): string {
  if (bytes < 1000) return count(bytes, "byte");
  return bytes < 1e6 ? `${Math.round(bytes / 1000)} KB` : `${(bytes / 1e6).toFixed(1)} MB`;
}

export const dollars = (usd: number): string =>
  usd < 0.005 ? "<$0.01" : `$${(Math.round(usd * 100) / 100).toFixed(2)}`;

/** Says a recorded cost, or else an estimate, which it marks. With neither it is empty. */
export const cost = ({ costUsd, estimatedUsd }: Pick<Outcome, "costUsd" | "estimatedUsd">): string =>
  costUsd ? dollars(costUsd) : estimatedUsd ? `≈${dollars(estimatedUsd)}`.replace("≈<", "<") : "";

/** Returns the tooltip of some words, if they have an estimated cost in them. */
export const estimateNote = (words: string): string | undefined =>
  /≈<?\$/.test(words) ? "The cost is an estimate: the tokens at list prices" : undefined;

/** Returns the outcome as the parts of a headline: the score if there is a list, the ending, and any figures. */
export function facts(outcome: Outcome): string[] {
  const { done = 0, total, summary } = outcome;
  const durationMs = outcome.tests ? outcome.activeMs : outcome.durationMs;
  const score = total ? [fill(WORDING.Done, number(done), number(total))] : [];
  const ending = outcome.ending === "unrecorded" ? "" : summary;
  return [...score, ending, durationMs ? duration(durationMs) : "", cost(outcome)].filter(Boolean);
}

export const statusWords = (status: Status): string => WORDING.Statuses[status];

export const idOf = (key: string): string => key.split("~")[0] ?? key;

export const label = (task: Task): string => `#${task.id} ${task.subject ?? ""}`.trimEnd();

export function references(keys: string[]): string {
  const shown = keys.slice(0, WORDING.MostReferences).map((key) => `#${idOf(key)}`);
  const more = keys.length - shown.length;
  return more ? fill(WORDING.AndMore, shown.join(", "), number(more)) : shown.join(", ");
}

/** The work in a few words: "2 files, 11 s". It sums all of the work, so it is empty before that is over. */
export function evidence(work: Work, step: number): string {
  const { spans, files, durationMs = 0, commands, inferred, shared, together, tests } = work;
  if ((spans?.at(-1)?.[1] ?? 0) > step) return "";
  const effort = durationMs >= 1000 ? duration(durationMs) : commands && count(commands, "command");
  let words = [files && count(files, "file"), effort].filter(Boolean).join(", ");
  if (together) words = fill(WORDING.Together, number(together + 1));
  else if (words && (inferred || shared)) words = fill(inferred ? WORDING.Inferred : WORDING.Shared, words);
  const at = tests?.step ?? 0;
  const failed = tests?.result === "failed" && at >= (spans?.[0]?.[0] ?? at + 1) && at <= step;
  return [failed && tests.summary, words].filter(Boolean).join(" · ");
}

export const sentence = ({ message, quote }: Finding): string =>
  quote ? `${message.replace(/\.$/, "")}: ${quote}` : message;

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));
