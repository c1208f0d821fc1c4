// Beside the diff: why the asked line is there, and whether it was tested.
import type { Review } from "../../generated/review";
import type { Passage, TracedLine } from "../../replay/review";
import { count } from "../../replay/words";
import { useLoaded } from "../hooks";
import { Icon } from "../Icon";
import { LineOrigin, OriginPanel } from "../LineOrigin";
import type { Mover } from "./Mover";
import type { StartReplay } from "./useReplaying";

interface Props {
  mover: Mover;
  replay: StartReplay;
}

function Untested({ review, passage }: { review: Review; passage: Passage }) {
  const why = passage.origin
    ? "It was written after the last test run that passed."
    : "It is not known whether it was there when the tests passed.";
  return (
    <p class="reason doubt">
      <span class="says">
        <Icon name="warning" /> <span>{review.testing.step ? why : "No test run is known to have passed."}</span>
      </span>
    </p>
  );
}

function searchedFor({ searched = 0 }: Review): string {
  const among = searched > 1 ? `the ${count(searched, "session")} that were` : "what was";
  return `No edit in ${among} searched could be matched to this line.`;
}

function Traced({ mover, replay, line, passage }: Props & { line: TracedLine; passage: Passage }) {
  const { reviewing } = mover;
  const { review } = reviewing;
  const { origin, session: index } = passage;
  const { value: opened, error } = useLoaded(index, async () => origin && reviewing.session(index));
  const place = { path: passage.path, line: line.fresh, onClose: () => mover.ask() };
  const session = review.sessions[index];
  const doubt = line.untested && <Untested review={review} passage={passage} />;
  if (!origin || !session) {
    return (
      <OriginPanel {...place}>
        <div class="reasons">
          <p class="reason">
            <span class="writer bold">
              <span class="letter none">–</span> No session found
            </span>{" "}
            <span class="soft">{searchedFor(review)}</span>
          </p>
          {doubt}
        </div>
      </OriginPanel>
    );
  }
  const lead = (
    <>
      <p class="reason">
        <span class="writer bold" title={session.title}>
          <span class="letter">{passage.label}</span> Session {session.label}, prompt {origin.prompt}
        </span>
      </p>
      {doubt}
    </>
  );
  if (!opened) {
    return (
      <OriginPanel {...place}>
        <div class="reasons" aria-busy={!error}>
          {lead}
          <p class={error ? "reason problem" : "reason soft late"}>{error ?? "Reading the session…"}</p>
        </div>
      </OriginPanel>
    );
  }
  const { run, source } = opened;
  return (
    <LineOrigin {...place} run={run} source={source} step={origin.step} onOpenStep={(step) => replay(index, { step })}>
      {lead}
    </LineOrigin>
  );
}

export function Reasons(props: Props) {
  const line = props.mover.reviewing.asked.value;
  return line?.passage ? <Traced {...props} line={line} passage={line.passage} /> : null;
}
