// A bar for each day, which leads to that day's runs.
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { RunGroup } from "../generated/calls";
import { useSize } from "../viewer/hooks";
import { inWords, type Measure, sizeOf } from "./measures";

const DAY_MS = 864e5;
/** A longer time without runs is drawn as a break. */
const LONGEST_GAP = 14;
/** In pixels. With more days than fit, the chart scrolls. */
const [NARROWEST, WIDEST, LABEL_WIDTH] = [5, 56, 70];

/** A day's place on the axis. One without a name is a break. */
interface Slot {
  name?: string;
  group?: RunGroup;
}

function slotsOf(days: RunGroup[]): Slot[] {
  return days.flatMap((group, i): Slot[] => {
    const before = Date.parse((days[i - 1] ?? group).name);
    const gap = (Date.parse(group.name) - before) / DAY_MS - 1;
    const idle = (_: unknown, n: number) => ({ name: new Date(before + (n + 1) * DAY_MS).toISOString().slice(0, 10) });
    return [...(gap > LONGEST_GAP ? [{}] : Array.from({ length: gap }, idle)), { name: group.name, group }];
  });
}

/** Returns the slots that get a date: one in every few, afresh after each break, and none that would run over. */
function labelledAmong(slots: Slot[], every: number, inView: number): Set<number> {
  const labelled: number[] = [];
  for (const [i, { name }] of slots.entries()) {
    const fits = i - (labelled.at(-1) ?? -every) >= every;
    if (!name || i + every > Math.max(slots.length, inView) || (!fits && slots[i - 1]?.name)) continue;
    if (!fits && labelled.length === 1) continue;
    if (!fits) labelled.pop();
    labelled.push(i);
  }
  return new Set(labelled);
}

const MONTHS = ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"];

/** Writes 2026-03-01 as 1 Mar, or 1 Mar ’26. */
function short(date: string, withYear: boolean): string {
  const [year = "", month, day] = date.split("-");
  return `${Number(day)} ${MONTHS[Number(month) - 1]}${withYear ? ` ’${year.slice(2)}` : ""}`;
}

/** Draws an amount, with the part that is estimated hatched. Its length is a share of the longest. */
export function Bar({ parts: [known, estimate], most }: { parts: [number, number]; most: number }) {
  return (
    <span class="amount">
      {known > 0 && <span class="known" style={{ "--share": `${(100 * known) / most}%` }} />}
      {estimate > 0 && <span class="estimate" style={{ "--share": `${(100 * estimate) / most}%` }} />}
    </span>
  );
}

export function DayChart({ days, measure, lead }: { days: RunGroup[]; measure: Measure; lead(day: string): void }) {
  const ref = useRef<HTMLFieldSetElement>(null);
  const { width } = useSize(ref);
  const [pointed, point] = useState<string>();
  const slots = slotsOf(days);
  const slotWidth = Math.max(NARROWEST, Math.min(WIDEST, width / slots.length));
  const labelled = labelledAmong(slots, Math.ceil(LABEL_WIDTH / slotWidth), Math.round(width / slotWidth));
  const severalYears = days[0]?.name.slice(0, 4) !== days.at(-1)?.name.slice(0, 4);
  const highest = days.reduce((a, b) => (sizeOf(measure, b) >= sizeOf(measure, a) ? b : a));
  const current = days.find(({ name }) => name === pointed) ?? (days.at(-1) as RunGroup);
  useLayoutEffect(() => ref.current?.scrollTo(ref.current.scrollWidth, 0), [slots.length, width]);
  const onKeyDown = (event: KeyboardEvent) => {
    const bars = [...(ref.current?.querySelectorAll("button") ?? [])];
    const at = bars.indexOf(event.target as HTMLButtonElement);
    const to = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: bars.length - 1 }[event.key];
    if (to === undefined) return;
    event.preventDefault();
    bars[to]?.focus();
  };
  return (
    <div class="day-chart">
      <p class="soft small peak">
        {measure.words(highest)}{" "}
        {width > 0 && slots.length * NARROWEST > width && <span>Scroll left for earlier days</span>}
      </p>
      <fieldset ref={ref} aria-label={`${measure.name} by day`} onKeyDown={onKeyDown}>
        {slots.map(({ name, group }, i) => (
          <div key={name ?? i} class={name ? "day" : "day break"} style={{ width: `${slotWidth}px` }}>
            {group && (
              <button
                type="button"
                class={group === current ? "current" : ""}
                aria-label={`${group.name}: ${inWords(group)}`}
                tabIndex={group === current ? 0 : -1}
                onPointerEnter={() => point(name)}
                onFocus={() => point(name)}
                onClick={() => lead(group.name)}
              >
                <Bar parts={measure.of(group)} most={sizeOf(measure, highest)} />
              </button>
            )}
            {name && labelled.has(i) && <time dateTime={name}>{short(name, severalYears)}</time>}
          </div>
        ))}
      </fieldset>
      <p class="readout">
        <strong>{current.name}</strong> <span class="soft">{inWords(current)}</span>
      </p>
    </div>
  );
}
