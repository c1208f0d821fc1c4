// The moment in an address: #step=29&task=3. Whatever else the fragment holds says which run, and stays behind it.
import type { Replay } from "../generated/replay";
import type { Moment } from "./session";

/** Chat tools take the punctuation after a link for part of it. */
export const fragmentOf = (address: string): URLSearchParams =>
  new URLSearchParams(new URL(address).hash.slice(1).replace(/(?:[.,;:!?)\]'*]|%3E|%22)+$/, ""));

export function momentIn(address: string): Moment | undefined {
  const fragment = fragmentOf(address);
  const step = Number.parseInt(fragment.get("step") ?? "", 10);
  const [task, run] = [fragment.get("task") ?? undefined, fragment.get("run") ?? undefined];
  return Number.isNaN(step) && !task ? undefined : { step: Number.isNaN(step) ? undefined : step, task, run };
}

export function withMoment(address: string, { step, task }: Moment): string {
  const [base, fragment = ""] = address.split("#");
  const others = fragment.split("&").filter((part) => part && !/^(step|task)=/.test(part));
  const parts = [step !== undefined && `step=${step}`, task && `task=${encodeURIComponent(task)}`, ...others];
  return `${base}#${parts.filter(Boolean).join("&")}`;
}

/** Returns the letter of the session that is replayed, in the address of a review. */
export const sessionIn = (address: string): string | undefined => fragmentOf(address).get("session") ?? undefined;

/** Returns the address of one of a review's sessions, or of its diff. */
export function withSession(address: string, label?: string): string {
  const [base, fragment = ""] = withMoment(address, {}).split("#");
  const others = fragment.split("&").filter((part) => part && !part.startsWith("session="));
  return `${base}#${[...others, ...(label ? [`session=${encodeURIComponent(label)}`] : [])].join("&")}`;
}

/** Says whether a new address is of the same run or review as the old one. A moment alone is of whichever is open. */
export function staysInRun({ oldURL, newURL }: { oldURL: string; newURL: string }): boolean {
  const run = withSession(newURL);
  return run === withSession(oldURL) || (run.endsWith("#") && momentIn(newURL) !== undefined);
}

/** Tells a run from others by how it begins, which stays so as its file grows. */
export function fingerprint({ outcome, steps = [] }: Replay): string {
  return hashOf([outcome.start, ...steps.slice(0, 3).map((step) => step.title)].join());
}

export function hashOf(text: string): string {
  let hash = 0x811c9dc5;
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x1000193);
  return (hash >>> 0).toString(36);
}
