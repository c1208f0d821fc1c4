import { h } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Body, Step } from "../generated/replay";
import { clock, number } from "../replay/words";
import type { Session } from "../session/session";
import { countIn, type Source, showsTitle } from "../session/source";
import { Fold, Lines } from "./controls";
import { useLoaded } from "./hooks";
import { Icon, stepIcon } from "./Icon";
import { Markdown } from "./Markdown";
import { RemarkQuote } from "./Remark";
import { Code, Diff, Long, marker, plain, type Sought, titled } from "./texts";

/** A body is not fetched for a step that a drag only passes. */
const SETTLE_MS = 30;

const NAMES = new Map([
  ["prompt", "User's prompt"],
  ["message", "Message"],
  ["reply", "Reply"],
  ["thinking", "Thinking"],
  ["task", "Task"],
  ["job", "Background job"],
  ["compaction", "Compaction"],
  ["ending", "Ending"],
]);

const stepName = (step: Step): string => NAMES.get(step.kind ?? "") ?? "Step";

const faultWords = ({ fault, exit }: Step): string =>
  fault && exit ? `exit ${exit}` : fault === "unanswered" ? "no result" : (fault ?? "");

const CHECK_TAGS = new Map([
  ["passed", "tag good"],
  ["failed", "tag bad"],
]);

/** What came of a step. A check speaks for it, whatever its exit status. */
export function Fault({ step }: { step: Step }) {
  const { check } = step;
  if (check && (check.result !== "unknown" || !step.fault))
    return <span class={CHECK_TAGS.get(check.result) ?? "tag"}>{check.summary}</span>;
  return step.fault ? (
    <span class={step.fault === "unanswered" || step.fault === "cancelled" ? "tag" : "tag bad"}>
      {faultWords(step)}
    </span>
  ) : null;
}

/** Gives each text of a step, in the order of `searched`, its part of a search. */
type Seeker = (text: string) => Sought;

function seeker(query: string, visited: number): Seeker {
  let before = 0;
  return (text) => {
    const sought = { query, visited: visited - before };
    before += countIn(text, query);
    return sought;
  };
}

function content(step: Step, body: Body, seek: Seeker, whole: boolean) {
  const { text = "", command, diff, diffs, input, output } = body;
  const sought = seek(text);
  const found = countIn(text, sought.query) > 0;
  const prose = text && (
    <Long text={text} sought={sought}>
      {(shown, mark) => (found ? <p class="prose">{plain(shown, mark)}</p> : <Markdown text={shown} />)}
    </Long>
  );
  const exit = step.kind === "command" && (step.exit || (!step.fault && !step.background && !step.exitUnknown && "0"));
  return (
    <>
      {step.kind === "thinking" && text ? (
        <Fold summary="Show the thinking" open={found}>
          {prose}
        </Fold>
      ) : (
        prose
      )}
      {command && (
        <div class="command">
          <Code text={command} sought={seek(command)} />
        </div>
      )}
      {diff && <Diff text={diff} sought={seek(diff)} />}
      {diffs?.map((one, i) => [h("h3", null, step.files?.[i]?.path), h(Diff, { text: one, sought: seek(one) })])}
      {input && (
        <dl class="fields">
          {input.map(({ name, value }) => [
            h("dt", null, name),
            h("dd", null, h(Code, { text: value, sought: seek(value) })),
          ])}
        </dl>
      )}
      {output && (
        <>
          <h3>
            {step.kind === "command" ? "Output" : "Result"}
            {exit && ` · exit code ${exit}`}
          </h3>
          <Code text={output} sought={seek(output)} />
        </>
      )}
      {!output && exit && whole && <h3>No output · exit code {exit}</h3>}
    </>
  );
}

function Records({ source, at }: { source: Source; at: number }) {
  const { value = [], error } = useLoaded(at, async () => source.records?.(at));
  if (error) return <p class="problem">{error}</p>;
  return (
    <>
      {value.map(({ file, line, json }) => (
        <div key={`${file}:${line}`}>
          <h3>
            {file}, line {number(line)}
          </h3>
          <Code text={json} />
        </div>
      ))}
    </>
  );
}

/** Why an edit was made, and what came of it. */
function Around({ session, at }: { session: Session; at: number }) {
  const { run } = session;
  const { said, check } = run.around(at);
  const none = run.isPart ? "none in what is shared" : run.step(at).check ? "none after this step's own" : "none";
  const label = check && run.withholds(at, check) ? "A later check" : "Next check";
  return (
    <div class="around">
      {said && (
        <button type="button" class="row" onClick={() => session.reveal(said)}>
          <span class="soft">Said before</span> <span class="text">{titled(run.step(said).title ?? "")}</span>
        </button>
      )}
      <button type="button" class="row" disabled={!check} onClick={() => session.reveal(check ?? 0)}>
        <span class="soft">{label}</span> {check ? <Fault step={run.step(check)} /> : none}
        {check && <span class="text mono">{run.step(check).title}</span>}
      </button>
    </div>
  );
}

/** Stands for a step that a shared review leaves out. */
function Withheld({ session, at }: { session: Session; at: number }) {
  const next = session.run.steps.findIndex(({ kind }, i) => i >= at && kind) + 1;
  return (
    <div class="empty">
      <p>
        <Icon name="lock" /> Step {number(at)} is not shared. It belongs to a prompt that wrote no line of the change.
      </p>
      {next > 0 && (
        <button type="button" class="link" onClick={() => session.reveal(next)}>
          Go on to step {number(next)}
        </button>
      )}
    </div>
  );
}

/** The step at the playhead, in full. */
export function StepDetail({ session }: { session: Session }) {
  const { run, source, search, shown: at } = session;
  const step = run.step(at);
  const [query, hit] = [search.query.value, search.visited.value];
  const { value: body, error } = useLoaded<Body>(
    `${at} ${step.fault}`,
    async () => (at ? source.body(at) : {}),
    SETTLE_MS,
  );
  const ref = useRef<HTMLElement>(null);
  useEffect(() => {
    const mark = ref.current?.querySelector("mark.visited") ?? ref.current?.querySelector("mark");
    if (mark) mark.scrollIntoView({ block: "center" });
    else ref.current?.scrollTo(0, 0);
  }, [body, query, hit, session.pane.value]);

  const { detail } = run.replay;
  const elapsed = run.elapsed(at);
  const seek = seeker(query, hit?.step === at ? hit.index : -1);
  const marked = (text: string) => marker(seek(text))(text);
  const { title = "" } = step;
  // With tasks alone, the steps of a shared prompt are empty too.
  const withheld = at > 0 && !step.kind && (detail === "tasks" ? run.withholds(at) : run.isPart);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
    <section class="detail" aria-label="Step" tabIndex={0} ref={ref}>
      {at !== session.step && (
        <p class="about">
          From this selection. The playhead is at step {number(session.step)}.
          <button type="button" class="link" onClick={() => session.playback.seek(at)}>
            Move it here
          </button>
        </p>
      )}
      {at === 0 && <p class="empty">The run has not started yet. Press Play, or choose a step.</p>}
      {withheld && <Withheld session={session} at={at} />}
      {at > 0 && !withheld && (
        <div>
          <div class="caption">
            <Icon name={stepIcon(step)} />
            <h2>{step.tool ? marked(step.tool) : stepName(step)}</h2>
            <Fault step={step} />
            <Lines added={step.added} removed={step.removed} />
            <span class="soft place">
              step {number(at)}
              {elapsed !== undefined && ` · ${clock(elapsed)}`}
            </span>
          </div>
          {step.agent && (
            <p class="soft by">
              <Icon name="agent" /> Subagent: {run.agentName(step.agent)}
            </p>
          )}
          {step.rewound && <p class="soft by">The user rewound the conversation to before this step.</p>}
          {run.remarks.get(at)?.map((line) => h(RemarkQuote, { line }))}
          {showsTitle(step, body ?? {}) && (
            <p class="title">{countIn(title, query) || step.kind === "command" ? marked(title) : titled(title)}</p>
          )}
          {(step.kind === "edit" || step.files || session.trail.value.at(-1)?.tab === "Changes") && (
            <Around session={session} at={at} />
          )}
          {step.check?.failing && (
            <ul class="failing" aria-label="Failing tests">
              {step.check.failing.map((name) => h("li", null, name))}
            </ul>
          )}
          {error && <p class="problem">{error}</p>}
          {body && content(step, body, seek, !detail || detail === "full")}
          {detail && detail !== "full" && (
            <p class="soft small">
              This replay was shared without{" "}
              {detail === "tasks" ? "activity outside the task list" : "prose and outputs"}.
            </p>
          )}
          {body && !detail && source.records && (
            <Fold class="records" summary="Source record">
              <Records source={source} at={at} />
            </Fold>
          )}
        </div>
      )}
    </section>
  );
}
