// Figures and labels, written as the command writes them.
import type { Finding, Replay, Status, Task, Work } from "./types";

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

export const dollars = (usd: number): string => (usd < 0.005 ? "<$0.01" : `$${usd.toFixed(2)}`);

export const score = ({ done = 0, total = 0 }: Replay["outcome"]): string =>
  total ? `${number(done)} of ${number(total)} done` : "No task list";

export const statusWords = (status: Status): string => status.replace("_", " ");

export const idOf = (key: string): string => key.split("~")[0] ?? key;

export const label = (task: Task): string => `#${task.id} ${task.subject ?? ""}`.trimEnd();

export function references(keys: string[]): string {
  const shown = keys.slice(0, 6).map((key) => `#${idOf(key)}`);
  return shown.join(", ") + (keys.length > 6 ? ` and ${number(keys.length - 6)} more` : "");
}

/** The evidence in a few words: "2 files, 11 s". */
export function short({ files, durationMs = 0, commands }: Work): string {
  const effort = durationMs >= 1000 ? duration(durationMs) : commands && count(commands, "command");
  return [files && count(files, "file"), effort].filter(Boolean).join(", ");
}

export const sentence = ({ message, quote }: Finding): string =>
  quote ? `${message.replace(/\.$/, "")}: ${quote}` : message;

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));
