import type { Finding } from "../generated/replay";
import { REPEATS, WORDING } from "../generated/wording";
import { groupBy } from "./run";
import { fill, number } from "./words";

const PLURALS = new Map(Object.entries(REPEATS));

/** Findings that are shown as one. A single finding has no title. */
export interface Repeat {
  title?: string;
  findings: [Finding, ...Finding[]];
}

export function repeats(findings: Finding[]): Repeat[] {
  return [...groupBy(findings, ({ kind, level }) => kind + level).values()].flatMap((group): Repeat[] => {
    const same = group as Repeat["findings"];
    const plural = PLURALS.get(same[0].kind);
    if (same.length >= WORDING.RepeatsFrom && plural)
      return [{ title: fill(plural, number(same.length)), findings: same }];
    return same.map((finding) => ({ findings: [finding] }));
  });
}
