// A row of the Activity view: number, icon, title, and at its end what came of the step.
import { ancestors } from "../replay/activity";
import { lastAt } from "../replay/run";
import { count } from "../replay/words";
import type { Session } from "../session/session";
import { Lines } from "./controls";
import { Icon, stepIcon } from "./Icon";
import { RowButton } from "./Rows";
import { Fault } from "./StepDetail";
import { titled } from "./texts";

/** A subagent's steps are set in from its call, for this many levels. */
const DEEPEST = 4;

interface Props {
  session: Session;
  at: number;
  tabIndex: number;
  /** Set on a call that has a subagent's steps under it. */
  folding?: { size: number; open: boolean; toggle(): void };
}

export function StepRow({ session, at, tabIndex, folding }: Props) {
  const { run, step: now, shown } = session;
  const step = run.step(at);
  const { kind, title = "" } = step;
  const matches = session.search.steps.value;
  const matched = matches[lastAt(matches, at, (n) => n)] === at;
  const depth = step.agent ? Math.min(DEEPEST, ancestors(run, at).length || 1) : 0;
  const pale = at > now || kind === "thinking" || step.rewound;
  return (
    <>
      <RowButton
        class={`row step${pale ? " soft" : ""}${depth ? " nested" : ""}${matched ? " matched" : ""}`}
        style={depth ? { "--depth": depth } : undefined}
        aria-description={`${step.agent ? "Subagent's " : ""}${kind}`}
        aria-current={at === shown && "step"}
        tabIndex={tabIndex}
        onPress={() => session.reveal(at)}
      >
        <span class="number">{at}</span> <Icon name={stepIcon(step)} />
        {(kind === "tool" || kind === "agent") && <span class="text soft tool">{step.tool} </span>}
        {kind === "edit" ? (
          <span class="text mono keep-end">
            <bdi>{title}</bdi>
          </span>
        ) : (
          <span class={kind === "command" ? "text mono" : "text"}>
            {kind === "thinking" ? "Thinking" : kind === "command" ? title : titled(title)}
          </span>
        )}{" "}
        {step.rewound && <span class="tag">rewound</span>}
        {step.fault || step.check ? (
          <Fault step={step} />
        ) : (
          kind === "edit" && <Lines added={step.added} removed={step.removed} />
        )}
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
