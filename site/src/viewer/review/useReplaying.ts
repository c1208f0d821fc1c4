// Going from the diff into a session's replay and back. The address names the session: #session=B&step=29.
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { SummaryLine } from "../../generated/replay";
import { messageOf } from "../../replay/words";
import { momentIn, sessionIn, withMoment, withSession } from "../../session/address";
import type { Reviewing } from "../../session/reviewing";
import type { Session } from "../../session/session";
import { useWindowEvent } from "../hooks";
import type { Mover } from "./Mover";

/** Opens a session, by its place from 0, at a step or an overview. With neither it opens on its Summary. */
export type StartReplay = (session: number, at?: Pick<SummaryLine, "step" | "opens" | "task">) => void;

interface State {
  shown?: { session: Session; label: string; title?: string };
  waiting?: boolean;
  failure?: string;
}

/** A preview has no address. */
const hasAddress = () => location.protocol !== "about:";

export function useReplaying(reviewing: Reviewing, mover: Mover): State & { replay: StartReplay; back(): void } {
  const [state, setState] = useState<State>({});
  const visit = useRef({
    /** Counts requests, so that one which is overtaken is dropped. */
    request: 0,
    /** The diff's entry of the history lies right behind those of this replay. */
    fromDiff: false,
    /** The history is being wound back to that entry. */
    returning: false,
  }).current;
  const { sessions } = reviewing.review;

  const show = async (index: number, arrive: (session: Session, label: string) => void) => {
    const request = ++visit.request;
    const { label = "", title } = sessions[index] ?? {};
    setState({ waiting: true });
    try {
      const session = await reviewing.session(index);
      if (request !== visit.request) return;
      mover.leave();
      arrive(session, label);
      setState({ shown: { session, label, title } });
    } catch (error) {
      if (request === visit.request) setState({ failure: `Session ${label} could not be read: ${messageOf(error)}` });
    }
  };
  const showDiff = () => {
    visit.request++;
    state.shown?.session.playback.seek(state.shown.session.step); // which pauses it
    setState({});
  };
  const followAddress = () => {
    const label = sessionIn(location.href);
    visit.returning &&= label !== undefined;
    if (visit.returning) return history.back();
    if (label === state.shown?.label) return;
    visit.fromDiff = false;
    const index = sessions.findIndex((session) => session.label === label);
    if (index < 0) return showDiff();
    const moment = momentIn(location.href);
    show(index, (session) => moment && session.go(moment));
  };
  useWindowEvent("popstate", followAddress);
  useLayoutEffect(() => {
    followAddress();
    return () => void visit.request++;
  }, [reviewing]);
  useLayoutEffect(() => {
    if (!state.shown) return mover.comeBack();
    // The step joins the address only now. Had the viewer opened on it, Back would stop there before the diff.
    const { place } = state.shown.session;
    if (visit.fromDiff && place.step) history.replaceState(history.state, "", withMoment(location.href, place));
  }, [state.shown]);

  return {
    ...state,
    replay: (index, at) =>
      show(index, (session, label) => {
        session.restore({ pane: "tab", tab: "Summary" }, []);
        if (at?.step || at?.opens) session.follow(at);
        session.trail.value = [];
        visit.fromDiff = hasAddress();
        if (hasAddress()) history.pushState(null, "", withSession(location.href, label));
      }),
    back() {
      showDiff();
      visit.returning = visit.fromDiff;
      if (visit.returning) history.back();
      else if (hasAddress()) history.pushState(null, "", withSession(location.href));
    },
  };
}
