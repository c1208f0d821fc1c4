// The browser's address and history follow the reader, and the reader follows them.
import { effect, untracked } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import { momentIn, staysInRun, withMoment } from "../session/address";
import type { Moment, Place, Session } from "../session/session";
import { isSmallScreen, useWindowEvent } from "./hooks";

/** Browsers limit how often an address may change. */
const DELAY_MS = 150;

/** What an entry of the history keeps beside its address. */
interface Entry {
  place: Place;
  trail: Place[];
  /** If following a link added the entry, the length of the trail then. The entry before it is the link's place. */
  depth?: number;
}

const currentEntry = (): Entry | undefined => (history.state?.place ? history.state : undefined);

/** Does what the browser's Back does, where that leads to the same place, so that the two stay in step. */
export function goBack(session: Session): void {
  if (currentEntry()?.depth === session.trail.value.length) history.back();
  else session.back();
}

/**
 * Keeps the address at the reader's moment once they move, and follows it when it changes.
 * A link to another view adds an entry to the history, so that the browser's Back returns from it.
 */
export function useAddress(session: Session): void {
  const { view } = session.run.replay;
  const last = useRef({
    address: location.href,
    entry: undefined as Entry | undefined,
    /** The trail as it was last seen, to tell a link that is followed from a move through the history. */
    trail: session.trail.peek(),
    /** The moment that the address led to, until the reader leaves it. */
    arrival: untracked(() => session.moment) as Moment | undefined,
    /** It is a shared moment, so moving on leaves it for Back to return to. */
    shared: Boolean(momentIn(location.href) ?? view),
  }).current;

  // This comes both for Back and Forward, and for an address that is typed, whose entry is then empty.
  useWindowEvent("popstate", () => {
    if (!staysInRun({ oldURL: last.address, newURL: location.href })) return;
    const [entry, depth] = [currentEntry(), last.entry?.depth];
    const returns = entry && depth === session.trail.value.length && depth === entry.trail.length + 1;
    Object.assign(last, { address: location.href, entry, trail: entry?.trail ?? last.trail });
    if (returns) session.back();
    else if (entry) session.restore(entry.place, entry.trail);
    else session.go(momentIn(location.href) ?? view ?? {});
    Object.assign(last, { arrival: returns ? undefined : session.moment, shared: !returns });
  });

  useEffect(() => {
    if (location.protocol === "about:") return; // a preview has no address
    const momentOf = ({ step = session.run.end, task }: Place) => ({ step, task });
    const hasMoved = (place: Place) => momentOf(place).step !== last.arrival?.step || place.task !== last.arrival.task;
    const write = (how: "pushState" | "replaceState", entry: Entry) => {
      // An address that was arrived at stays as it was typed.
      const moved = hasMoved(entry.place);
      history[how](entry, "", moved ? withMoment(location.href, momentOf(entry.place)) : location.href);
      Object.assign(last, { address: location.href, entry, arrival: moved ? undefined : last.arrival });
    };
    const update = (place: Place, trail: Place[]) => {
      const depth = last.entry?.depth;
      if (last.shared && last.arrival && hasMoved(place)) write("pushState", { place, trail });
      else write("replaceState", { place, trail, depth: depth && depth <= trail.length ? depth : undefined });
    };
    return effect(() => {
      const [place, trail] = [session.place, session.trail.value];
      const from = trail.length > last.trail.length ? trail.at(-1) : undefined;
      last.trail = trail;
      // A large screen shows all the panes of a tab at once.
      if (from && (from.tab !== place.tab || isSmallScreen())) {
        update(from, trail.slice(0, -1));
        write("pushState", { place, trail, depth: trail.length });
      }
      // An address that has come in meanwhile must not be written over.
      const address = location.href;
      const timer = setTimeout(() => location.href === address && update(place, trail), DELAY_MS);
      return () => clearTimeout(timer);
    });
  }, [session]);
}
