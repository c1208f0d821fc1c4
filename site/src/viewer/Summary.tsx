// The answer: what was asked and claimed, beside what the evidence shows. Go writes the lines.
import { useEffect } from "preact/hooks";
import type { Mark, SummaryLine } from "../generated/replay";
import { number } from "../replay/words";
import type { Session } from "../session/session";
import { Icon, type IconName } from "./Icon";
import { RowButton } from "./Rows";
import { titled } from "./texts";

const MARKS: Record<Mark, [IconName, string]> = {
  good: ["completed", "good"],
  bad: ["failed", "bad"],
  warning: ["warning", "warning"],
  note: ["note", "note"],
  unknown: ["help", "unknown"],
};

export function MarkIcon({ mark }: { mark?: Mark }) {
  const [name, label] = (mark && MARKS[mark]) ?? [];
  return name ? <Icon name={name} label={label} /> : null;
}

const isSaid = ({ topic }: SummaryLine) => ["request", "reply", "claim"].includes(topic);

/** Leaves out the file and suites of a test's name, if they are those of the name above it. */
function withoutSuite(name: string, above = ""): string {
  const suite = /^.+ [>›] /.exec(name)?.[0];
  return suite && above.startsWith(suite) ? `… ${name.slice(suite.length)}` : name;
}

function Line({ line, repeats, onPress }: { line: SummaryLine; repeats: boolean; onPress?(): void }) {
  const { topic, label, mark, text, code, names, details, step } = line;
  const content = (
    <>
      <span class={repeats ? "label repeated" : "label"}>{label}</span>{" "}
      <span class="what">
        <span class={`says mark-${mark}`}>
          <MarkIcon mark={mark} /> <span>{topic === "finding" ? titled(text) : text}</span>
        </span>
        {names?.map((name, i) => (
          <span key={name} class="name" title={name}>
            {withoutSuite(name, names[i - 1])}
          </span>
        ))}
        {code && <span class="text mono soft">{code}</span>}
        {details?.map((detail) => (
          <span key={detail} class="soft small">
            {detail}
          </span>
        ))}
      </span>
      {onPress && (
        <span class="to">
          {topic === "changes" ? "diff" : `step ${number(step ?? 0)}`}
          <Icon name="chevron" />
        </span>
      )}
    </>
  );
  return (
    <li>
      {onPress ? (
        <RowButton class={`line ${topic}`} onPress={onPress}>
          {content}
        </RowButton>
      ) : (
        <div class={`line ${topic}`}>{content}</div>
      )}
    </li>
  );
}

/** Shows a run's lines. With `follow`, each leads to its step. */
export function SummaryLines({ lines, follow }: { lines: SummaryLine[]; follow?(line: SummaryLine): void }) {
  const side = (title: string, shown: SummaryLine[]) =>
    shown.length > 0 && (
      <section aria-label={title}>
        <h2>{title}</h2>
        <ul>
          {shown.map((line, i) => (
            <Line
              key={i}
              line={line}
              repeats={line.label === shown[i - 1]?.label}
              onPress={follow && line.step ? () => follow(line) : undefined}
            />
          ))}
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

export function Summary({ session }: { session: Session }) {
  useEffect(() => void session.measure(), [session]);
  const follow = ({ topic, step = 0 }: SummaryLine) =>
    topic === "changes" ? session.enter("tab", "Changes") : session.reveal(step);
  return (
    <div class="sheet">
      <SummaryLines lines={session.summary.value} follow={follow} />
    </div>
  );
}
