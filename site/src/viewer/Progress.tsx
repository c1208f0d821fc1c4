// The progress list at the playhead, and the prompts.
import { useMemo, useState } from "preact/hooks";
import { WORDING } from "../generated/wording";
import { type List, listAt, type Row, remainingPrompt, remains } from "../replay/list";
import { fill, number } from "../replay/words";
import type { Session } from "../session/session";
import { CopyButton } from "./controls";
import { Evidence } from "./Evidence";
import { Prompts } from "./Prompts";
import { Rows } from "./Rows";
import { TaskRow } from "./TaskRow";

const LONGEST_ID = 8;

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
        {active > 0 && <span class="soft"> · {fill(WORDING.Active, number(active))}</span>}
      </span>
    </div>
  );
}

function TaskList({ session }: { session: Session }) {
  const { run, step } = session;
  const selected = session.selected.value;
  const [opened, setOpened] = useState<ReadonlyMap<string, boolean>>(new Map());
  session.measured.value; // the rows show counts
  const list = listAt(run, step, opened, selected);
  const digits = useMemo(
    () => run.tasks.reduce((most, { states }) => Math.max(most, states[0]?.id.length ?? 0), 0),
    [run],
  );
  const uncertainFrom = run.replay.outcome.uncertainFrom ?? Number.POSITIVE_INFINITY;
  const toggle = (group: string, open: boolean) => setOpened(new Map(opened).set(group, open));
  return (
    <>
      {run.tasks.length > 0 && <Meter list={list} />}
      {step >= uncertainFrom && (
        <p class="uncertain warning">
          The list is uncertain from step {number(uncertainFrom)} on: a change to it could not be followed.
        </p>
      )}
      <Rows
        label={run.tasks.length ? "Tasks" : WORDING.Jobs}
        count={list.rows.length}
        height={44}
        digits={Math.max(2, Math.min(digits, LONGEST_ID))}
        whole={run.tasks.length <= 120 ? 150 : 0}
        follow={list.followed}
        cue={selected}
      >
        {(index, tabIndex) => (
          <TaskRow session={session} row={list.rows[index] as Row} tabIndex={tabIndex} toggle={toggle} />
        )}
      </Rows>
    </>
  );
}

export function Progress({ session }: { session: Session }) {
  const { run } = session;
  const selected = session.selected.value;
  const why = run.replay.notices?.find((notice) => notice.kind === "no-tasks");
  const unfinished = useMemo(() => run.tasks.some(remains), [run]);
  return (
    <section class="progress" aria-label="Progress">
      {run.tasks.length > 0 && <TaskList session={session} />}
      {run.prompts.length > 0 && <Prompts session={session} />}
      {!run.tasks.length && run.jobs.length > 0 && <TaskList session={session} />}
      {why && !selected && <p class="why">{why.message}</p>}
      {selected && <Evidence key={selected.key} session={session} scope={selected} />}
      {unfinished && (
        <CopyButton class="resume" label="Copy remaining tasks as a prompt" text={() => remainingPrompt(run)} />
      )}
    </section>
  );
}
