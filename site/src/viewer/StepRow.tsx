// A row of the Activity view: number, icon, title, and at its end what came of the step.
import type { Step } from "../generated/replay";
import { ancestors } from "../replay/activity";
import { lastAt, type Run } from "../replay/run";
import { count, number } from "../replay/words";
import type { Session } from "../session/session";
import { Lines } from "./controls";
import { Icon, stepIcon } from "./Icon";
import { RemarkPhrase } from "./Remark";
import { RowButton } from "./Rows";
import { Fault } from "./StepDetail";
import { titled } from "./texts";

/** More titles than a line of reads has room for. */
const NAMED_READS = 12;
/** A subagent's steps are set in from its call, for this many levels. */
const DEEPEST = 4;

interface Props {
  session: Session;
  at: number;
  tabIndex: number;
  /** Set on a call that has a subagent's steps under it. */
  folding?: { size: number; open: boolean; toggle(): void };
  /** Set on a step under a line of reads and searches. */
  amongReads: boolean;
}

const depthOf = (run: Run, step: number): number =>
  run.step(step).agent ? Math.min(DEEPEST, ancestors(run, step).length || 1) : 0;

function isMatch(session: Session, step: number): boolean {
  const matches = session.search.steps.value;
  return matches[lastAt(matches, step, (n) => n)] === step;
}

const rowClass = (pale: boolean | undefined, depth: number, matched: boolean): string =>
  `row step${pale ? " soft" : ""}${depth ? " nested" : ""}${matched ? " matched" : ""}`;

function Title({ step: { kind, tool, title = "" } }: { step: Step }) {
  if (kind === "edit") {
    return (
      <span class="text mono keep-end">
        <bdi>{title}</bdi>
      </span>
    );
  }
  if (kind === "command") return <span class="text mono">{title}</span>;
  return (
    <>
      {(kind === "tool" || kind === "agent") && <span class="text soft tool">{tool} </span>}
      <span class="text">{titled(title)}</span>
    </>
  );
}

export function StepRow({ session, at, tabIndex, folding, amongReads }: Props) {
  const { run, step: now, shown } = session;
  const step = run.step(at);
  const { kind } = step;
  const remarks = run.remarks.get(at);
  const depth = depthOf(run, at) + (amongReads ? 1 : 0);
  const pale = at > now || kind === "thinking" || step.rewound;
  return (
    <>
      <RowButton
        class={rowClass(pale, depth, isMatch(session, at))}
        style={depth ? { "--depth": depth } : undefined}
        aria-description={`${step.agent ? "Subagent's " : ""}${kind}`}
        aria-current={at === shown && "step"}
        tabIndex={tabIndex}
        onPress={() => session.reveal(at)}
      >
        <span class="number">{at}</span> <Icon name={remarks ? "prompt" : stepIcon(step)} />
        {remarks ? <RemarkPhrase lines={remarks} /> : <Title step={step} />}{" "}
        {step.rewound && <span class="tag">rewound</span>}
        {!remarks && <Fault step={step} />}
        {kind === "edit" && !step.fault && !step.check && <Lines added={step.added} removed={step.removed} />}
      </RowButton>
      {folding && (
        <button type="button" class="unfold" aria-expanded={folding.open} onClick={folding.toggle}>
          <Icon name="chevron" />
          {count(folding.size, "step")}
        </button>
      )}
    </>
  );
}

interface ReadsProps {
  session: Session;
  steps: Float64Array;
  tabIndex: number;
  open: boolean;
  /** Set while it hides the step that is shown. */
  current: boolean;
  toggle(): void;
}

/** Of a path, the file's name is enough to know it by. */
const shortTitle = ({ kind, title = "" }: Step): string =>
  kind === "tool" ? title.replace(/^[\w.~/@-]*\/(?=[\w.-]+$)/, "") : title;

/** The one line for some reads and searches in a row. */
export function ReadsRow({ session, steps, tabIndex, open, current, toggle }: ReadsProps) {
  const { run } = session;
  const first = steps[0] ?? 0;
  const { rewound } = run.step(first);
  const looks = steps.filter((n) => run.step(n).looks);
  const titles = new Set(Array.from(looks.subarray(0, NAMED_READS), (n) => shortTitle(run.step(n))));
  const depth = depthOf(run, first);
  const matched = !open && steps.some((n) => isMatch(session, n));
  return (
    <RowButton
      class={`${rowClass(first > session.step || rewound, depth, matched)} reads`}
      style={depth ? { "--depth": depth } : undefined}
      aria-expanded={open}
      aria-current={current && "step"}
      tabIndex={tabIndex}
      onPress={toggle}
    >
      <span class="number">{!open && first}</span> <Icon name="chevron" />
      {number(looks.length)} reads and searches {!open && <span class="text soft">{[...titles].join(", ")}</span>}
      {rewound && <span class="tag">rewound</span>}
    </RowButton>
  );
}
