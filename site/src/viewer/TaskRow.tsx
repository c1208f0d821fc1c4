// The rows of the progress list: icon, number and title, with notes on a second line.
import { type Row, wordsAt } from "../replay/list";
import { isActive, type Scope, type State } from "../replay/run";
import { evidence, number, statusWords } from "../replay/words";
import type { Session } from "../session/session";
import { isSmallScreen } from "./hooks";
import { Icon, type IconName, taskIcon } from "./Icon";
import { RowButton } from "./Rows";
import { titled } from "./texts";

/** More than two lines of a row can show. A subject can have megabytes. */
const LONGEST = 400;

interface Entry {
  icon: IconName;
  /** What the icon tells a screen reader. */
  status?: string;
  id?: string;
  title: string;
  notes: (string | undefined)[];
  state?: State;
  scope?: Scope;
  press(): void;
}

/** Selects a row, or lets go of it. A small screen hides what is selected behind the list, so there it opens again. */
export function pressRow(session: Session, scope: Scope): void {
  if (isSmallScreen() && session.selected.value === scope) session.enter("row");
  else session.toggle(scope);
}

function entryOf(session: Session, row: Exclude<Row, { kind: "group" }>): Entry {
  const { run, step } = session;
  if (row.kind === "job") {
    const { job, running } = row;
    return {
      icon: running ? "job" : job.status === "completed" ? "completed" : "failed",
      title: job.description ?? job.id,
      notes: running ? ["running"] : [job.status, job.summary],
      press: () => session.reveal(running ? job.started : (job.ended ?? 0)),
    };
  }
  const scope = row.kind ? row.scope : (run.scopes.get(row.key) as Scope);
  const press = () => pressRow(session, scope);
  if (!row.kind) {
    const words = wordsAt(run, row, step);
    return { icon: taskIcon(row), status: statusWords(row.status), id: row.id, ...words, state: row, scope, press };
  }
  return { icon: "thinking", title: scope.title, notes: [evidence(scope.work, step)], scope, press };
}

interface Props {
  session: Session;
  row: Row;
  tabIndex: number;
  toggle(group: string, open: boolean): void;
}

export function TaskRow({ session, row, tabIndex, toggle }: Props) {
  if (row.kind === "group") {
    const { name, title, size, open } = row;
    return (
      <RowButton
        class="row group small soft"
        aria-expanded={open}
        tabIndex={tabIndex}
        onPress={() => toggle(name, !open)}
      >
        <Icon name="chevron" />
        <span class="text">{title}</span> ({number(size)})
      </RowButton>
    );
  }
  const { icon, status, id, state, scope, press, ...words } = entryOf(session, row);
  const title = words.title.slice(0, LONGEST);
  const notes = words.notes.filter(Boolean).join(" · ").slice(0, LONGEST);
  const current = state && !state.removed && !state.list ? state : undefined;
  const changed = state?.step === session.step;
  const finding = scope?.findings[0];
  return (
    <RowButton
      class={`row task${state && isActive(state) ? " bold" : ""}${changed ? " changed" : ""}`}
      title={[title, notes, finding?.message].filter(Boolean).join("\n")}
      data-task-id={current?.key}
      data-status={current?.status}
      aria-expanded={scope && session.selected.value === scope}
      tabIndex={tabIndex}
      onPress={press}
    >
      <Icon name={icon} label={status} /> <span class="number">{id}</span>{" "}
      <span class="words">
        <span class={notes ? "text" : "two-lines"}>{titled(title)}</span>{" "}
        {notes && <span class="text notes">{notes}</span>}
      </span>
      {changed && <span class="unseen">, just changed</span>}
      {finding && <Icon name={finding.level} label={`has a ${finding.level}`} />}
    </RowButton>
  );
}
