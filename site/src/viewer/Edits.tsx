// The single edits of each file, in turn.
import { useMemo } from "preact/hooks";
import { activeAt, type ChangedFile, changedFiles, diffOf, type Edit } from "../replay/changes";
import { isPrompt, type Scope } from "../replay/run";
import { count, number } from "../replay/words";
import type { Session } from "../session/session";
import { Fold, Lines, Paged } from "./controls";
import { useLoaded } from "./hooks";
import { Diff } from "./texts";

const OPEN_FILES = 6;
const NAMED_SCOPES = 5;

function ScopeLinks({ session, scopes }: { session: Session; scopes: Scope[] }) {
  return (
    <>
      {scopes.slice(0, NAMED_SCOPES).map((scope) => (
        <button key={scope.key} type="button" class="chip" title={scope.title} onClick={() => session.toggle(scope)}>
          <span class="text">{scope.title}</span>
        </button>
      ))}
      {scopes.length > NAMED_SCOPES && `and ${number(scopes.length - NAMED_SCOPES)} more`}
    </>
  );
}

function OneEdit({ session, edit }: { session: Session; edit: Edit }) {
  const at = edit.step;
  const { run, source } = session;
  const scope = session.selected.value;
  const step = run.step(at);
  const { value: body, error } = useLoaded(at, () => source.body(at), 30);
  const diff = body && diffOf(body, edit.index);
  const active = useMemo(() => activeAt(run, at), [run, at]);
  const others = active.filter((other) => other !== scope);
  const shared = scope ? others.length > 0 && !scope.agent && !isPrompt(scope) : others.length > 1;
  return (
    <div class="edit">
      <div class="about">
        <button type="button" class="link" onClick={() => session.reveal(at)}>
          Step {number(at)}
        </button>
        <Lines added={edit.added} removed={edit.removed} />
        {step.agent && <span>by the subagent {run.agentName(step.agent)}</span>}
        {shared && <span class="tag">{scope ? "shared with" : "shared by"}</span>}
        {shared && <ScopeLinks session={session} scopes={others} />}
        {!scope && !active.length && run.tasks.length > 0 && <span>under no task</span>}
      </div>
      {error && <p class="problem">{error}</p>}
      {body && (diff ? <Diff text={diff} /> : <p class="about">No diff was recorded.</p>)}
    </div>
  );
}

function FileEdits({ session, file, until }: { session: Session; file: ChangedFile; until: number }) {
  return (
    <Paged items={file.edits.slice(0, file.at(until).edits)} page={session.selected.value ? 8 : 3}>
      {(edit) => <OneEdit key={edit.step} session={session} edit={edit} />}
    </Paged>
  );
}

function File({ session, file, until, open }: { session: Session; file: ChangedFile; until: number; open: boolean }) {
  const { edits, added, removed } = file.at(until);
  const touched = session.selected.value ? [] : file.touchedBy(until);
  const summary = (
    <>
      <span class="path">{file.path}</span>
      <span class="soft">{count(edits, "edit")}</span>
      <Lines added={added} removed={removed} />
    </>
  );
  return (
    <div class="file">
      <Fold summary={summary} open={open}>
        <FileEdits session={session} file={file} until={until} />
      </Fold>
      {touched.length > 0 && (
        <div class="about touched">
          {session.run.tasks.length ? "Changed during" : "Changed after"}{" "}
          <ScopeLinks session={session} scopes={touched} />
        </div>
      )}
    </div>
  );
}

export function Edits({ session, scope, until }: { session: Session; scope?: Scope; until: number }) {
  const { run } = session;
  const all = useMemo(() => changedFiles(run, scope), [run, scope]);
  const files = all.filter((file) => file.at(until).edits > 0);
  return (
    <Paged key={scope?.key} items={files} page={25}>
      {(file, i) => <File key={file.path} session={session} file={file} until={until} open={i < OPEN_FILES} />}
    </Paged>
  );
}
