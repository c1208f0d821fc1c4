// What a reviewer should know, over the diff. Go writes the words.
import type { Review, ReviewLine } from "../../generated/review";
import { Paged } from "../controls";
import { Icon } from "../Icon";
import { RowButton } from "../Rows";
import { placeOf, What } from "../SummaryLine";
import type { StartReplay } from "./useReplaying";

/** With more loose ends than this, the rest are shown on request, so that the diff stays near. */
const LOOSE_ENDS = 3;

export function Answer({ review, replay }: { review: Review; replay: StartReplay }) {
  const { answer = [], sessions } = review;
  const looseEnds = sessions.flatMap(({ id, looseEnds = [] }) => looseEnds.map((line) => ({ ...line, session: id })));
  const item = (line: ReviewLine, above?: ReviewLine) => {
    const index = sessions.findIndex(({ id }) => id === line.session);
    const session = sessions[index];
    const words = (
      <>
        <span class={line.label === above?.label ? "label repeated" : "label"}>{line.label}</span> <What line={line} />
      </>
    );
    return (
      <li>
        {session && line.step ? (
          <RowButton class={`line ${line.topic}`} onPress={() => replay(index, line)}>
            {words}{" "}
            <span class="to">
              <span class="letter" title={session.title}>
                {session.label}
              </span>{" "}
              {placeOf(line)}
              <Icon name="chevron" />
            </span>
          </RowButton>
        ) : (
          <div class={`line ${line.topic}`}>{words}</div>
        )}
      </li>
    );
  };
  const lines = [...answer, ...looseEnds];
  if (!lines.length) return null;
  return (
    <section class="answer" aria-label="What to know">
      <Paged items={lines} page={answer.length + LOOSE_ENDS} list>
        {(line, i) => item(line, lines[i - 1])}
      </Paged>
    </section>
  );
}
