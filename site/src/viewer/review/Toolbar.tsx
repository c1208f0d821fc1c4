// Over the diff: what it is narrowed to, and the way through its untested lines.
import { type Choice, NO_SESSION } from "../../replay/review";
import { count, number } from "../../replay/words";
import { IconButton } from "../Icon";
import { titled } from "../texts";
import type { Mover } from "./Mover";
import type { StartReplay } from "./useReplaying";

interface Props {
  mover: Mover;
  replay: StartReplay;
}

function Narrowed({ mover, replay, choice }: Props & { choice: Choice }) {
  const { review } = mover.reviewing;
  const session = review.sessions[choice.session];
  const prompt = session?.prompts?.find(({ number }) => number === choice.prompt);
  const { title = "", lines } = prompt ?? session ?? { title: "No session found", lines: review.lines - review.traced };
  return (
    <div class="choice-bar" role="status">
      <span class={session ? "letter" : "letter none"}>
        {session ? `${session.label}${prompt?.number ?? ""}` : "–"}
      </span>{" "}
      <strong class="text" title={title}>
        {titled(title)}
      </strong>{" "}
      <span class="figure">{count(lines, "line")}</span>
      {choice.session !== NO_SESSION && (
        <button type="button" class="link" onClick={() => replay(choice.session, prompt)}>
          Replay
        </button>
      )}
      <button type="button" class="link" title="Show all (Esc)" onClick={() => mover.choose()}>
        Show all
      </button>
    </div>
  );
}

function Untested({ mover }: Pick<Props, "mover">) {
  const { stops, asked } = mover.reviewing;
  const { untested } = stops.value;
  if (!untested.length) return null;
  const line = asked.value;
  const place = line?.untested ? untested.findLastIndex(({ order }) => order <= line.order) + 1 : 0;
  return (
    <div class="visiting">
      <span class="legend">Not known to be tested</span>{" "}
      <span class="figure" role="status">
        {place ? `${number(place)} of ${number(untested.length)}` : count(untested.length, "place")}
      </span>
      <IconButton icon="up" label="Previous untested lines" keys="U" onClick={() => mover.visit("untested", -1)} />
      <IconButton icon="down" label="Next untested lines" keys="u" onClick={() => mover.visit("untested", 1)} />
    </div>
  );
}

export function Toolbar({ mover, replay }: Props) {
  const { choice, stops } = mover.reviewing;
  const label = stops.value.passages.find(({ passage }) => passage?.origin)?.passage?.label;
  return (
    <div class={choice.value ? "review-bar narrow" : "review-bar"}>
      {choice.value ? (
        <Narrowed mover={mover} replay={replay} choice={choice.value} />
      ) : (
        label && (
          <p class="hint text">
            Select a label such as <span class="mark">{label}</span> to see why a line is there.
          </p>
        )
      )}
      <Untested mover={mover} />
    </div>
  );
}
