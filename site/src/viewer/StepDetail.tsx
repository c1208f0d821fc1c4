import { h } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Body, Step } from "../generated/replay";
import { startOf } from "../replay/run";
import { clock, number } from "../replay/words";
import type { Session } from "../session/session";
import type { Source } from "../session/source";
import { Fold, Lines } from "./controls";
import { useLoaded } from "./hooks";
import { Icon, stepIcon } from "./Icon";
import { Markdown } from "./Markdown";
import { Code, Diff, Long, marked } from "./texts";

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

const stepName = (step: Step): string => step.tool ?? NAMES.get(step.kind ?? "") ?? "Step";

const faultWords = ({ fault, exit }: Step): string =>
  fault && exit ? `exit ${exit}` : fault === "unanswered" ? "no result" : (fault ?? "");

export function Fault({ step }: { step: Step }) {
  return step.fault ? <span class={step.fault === "unanswered" ? "tag" : "tag bad"}>{faultWords(step)}</span> : null;
}

function Content({ step, body, query, whole }: { step: Step; body: Body; query: string; whole: boolean }) {
  const { text = "", command, diff, diffs, input, output } = body;
  const found = query !== "" && text.toLowerCase().includes(query.toLowerCase());
  const prose = text && (
    <Long text={text} query={query}>
      {(shown) => (found ? <p class="prose">{marked(shown, query)}</p> : <Markdown text={shown} />)}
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
          <Code text={command} query={query} />
        </div>
      )}
      {diff && <Diff text={diff} query={query} />}
      {diffs?.map((one, i) => [h("h3", null, step.files?.[i]?.path), h(Diff, { text: one, query })])}
      {input && (
        <dl class="fields">
          {input.map(({ name, value }) => [h("dt", null, name), h("dd", null, h(Code, { text: value, query }))])}
        </dl>
      )}
      {output && (
        <>
          <h3>
            {step.kind === "command" ? "Output" : "Result"}
            {exit && ` · exit code ${exit}`}
          </h3>
          <Code text={output} query={query} />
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

/** The step at the playhead, in full. */
export function StepDetail({ session }: { session: Session }) {
  const { run, source, step: at } = session;
  const step = run.step(at);
  const query = session.search.query.value;
  const { value: body, error } = useLoaded<Body>(at, async () => (at ? source.body(at) : {}), SETTLE_MS);
  const ref = useRef<HTMLElement>(null);
  useEffect(() => ref.current?.querySelector("mark")?.scrollIntoView({ block: "nearest" }), [body, query]);

  const scope = session.selected.value;
  const outside = scope && !run.belongs(scope, at);
  const { detail } = run.replay;
  const elapsed = run.elapsed(at);
  const repeated = body?.command || (body?.text && !step.tool) || step.kind === "thinking";
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
    <section class="detail" aria-label="Step" tabIndex={0} ref={ref}>
      {outside && (
        <p class="empty">
          The playhead is outside this selection.{" "}
          <button type="button" class="link" onClick={() => session.playback.seek(startOf(scope))}>
            Go to its start
          </button>
        </p>
      )}
      {at === 0 && !outside && <p class="empty">The run has not started yet. Press Play, or choose a step.</p>}
      {at > 0 && !outside && (
        <div>
          <div class="caption">
            <Icon name={stepIcon(step)} />
            <h2>{stepName(step)}</h2>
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
          {!repeated && <p class="title">{marked(step.title ?? "", query)}</p>}
          {error && <p class="problem">{error}</p>}
          {body && <Content step={step} body={body} query={query} whole={!detail || detail === "full"} />}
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
