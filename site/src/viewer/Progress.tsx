// The progress list at the playhead.
import { useMemo, useState } from "preact/hooks";
import { blockers, type List, listAt, type Row, remaining, remainingPrompt } from "../replay/list";
import { isInternal, type Scope, type State, UNASSIGNED } from "../replay/run";
import type { Job } from "../replay/types";
import { number, references, short, statusWords } from "../replay/words";
import type { Session } from "../session/session";
import { CopyButton } from "./controls";
import { Evidence } from "./Evidence";
import { Icon, taskIcon } from "./Icon";
import { Rows } from "./Rows";

interface RowProps {
  session: Session;
  tabIndex: number;
}

/** Evidence sums a scope's whole work, so it waits until that is over. */
function evidence({ work }: Scope, step: number): string {
  const words = (work.spans?.at(-1)?.[1] ?? 0) <= step ? short(work) : "";
  return words && words + (work.inferred ? " since the last completion" : work.shared ? ", partly shared" : "");
}

function Label({ children, notes }: { children: string; notes: unknown[] }) {
  const line = notes.filter(Boolean).join(" · ");
  return (
    <span class="words" title={[children, line].join("\n").trim()}>
      <span class={line ? "text" : "text two"}>{children}</span>
      {line && <span class="text soft small">{line}</span>}
    </span>
  );
}

function TaskRow({ session, state, tabIndex }: RowProps & { state: State }) {
  const { run, step } = session;
  const scope = run.scopes.get(state.key) as Scope;
  const current = !state.removed && !state.list;
  const active = state.status === "in_progress" && !state.removed;
  const waits = blockers(run, state, step);
  const finding = scope.findings[0];
  const notes = [
    state.removed && state.status !== "completed" && `was ${statusWords(state.status)}`,
    isInternal(state) && "internal",
    waits.length && `blocked by ${references(waits)}`,
    state.owner,
    evidence(scope, step),
  ];
  return (
    <button
      type="button"
      class={`row task${active ? " active" : ""}${state.step === step ? " changed" : ""}`}
      data-task-id={current ? state.key : undefined}
      data-status={current ? state.status : undefined}
      aria-expanded={session.selected.value === scope}
      tabIndex={tabIndex}
      onClick={() => session.toggle(scope)}
    >
      <Icon name={taskIcon(state)} label={statusWords(state.status)} />
      <span class="number">{state.id.length > 8 ? `${state.id.slice(0, 7)}…` : state.id}</span>
      <Label notes={notes}>
        {((active && state.activeForm) || state.subject || "Subject not recorded").slice(0, 200)}
      </Label>
      {state.step === step && <span class="unseen">just changed</span>}
      {finding && (
        <span title={finding.message}>
          <Icon name={finding.level} label={`has a ${finding.level}`} />
        </span>
      )}
    </button>
  );
}

function ScopeRow({ session, scope, tabIndex }: RowProps & { scope: Scope }) {
  const chapter = scope.key !== UNASSIGNED;
  return (
    <button
      type="button"
      class={chapter ? "row task" : "row task soft"}
      aria-expanded={session.selected.value === scope}
      tabIndex={tabIndex}
      onClick={() => session.toggle(scope)}
    >
      <Icon name={chapter ? "prompt" : "thinking"} />
      <span class="number">{chapter && scope.key.slice(1)}</span>
      <Label notes={[evidence(scope, session.step)]}>{scope.title}</Label>
    </button>
  );
}

function JobRow({ session, job, running, tabIndex }: RowProps & { job: Job; running: boolean }) {
  const icon = running ? "job" : job.status === "completed" ? "completed" : "failed";
  return (
    <button
      type="button"
      class="row task"
      tabIndex={tabIndex}
      onClick={() => session.reveal(running ? job.started : (job.ended ?? 0))}
    >
      <Icon name={icon} />
      <span class="number" />
      <Label notes={running ? ["running"] : [job.status, job.summary]}>{job.description ?? job.id}</Label>
    </button>
  );
}

function Meter({ list: { done, active, total } }: { list: List }) {
  const share = (n: number) => ({ width: `${(100 * n) / (total || 1)}%` });
  return (
    <div class="bar">
      <div class="meter" role="img" aria-label={`${Math.round((100 * done) / (total || 1))}% done`}>
        <span class="done" style={share(done)} />
        <span class="active" style={share(active)} />
      </div>
      <span class="counts">
        {total ? `${number(done)} of ${number(total)}` : "No tasks yet"}
        {active > 0 && <span class="soft"> · {number(active)} active</span>}
      </span>
    </div>
  );
}

function TaskList({ session }: { session: Session }) {
  const { run, step } = session;
  const selected = session.selected.value;
  const [opened, setOpened] = useState<ReadonlyMap<string, boolean>>(new Map());
  const list = listAt(run, step, opened, selected);
  const draw = (index: number, tabIndex: number) => {
    const row = list.rows[index] as Row;
    if (!row.kind) return <TaskRow session={session} state={row} tabIndex={tabIndex} />;
    if (row.kind === "scope") return <ScopeRow session={session} scope={row.scope} tabIndex={tabIndex} />;
    if (row.kind === "job") return <JobRow session={session} job={row.job} running={row.running} tabIndex={tabIndex} />;
    return (
      <button
        type="button"
        class="row group"
        aria-expanded={row.open}
        tabIndex={tabIndex}
        onClick={() => setOpened(new Map(opened).set(row.name, !row.open))}
      >
        <Icon name="chevron" />
        <span class="text">{row.title}</span>({number(row.size)})
      </button>
    );
  };
  return (
    <>
      {run.tasks.length > 0 && <Meter list={list} />}
      <Rows
        label={run.tasks.length ? "Tasks" : "Prompts"}
        count={list.rows.length}
        height={42}
        whole={run.tasks.length <= 120 ? 150 : 0}
        follow={list.followed}
        cue={selected}
      >
        {draw}
      </Rows>
    </>
  );
}

export function Progress({ session }: { session: Session }) {
  const { run } = session;
  const selected = session.selected.value;
  const why = run.replay.notices?.find((notice) => notice.kind === "no-tasks");
  const unfinished = useMemo(() => remaining(run).length > 0, [run]);
  return (
    <section class="progress" aria-label="Progress">
      {why && <p class="why">{why.message}</p>}
      <TaskList session={session} />
      {selected && <Evidence key={selected.key} session={session} scope={selected} />}
      {unfinished && !selected && (
        <CopyButton class="resume" label="Copy remaining tasks as a prompt" text={() => remainingPrompt(run)} />
      )}
    </section>
  );
}
