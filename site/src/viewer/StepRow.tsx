// A row of the Activity view: number, icon, title, and at its end what came of the step.
import { ancestors } from "../replay/activity";
import { lastAt, type Run } from "../replay/run";
import type { Step } from "../replay/types";
import { count, number } from "../replay/words";
import type { Session } from "../session/session";
import { Lines } from "./controls";
import { keepEnd, keepStart, oneLine, widthOf } from "./fit";
import { Icon, type Mark, stepIcon } from "./Icon";
import { type Drawn, ICON, PADDING, type Slot } from "./Rows";
import { Fault, faultWords } from "./StepDetail";

/** How far a subagent's steps are set in from its call, in pixels, and for how many levels. */
const [NESTING, DEEPEST] = [20, 4];

export interface Folding {
  size: number;
  open: boolean;
  toggle(): void;
}

export const stepIndent = (run: Run): number =>
  Math.round(Math.max(3, String(run.end).length) * widthOf("0", "small")) + 8 + ICON;

/** Returns the words at the end of a row. */
function result(step: Step): string {
  const { kind, fault, added, removed } = step;
  if (fault || kind !== "edit") return faultWords(step);
  return [added && `+${number(added)}`, removed && `−${number(removed)}`].filter(Boolean).join(" ");
}

export function stepRow(session: Session, at: number, slot: Slot, folding?: Folding): Drawn {
  const { run, step: now } = session;
  const step = run.step(at);
  const matches = session.search.matches.value;
  const face = step.kind === "command" || step.kind === "edit" ? "mono" : "plain";
  const nesting = step.agent ? NESTING * Math.min(DEEPEST, ancestors(run, at).length || 1) : 0;
  const indent = slot.indent + nesting;
  const tool = step.kind === "tool" || step.kind === "agent" ? oneLine(step.tool ?? "") : "";
  const title = step.kind === "thinking" ? "Thinking" : oneLine(step.title ?? "");
  const end = result(step);
  const unfold = folding ? count(folding.size, "step") : "";

  let room = slot.width - 2 * PADDING - indent;
  if (end) room -= widthOf(end, "small") + (step.fault ? 16 : 8);
  if (unfold) room -= widthOf(unfold, "small") + 34;
  const lead = tool && `${keepStart(tool, 0.45 * room, face)}  `;
  const text = (step.kind === "edit" ? keepEnd : keepStart)(title, room - widthOf(lead, face), face);

  const matched = matches[lastAt(matches, at, (n) => n)] === at;
  const pale = at > now || step.kind === "thinking";
  const row = (
    <button
      type="button"
      class={`row step ${face}${pale ? " soft" : ""}${step.agent ? " nested" : ""}${matched ? " matched" : ""}`}
      style={nesting ? { "--nesting": `${nesting}px` } : undefined}
      aria-description={`${step.agent ? "Subagent's " : ""}${step.kind}, step ${at}`}
      aria-current={at === now && "step"}
      tabIndex={slot.tabIndex}
      onClick={() => session.playback.seek(at)}
    >
      {lead !== "" && <span class="soft">{lead}</span>}
      {text}
      {end !== "" && (step.fault ? <Fault step={step} /> : <Lines added={step.added} removed={step.removed} />)}
    </button>
  );
  const tone = at > now ? "waiting" : step.kind === "task" || step.kind === "prompt" ? "accent" : "soft";
  const marks: Mark[] = [{ name: stepIcon(step), tone, x: PADDING + indent - ICON, y: 0 }];
  if (!folding) return { content: row, marks, number: at };
  const content = (
    <div class="folding">
      {row}
      <button type="button" class="unfold" aria-expanded={folding.open} onClick={folding.toggle}>
        <Icon name="chevron" />
        {unfold}
      </button>
    </div>
  );
  return { content, marks, number: at };
}
