// The tabs beside the list, with the search box.
import { useRef } from "preact/hooks";
import { isPrompt, type Scope, UNASSIGNED } from "../replay/run";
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
import { goBack } from "./useAddress";

const TABS: Tab[] = ["Summary", "Activity", "Changes", "Findings"];
/** The views that are made anew each time they are shown. */
const VIEWS = { Summary, Activity, Findings };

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
export function basis(scope: Scope): string {
  const { key, work } = scope;
  if (key === UNASSIGNED) return "While no task was active";
  if (isPrompt(scope)) return `After prompt ${number(scope.number)}`;
  if (work.together) return "Not seen in progress, and completed together with others";
  if (work.inferred) return "Not seen in progress: work since the previous completion";
  return work.spans ? "While active" : "Never seen active";
}

function Back({ session }: { session: Session }) {
  const small = useSmallScreen();
  const from = session.trail.value.at(-1);
  if (!from || (!small && from.tab === session.tab.value)) return null;
  return (
    <button type="button" class="link back" onClick={() => goBack(session)}>
      <Icon name="back" /> {small ? "Back" : `Back to ${from.tab}`}
    </button>
  );
}

export function Inspector({ session }: { session: Session }) {
  const tab = session.tab.value;
  const scope = session.selected.value;
  const View = tab !== "Changes" && VIEWS[tab];
  // Once seen, the diff stays behind the other tabs, with its scroll and what was unfolded.
  const hasChanges = useRef(false);
  hasChanges.current ||= !View;
  return (
    <section class="inspector" aria-label="What happened">
      <div class="bar">
        <Tabs session={session} />
        <Back session={session} />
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
      {View && (
        <div key="view" role="tabpanel" tabIndex={-1} aria-labelledby={`tab-${tab}`}>
          <View session={session} />
        </div>
      )}
      {hasChanges.current && (
        <div key="changes" role="tabpanel" tabIndex={-1} aria-labelledby="tab-Changes" hidden={tab !== "Changes"}>
          <Changes session={session} />
        </div>
      )}
    </section>
  );
}
