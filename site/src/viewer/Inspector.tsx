// The tabs beside the list, with the search box.
import { lastAt, type Scope, UNASSIGNED } from "../replay/run";
import { number } from "../replay/words";
import type { Session, Tab } from "../session/session";
import { Activity } from "./Activity";
import { Changes } from "./Changes";
import { Findings } from "./Findings";
import { Icon, IconButton } from "./Icon";

const VIEWS = { Activity, Changes, Findings };
const TABS = Object.keys(VIEWS) as Tab[];

function Tabs({ session: { tab, run } }: { session: Session }) {
  const onKeyDown = (event: KeyboardEvent) => {
    const by = { ArrowRight: 1, ArrowLeft: TABS.length - 1 }[event.key];
    if (!by) return;
    event.preventDefault();
    tab.value = TABS[(TABS.indexOf(tab.value) + by) % TABS.length] as Tab;
    document.getElementById(`tab-${tab.value}`)?.focus();
  };
  return (
    <div role="tablist" aria-label="Views" onKeyDown={onKeyDown}>
      {TABS.map((name) => (
        <button
          key={name}
          type="button"
          role="tab"
          id={`tab-${name}`}
          aria-selected={tab.value === name}
          tabIndex={tab.value === name ? 0 : -1}
          onClick={() => (tab.value = name)}
        >
          {name}
          {name === "Findings" && run.findings.length > 0 && <span class="tag">{number(run.findings.length)}</span>}
        </button>
      ))}
    </div>
  );
}

function Matches({ session }: { session: Session }) {
  const { matches, scanning, error } = session.search;
  const total = matches.value.length;
  const index = lastAt(matches.value, session.step, (step) => step);
  const place =
    matches.value[index] === session.step ? `${number(index + 1)} of ${number(total)}` : `${number(total)} found`;
  return (
    <>
      <span class="soft small" role="status">
        {error.value || (scanning.value ? `${number(total)}…` : total ? place : "No matches")}
      </span>
      <IconButton icon="up" label="Previous match" keys="Shift+Enter" onClick={() => session.nextMatch(-1)} />
      <IconButton icon="down" label="Next match" keys="Enter" onClick={() => session.nextMatch(1)} />
    </>
  );
}

function SearchBox({ session }: { session: Session }) {
  const { search } = session;
  return (
    <div class="search">
      <label>
        <Icon name="search" />
        <input
          id="search"
          type="search"
          aria-label="Search"
          placeholder="Search"
          autocomplete="off"
          value={search.query.value}
          onInput={(event) => search.find(event.currentTarget.value)}
          onKeyDown={(event) => {
            if (event.key === "Enter") session.nextMatch(event.shiftKey ? -1 : 1);
            if (event.key === "Escape" && !search.query.value) event.currentTarget.blur();
          }}
        />
      </label>
      {search.query.value && <Matches session={session} />}
    </div>
  );
}

/** Says how a scope's steps were chosen, since it is by time alone. */
export function basis({ key, states, work }: Scope): string {
  if (key === UNASSIGNED) return "While no task was active";
  if (!states.length) return "After this prompt";
  if (work.inferred) return "Never started: work since the previous completion";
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
        <SearchBox session={session} />
      </div>
      {scope && tab !== "Findings" && (
        <div class="narrowed">
          <strong class="text">{scope.title}</strong>
          <span class="text">{basis(scope)}</span>
          <button type="button" class="link" onClick={() => session.toggle(undefined)}>
            Show the whole run
          </button>
        </div>
      )}
      <div role="tabpanel" aria-labelledby={`tab-${tab}`}>
        <View session={session} />
      </div>
    </section>
  );
}
