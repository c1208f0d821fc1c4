import { groupBy } from "./run";
import type { Finding } from "./types";
import { number } from "./words";

/** Fewer findings of a kind than this are shown one by one, as in the command. */
const GROUP_FROM = 4;

const PLURALS = new Map([
  ["left-open", "tasks were still open at the end"],
  ["completed-after-failure", "tasks were completed though their last command had failed"],
  ["vanished", "tasks were cleared from the list while open"],
  ["refused", "task calls were refused"],
  ["started-blocked", "tasks were started while blocked"],
  ["dropped", "tasks were deleted before they were finished"],
  ["reopened", "tasks were opened again after they were completed"],
  ["never-started", "tasks were never started, only marked completed"],
]);

/** Findings that are shown as one. A single finding has no title. */
export interface Repeat {
  title?: string;
  findings: [Finding, ...Finding[]];
}

export function repeats(findings: Finding[]): Repeat[] {
  return [...groupBy(findings, ({ kind, level }) => kind + level).values()].flatMap((group): Repeat[] => {
    const same = group as Repeat["findings"];
    const plural = PLURALS.get(same[0].kind);
    if (same.length >= GROUP_FROM && plural) return [{ title: `${number(same.length)} ${plural}.`, findings: same }];
    return same.map((finding) => ({ findings: [finding] }));
  });
}
