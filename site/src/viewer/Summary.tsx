// The answer: what was asked and claimed, beside what the evidence shows. With several prompts, the story follows.
import type { StoryEntry, SummaryLine } from "../generated/replay";
import { count } from "../replay/words";
import type { Session } from "../session/session";
import { Icon } from "./Icon";
import type { Bodies } from "./Said";
import { Sheet } from "./Sheet";
import { goToLastChapter, Story } from "./Story";
import { LineItems } from "./SummaryLine";

const isSaid = ({ topic }: SummaryLine) => ["request", "reply", "remark", "loose-end", "claim"].includes(topic);

interface Props {
  lines: SummaryLine[];
  source: Bodies;
  runName?: string;
  follow(line: SummaryLine): void;
}

/** Shows a run's lines on two sides. */
export function SummaryLines({ lines, runName, ...rest }: Props) {
  const side = (title: string, shown: SummaryLine[]) =>
    shown.length > 0 && (
      <section aria-label={runName ? `${title} in ${runName}` : title}>
        <h2>{title}</h2>
        <ul>
          <LineItems lines={shown} {...rest} />
        </ul>
      </section>
    );
  return (
    <div class="summary">
      {side("What was said", lines.filter(isSaid))}
      {side(
        "What the evidence shows",
        lines.filter((line) => !isSaid(line)),
      )}
    </div>
  );
}

/** Over a story the Summary is one close list, without the prompts and the reply that the story has. */
function Standing({ lines, story, ...rest }: Props & { story: StoryEntry[] }) {
  const isTold = ({ topic, step }: SummaryLine) =>
    topic === "request" ||
    (topic === "reply" && story.some(({ lines }) => lines?.some((told) => told.topic === topic && told.step === step)));
  return (
    <section class="standing" aria-label="How it stands">
      <h2>How it stands</h2>
      <ul>
        <li>
          <button type="button" class="line request" onClick={goToLastChapter}>
            <span class="label">Asked</span> <span class="what">{count(story.length, "prompt")}</span>{" "}
            <span class="to">
              the last
              <Icon name="down" />
            </span>
          </button>
        </li>
        <LineItems lines={lines.filter((line) => !isTold(line))} {...rest} />
      </ul>
    </section>
  );
}

export function Summary({ session }: { session: Session }) {
  const story = session.story.value;
  const props: Props = { lines: session.summary.value, source: session.source, follow: (line) => session.follow(line) };
  return (
    <Sheet run={session.run} name="Summary">
      {story.length > 1 ? (
        <>
          <Standing story={story} {...props} />
          <Story session={session} />
        </>
      ) : (
        <SummaryLines {...props} />
      )}
    </Sheet>
  );
}
