// The tabs beside the list, with the search box.
import { type Scope, UNASSIGNED } from "../replay/run";
import { number } from "../replay/words";
import type { Session, Tab } from "../session/session";
import { Activity } from "./Activity";
import { Changes } from "./Changes";
import { Findings } from "./Findings";
import { useSmallScreen } from "./hooks";
import { Icon } from "./Icon";
import { wasClicked } from "./keys";
import { SearchBox } from "./SearchBox";
import { Summary } from "./Summary";
import { titled } from "./texts";

const VIEWS = { Summary, Activity, Changes, Findings };
const TABS = Object.keys(VIEWS) as Tab[];

function Tabs({ session }: { session: Session }) {
  const { run } = session;
  // A small screen has the list as a tab of its own.
  const small = useSmallScreen();
  const tabs = small ? [TABS[0], undefined, ...TABS.slice(1)] : TABS;
  const current = small && ["list", "row"].includes(session.pane.value) ? undefined : session.tab.value;
  const onKeyDown = (event: KeyboardEvent) => {
    const by = { ArrowRight: 1, ArrowLeft: tabs.length - 1 }[event.key];
    if (!by || wasClicked(event.target)) return;
    event.preventDefault();
    const next = tabs[(tabs.indexOf(current as Tab) + by) % tabs.length];
    session.switchTo(next);
    document.getElementById(`tab-${next ?? "list"}`)?.focus();
  };
  return (
    <div role="tablist" aria-label="Views" onKeyDown={onKeyDown}>
      {tabs.map((name) => (
        <button
          key={name ?? "list"}
          type="button"
          role="tab"
          id={`tab-${name ?? "list"}`}
          aria-selected={current === name}
          tabIndex={current === name ? 0 : -1}
          onClick={() => session.switchTo(name)}
        >
          {name ?? (run.tasks.length ? "Tasks" : "Prompts")}
          {name === "Findings" && run.findings.length > 0 && <span class="tag">{number(run.findings.length)}</span>}
        </button>
      ))}
    </div>
  );
}

/** Says how a scope's steps were chosen, since it is by time alone. */
export function basis({ key, states, work }: Scope): string {
  if (key === UNASSIGNED) return "While no task was active";
  if (!states.length) return "After this prompt";
  if (work.together) return "Not seen in progress, and completed together with others";
  if (work.inferred) return "Not seen in progress: work since the previous completion";
  return work.spans ? "While active" : "Never seen active";
}

export function Inspector({ session }: { session: Session }) {
  const tab = session.tab.value;
  const scope = session.selected.value;
  const View = VIEWS[tab];
  return (
    <section class="inspector" aria-label="What happened">
      <div class="bar">
        <Tabs session={session} />
        {session.trail.value.length > 0 && (
          <button type="button" class="link back if-small" onClick={() => session.back()}>
            <Icon name="back" /> Back
          </button>
        )}
        <SearchBox session={session} />
      </div>
      {scope && (tab === "Activity" || tab === "Changes") && (
        <div class="narrowed">
          <strong class="text">{titled(scope.title)}</strong>
          <span class="text">{basis(scope)}</span>
          <button type="button" class="link" onClick={() => session.toggle(undefined)}>
            Show the whole run
          </button>
        </div>
      )}
      <div role="tabpanel" tabIndex={-1} aria-labelledby={`tab-${tab}`}>
        <View session={session} />
      </div>
    </section>
  );
}
