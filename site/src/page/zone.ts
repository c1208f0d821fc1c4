// The browser's time zone, in the form that Go can count days by.
import type { ZoneShift } from "../generated/calls";

const WEEK = 7 * 86400;
/** In Unix seconds: the year 2015, which is before any agent. */
const EARLIEST = 1_420_070_400;

const offsetAt = (second: number) => Math.round(-60 * new Date(second * 1000).getTimezoneOffset());

/** Returns each change of the clocks up to a year from now. */
export function browserZone(): ZoneShift[] {
  const shifts = [{ from: 0, offset: offsetAt(EARLIEST) }];
  for (let week = EARLIEST; week < Date.now() / 1000 + 53 * WEEK; week += WEEK) {
    const offset = offsetAt(week + WEEK);
    if (offset === shifts.at(-1)?.offset) continue;
    let [before, from] = [week, week + WEEK];
    while (from - before > 1) {
      const middle = Math.floor((before + from) / 2);
      if (offsetAt(middle) === offset) from = middle;
      else before = middle;
    }
    shifts.push({ from, offset });
  }
  return shifts;
}
