// The figures of some runs' totals, as the Overview and the foot of the table say them.
import type { RunGroup } from "../generated/calls";
import { cost, count, duration, number } from "../replay/words";

export type Totals = Omit<RunGroup, "name">;

let compact: Intl.NumberFormat | undefined;

/** Writes 1.2K, 34M. */
function rounded(n: number): string {
  compact ??= new Intl.NumberFormat("en", { notation: "compact" });
  return compact.format(n);
}

const tokensOf = ({ usage: { input = 0, cacheRead = 0, cacheWrite = 0, output = 0 } }: Totals) =>
  input + cacheRead + cacheWrite + output;

/** Each of these is empty where there is nothing to say. */
export const active = ({ activeMs }: Totals): string => (activeMs ? duration(activeMs) : "");
export const tokens = (totals: Totals): string => (tokensOf(totals) ? rounded(tokensOf(totals)) : "");
export const recorded = ({ costUsd }: Totals): string => cost({ costUsd });
export const estimated = ({ estimatedUsd }: Totals): string => cost({ estimatedUsd });

/** Returns all that is known of some totals but their runs, as parts of a sentence. */
export const phrases = (totals: Totals): string[] =>
  [
    active(totals) && `${active(totals)} active`,
    tokens(totals) && `${tokens(totals)} tokens`,
    recorded(totals) && `${recorded(totals)} recorded`,
    estimated(totals) && `${estimated(totals)} at list prices`,
  ].filter(Boolean);

export const inWords = (totals: Totals): string => [count(totals.runs, "run"), ...phrases(totals)].join(" · ");

export interface Measure {
  name: string;
  /** Returns the amount that is known, and any that is estimated on top of it. */
  of(totals: Totals): [number, number];
  /** Says that of one day or group. */
  words(totals: Totals): string;
}

export const MEASURES: Measure[] = [
  {
    name: "Cost",
    of: ({ costUsd, estimatedUsd }) => [costUsd, estimatedUsd],
    words: (totals) => [recorded(totals), estimated(totals)].filter(Boolean).join(" + "),
  },
  { name: "Active time", of: ({ activeMs }) => [activeMs, 0], words: active },
  { name: "Tokens", of: (totals) => [tokensOf(totals), 0], words: tokens },
  { name: "Runs", of: ({ runs }) => [runs, 0], words: ({ runs }) => number(runs) },
];

/** Returns the length of a bar, of which the estimate is a part. */
export function sizeOf(measure: Measure, totals: Totals): number {
  const [known, estimate] = measure.of(totals);
  return known + estimate;
}
