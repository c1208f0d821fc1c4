// What opening a row shows: the task's own fields, the work while it was active, and its history.
import { h } from "preact";
import { useMemo } from "preact/hooks";
import type { Work } from "../generated/replay";
import {
  isPrompt,
  isWithheld,
  metadataOf,
  type Prompt,
  type Run,
  type Scope,
  type State,
  stateAt,
} from "../replay/run";
import { count, duration, number, references, statusWords } from "../replay/words";
import type { Session } from "../session/session";
import { Lines, Paged } from "./controls";
import { FindingList } from "./Findings";
import { IconButton } from "./Icon";
import { basis } from "./Inspector";
import { MarkIcon } from "./SummaryLine";
import { Long, plain, titled } from "./texts";

function Fields({ scope, state }: { scope: Scope; state: State }) {
  const fields = [
    ["Owner", state.owner],
    ["Blocked by", references(state.blockedBy ?? [])],
    ["Blocks", references(state.blocks ?? [])],
    ...metadataOf(scope, state).map(([name, v]) => [name, (typeof v === "string" && v) || JSON.stringify(v)]),
  ].filter(([, value]) => value);
  return (
    <>
      {state.description && <Long text={state.description}>{(shown) => <p class="prose">{plain(shown)}</p>}</Long>}
      {fields.length > 0 && (
        <dl class="fields">{fields.map(([name, value]) => [h("dt", null, name), h("dd", null, value)])}</dl>
      )}
    </>
  );
}

function Figures({ session, work }: { session: Session; work: Work }) {
  session.measured.value; // which fills in the counts
  const { files, commands, failures, subagents, durationMs, tokens, shared } = work;
  const figures = [
    commands && count(commands, "command"),
    failures && count(failures, "failure"),
    subagents && count(subagents, "subagent"),
    durationMs && duration(durationMs),
    tokens && count(tokens, "input token"),
  ].filter(Boolean);
  return (
    <>
      <p>
        {files && (
          <button type="button" class="link" onClick={() => session.enter("tab", "Changes")}>
            {count(files, "file")}
          </button>
        )}{" "}
        <Lines added={work.added} removed={work.removed} />
        {files && figures.length > 0 && " · "}
        {figures.map((figure) => `${figure}`.replaceAll(" ", "\u00a0")).join(" · ")}
      </p>
      {work.tests && (
        <p class="says">
          <MarkIcon mark={work.tests.mark} />
          <span>
            At completion: {work.tests.summary}{" "}
            {work.tests.step && (
              <button type="button" class="link" onClick={() => session.reveal(work.tests?.step ?? 0)}>
                Step {number(work.tests.step)}
              </button>
            )}
          </span>
        </p>
      )}
      {!files && !commands && !work.together && !work.uncounted && (
        <p class="soft small">No changes or commands were seen.</p>
      )}
      {shared && (
        <p class="soft small">
          {count(shared, "edit or command is", "edits or commands are")} shared with other tasks.
        </p>
      )}
    </>
  );
}

function historyOf(run: Run, { key, states }: Scope): { step: number; words: string }[] {
  const entries = states.map(({ step, status, removed }, i) => {
    const { task, title } = run.step(step);
    // The title of a step that lists every task, or clears the list, may not mention this one.
    const told = task === key || (task && !removed && status === states[i - 1]?.status);
    return { step, words: (told && title) || `Listed as ${removed ?? statusWords(status)}` };
  });
  run.steps.forEach(({ task, fault, title = "" }, i) => {
    if (task === key && fault) entries.push({ step: i + 1, words: title });
  });
  return entries.sort((a, b) => a.step - b.step);
}

function History({ session, scope }: { session: Session; scope: Scope }) {
  const entries = useMemo(() => historyOf(session.run, scope), [session, scope]);
  const now = session.step;
  return (
    <Paged items={entries} page={12}>
      {({ step, words }, i) => (
        <button key={i} type="button" class={step > now ? "row soft" : "row"} onClick={() => session.reveal(step)}>
          <span class="number">{step}</span>
          <span class="text">{titled(words)}</span>
        </button>
      )}
    </Paged>
  );
}

/** How a prompt's chapter ended, and the way to its words. */
function Ending({ session, prompt: { step, reply, story } }: { session: Session; prompt: Prompt }) {
  const link = (label: string, to: number) => (
    <button type="button" class="link" onClick={() => session.reveal(to)}>
      {label}
    </button>
  );
  return (
    <>
      {story?.verdict && (
        <p class="says">
          <MarkIcon mark={story.mark} />
          <span>At its end: {story.verdict}</span>
        </p>
      )}
      {story?.rewound && <p class="soft small">You rewound the conversation to before this prompt.</p>}
      <p class="links">
        {session.run.step(step).kind === "prompt" && link("The whole prompt", step)}
        {reply && link("The closing reply", reply)}
      </p>
    </>
  );
}

export function Evidence({ session, scope }: { session: Session; scope: Scope }) {
  const state = stateAt(scope, session.step) ?? scope.states[0];
  return (
    <section class="evidence" aria-label={isPrompt(scope) ? "Selected prompt" : "Selected task"} tabIndex={-1}>
      <div class="caption">
        <h2>{titled(state ? `#${state.id} ${state.subject ?? ""}` : scope.title)}</h2>
        <IconButton icon="close" label="Clear the selection" keys="Esc" onClick={() => session.toggle(undefined)} />
      </div>
      {state && <Fields scope={scope} state={state} />}
      <FindingList session={session} findings={scope.findings} />
      <h3>{basis(scope)}</h3>
      {isWithheld(scope) ? (
        <p class="soft small">It wrote no line of the change, so it is left out of this file.</p>
      ) : (
        <Figures session={session} work={scope.work} />
      )}
      {isPrompt(scope) && <Ending session={session} prompt={scope} />}
      <button type="button" class="link if-small" onClick={() => session.enter("tab", "Activity")}>
        Show its steps
      </button>
      {state && <h3>History</h3>}
      {state && <History session={session} scope={scope} />}
    </section>
  );
}
