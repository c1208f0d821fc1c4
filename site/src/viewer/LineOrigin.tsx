// Where a line came from: what was asked, what the agent said and did, and what checked it.
// It needs only a run and a step, and moves no playhead, so it can stand beside any diff.
import type { ComponentChildren } from "preact";
import { tasksAt } from "../replay/changes";
import type { Run } from "../replay/run";
import { clock, number } from "../replay/words";
import type { Source } from "../session/source";
import { Lines } from "./controls";
import { useLoaded } from "./hooks";
import { Icon, IconButton, stepIcon } from "./Icon";
import { RowButton } from "./Rows";
import { Said } from "./Said";
import { Fault } from "./StepDetail";
import { titled } from "./texts";

const NAMED_TASKS = 3;
/** More characters than the few lines of a quotation show. */
const QUOTED = 600;
const ABSENT = <span class="soft">Not in this replay</span>;

const nameOf = (path: string) => path.split(/[\\/]/).at(-1) ?? "";

interface Props {
  run: Run;
  source: Pick<Source, "body">;
  /** The step that wrote the line. */
  step: number;
  path: string;
  /** From 1, or 0 if it is unknown. */
  line: number;
  /** Leads to a step in the replay. */
  onOpenStep(step: number): void;
  onClose(): void;
  /** What comes before the reasons. */
  children?: ComponentChildren;
}

/** The first lines of a prompt. A replay that was shared without prose may have only its title. */
function Quote({ run, source, step }: Pick<Props, "run" | "source" | "step">) {
  const { value: body } = useLoaded(step, () => source.body(step));
  const words = (body?.text || run.step(step).title || "").slice(0, QUOTED).replace(/\s+/g, " ");
  return <span class="quote">{words ? titled(words) : ABSENT}</span>;
}

function Check({ run, step }: Pick<Props, "run" | "step">) {
  return (
    <>
      <Fault step={run.step(step)} />
      <span class="text mono">{run.step(step).title}</span>
    </>
  );
}

export function OriginPanel({ path, line, onClose, children }: Pick<Props, "path" | "line" | "onClose" | "children">) {
  return (
    <section class="line-origin" aria-label="Where this line came from" tabIndex={-1}>
      <div class="caption">
        <h2 class="text mono" title={path}>
          {nameOf(path)}
          {line > 0 && <span class="soft">:{line}</span>}
        </h2>
        <IconButton icon="close" label="Close" keys="Esc" onClick={onClose} />
      </div>
      {children}
    </section>
  );
}

export function LineOrigin({ run, source, step, onOpenStep, children, ...place }: Props) {
  const writer = run.step(step);
  const prompt = run.promptBefore(step);
  const { said, check } = run.around(step);
  const tasks = tasksAt(run, step);
  const elapsed = run.elapsed(step);
  // Code that has moved since was written in another file.
  const edited = writer.kind === "edit" && !writer.files ? nameOf(writer.title ?? "") : "";
  const elsewhere = edited !== nameOf(place.path) && edited;
  const link = (label: string, to: number, content: ComponentChildren) => (
    <RowButton class="reason" onPress={() => onOpenStep(to)}>
      <span class="label">
        {label} <span class="to">step {number(to)}</span>
      </span>{" "}
      {content}
    </RowButton>
  );
  const fact = (label: string, content: ComponentChildren) => (
    <p class="reason">
      <span class="label">{label}</span> {content}
    </p>
  );
  const named = tasks.slice(-NAMED_TASKS).map(({ key, title }) => <span key={key}>{titled(title)}</span>);
  const unnamed = tasks.length - named.length;
  return (
    <OriginPanel {...place}>
      <div class="reasons">
        {children}
        {prompt && link("Asked", prompt, <Quote run={run} source={source} step={prompt} />)}
        {tasks.length > 0 && fact(tasks.length > 1 ? "Tasks" : "Task", [named, unnamed > 0 && `and ${unnamed} more`])}
        {said && (
          <div class="reason">
            <button type="button" class="label" onClick={() => onOpenStep(said)}>
              Said before <span class="to">step {number(said)}</span>
            </button>
            <Said key={said} source={source} step={said} excerpt={run.step(said).title ?? ""}>
              {ABSENT}
            </Said>
          </div>
        )}
        {link(
          writer.agent ? `Written by ${run.agentName(writer.agent)}` : "Written",
          step,
          <span class="writer">
            <Icon name={stepIcon(writer)} />
            <span class={writer.kind === "command" ? "text mono" : "text"}>
              {writer.kind === "command" ? writer.title : (writer.tool ?? writer.title ?? ABSENT)}
              {elsewhere && ` of ${elsewhere}`}
            </span>
            <Lines added={writer.added} removed={writer.removed} />
            {elapsed !== undefined && <span class="soft small time">{clock(elapsed)}</span>}
          </span>,
        )}
        {writer.check && link("Checked in the same step", step, <Fault step={writer} />)}
        {check &&
          link(run.withholds(step, check) ? "A later check" : "Next check", check, <Check run={run} step={check} />)}
        {!check && !writer.check && fact("Next check", run.isPart ? "None in what is shared" : "None was run after it")}
      </div>
      <button type="button" class="replay" onClick={() => onOpenStep(step)}>
        <Icon name="play" /> Replay from here
      </button>
    </OriginPanel>
  );
}
