// One line of the Summary or of the story. Go writes its words.
import type { Mark, Overview, SummaryLine } from "../generated/replay";
import { number } from "../replay/words";
import { Icon, type IconName } from "./Icon";
import { RowButton } from "./Rows";
import { type Bodies, Said } from "./Said";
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

const OVERVIEWS: Record<Overview, string> = { tasks: "list", changes: "diff", findings: "findings" };

/** Says where a line leads. */
export const placeOf = ({ opens, step = 0 }: SummaryLine): string =>
  opens ? OVERVIEWS[opens] : `step ${number(step)}`;

/** The topics whose words can have code in backticks. */
const QUOTING = ["finding", "claim", "loose-end", "remark"];

/** Leaves out the file and suites of a test's name, if they are those of the name above it. */
function withoutSuite(name: string, above = ""): string {
  const suite = /^.+ [>›] /.exec(name)?.[0];
  return suite && above.startsWith(suite) ? `… ${name.slice(suite.length)}` : name;
}

export function What({ line: { topic, mark, text, code, names, details } }: { line: SummaryLine }) {
  // A remark names what was refused before the user's words, as SummaryLine.Phrase does in Go.
  const subject = topic === "remark" && code;
  return (
    <span class="what">
      <span class={`says mark-${mark}`}>
        <MarkIcon mark={mark} />{" "}
        <span>
          {subject && <code>{subject}</code>}
          {subject && text && ": "}
          {QUOTING.includes(topic) ? titled(text) : text}
        </span>
      </span>
      {names?.map((name, i) => (
        <span key={name} class="name" title={name}>
          {withoutSuite(name, names[i - 1])}
        </span>
      ))}
      {code && !subject && <span class="text mono soft">{code}</span>}
      {details?.map((detail) => (
        <span key={detail} class="soft small">
          {detail}
        </span>
      ))}
    </span>
  );
}

interface Props {
  lines: SummaryLine[];
  source: Bodies;
  follow(line: SummaryLine): void;
}

function Line({ line, repeats, source, follow }: Omit<Props, "lines"> & { line: SummaryLine; repeats: boolean }) {
  const { topic, text, step } = line;
  const label = <span class={repeats ? "label repeated" : "label"}>{line.label}</span>;
  if (!step) {
    return (
      <div class={`line ${topic}`}>
        {label} <What line={line} />
      </div>
    );
  }
  const place = placeOf(line);
  const to = [place, <Icon key="icon" name="chevron" />];
  // A reply has links and a fold of its own, which a button cannot hold.
  return topic === "reply" ? (
    <div class="line reply">
      {label}
      <div class="what">
        <Said key={step} source={source} step={step} excerpt={text} />
      </div>
      <button type="button" class="to" aria-label={`${line.label}, ${place}`} onClick={() => follow(line)}>
        {to}
      </button>
    </div>
  ) : (
    <RowButton class={`line ${topic}`} onPress={() => follow(line)}>
      {label} <What line={line} />
      <span class="to">{to}</span>
    </RowButton>
  );
}

/** The items of a list. Each leads to what it says. */
export function LineItems({ lines, ...rest }: Props) {
  return (
    <>
      {lines.map((line, i) => (
        <li key={i}>
          <Line line={line} repeats={line.label === lines[i - 1]?.label} {...rest} />
        </li>
      ))}
    </>
  );
}
