import { effect, untracked } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import { momentIn, staysInRun, withMoment } from "../session/address";
import type { Session } from "../session/session";
import { useWindowEvent } from "./hooks";

/** Browsers limit how often an address may change. */
const DELAY_MS = 150;

/** Keeps the address at the reader's moment once they move, and follows it when it changes. */
export function useAddress(session: Session): void {
  const { view } = session.run.replay;
  /** Where the address last led. If it is a shared moment, moving on leaves it for Back to return to. */
  const arrival = useRef({
    at: untracked(() => session.moment),
    shared: Boolean(momentIn(location.href) ?? view),
    left: false,
  });
  useWindowEvent("hashchange", (event) => {
    if (!staysInRun(event)) return;
    session.go(momentIn(location.href) ?? view ?? {});
    arrival.current = { at: session.moment, shared: true, left: false };
  });
  useEffect(() => {
    if (location.protocol === "about:") return; // a preview has no address
    return effect(() => {
      const { moment } = session;
      const timer = setTimeout(() => {
        const { at, shared, left } = arrival.current;
        if (!left && at.step === moment.step && at.task === moment.task) return;
        history[shared && !left ? "pushState" : "replaceState"](null, "", withMoment(location.href, moment));
        arrival.current.left = true;
      }, DELAY_MS);
      return () => clearTimeout(timer);
    });
  }, [session]);
}
