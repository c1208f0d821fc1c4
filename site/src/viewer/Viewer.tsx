// One open replay. The page and an exported file both show this.
import type { ComponentChildren } from "preact";
import { useEffect, useErrorBoundary, useRef, useState } from "preact/hooks";
import { count, facts, messageOf } from "../replay/words";
import { withMoment } from "../session/address";
import type { Session } from "../session/session";
import { CopyButton } from "./controls";
import { useWindowEvent } from "./hooks";
import { Icon, IconButton } from "./Icon";
import { Inspector } from "./Inspector";
import { Help, onKey } from "./keys";
import { Advice, Skipped } from "./Notices";
import { Progress } from "./Progress";
import { MarkIcon } from "./Summary";
import { Timeline } from "./Timeline";
import { useAddress } from "./useAddress";

/** Gives the focus to what has come into view, when the control that led there is gone. */
function useFocusKept({ tab, pane }: Session): void {
  const first = useRef(true);
  useEffect(() => {
    const visible = (element: Element | null) => element !== document.body && element?.getClientRects().length;
    if (!first.current && !visible(document.activeElement)) {
      const places = [".detail", "[role=tabpanel]", ".evidence", ".progress .row"];
      places
        .map((place) => document.querySelector<HTMLElement>(place))
        .find(visible)
        ?.focus({ preventScroll: true });
    }
    first.current = false;
  }, [tab.value, pane.value]);
}

function Outcome({ session, children }: { session: Session; children: ComponentChildren }) {
  const { run } = session;
  const { outcome, detail, redacted } = run.replay;
  const [score, summary, ...figures] = facts(outcome);
  const warnings = run.findings.filter((finding) => finding.level === "warning").length;
  const early = !["finished", "unrecorded", "running"].includes(outcome.ending);
  return (
    <div class="outcome">
      <p>
        <strong>{score}</strong> · <span class={early ? "warning" : ""}>{summary}</span>
        {figures.map((figure) => ` · ${figure}`)}
        <span class="soft model">{outcome.model && ` · ${outcome.model}`}</span>
      </p>
      {outcome.tests?.mark && (
        <button
          type="button"
          class={`chip verdict mark-${outcome.tests.mark}`}
          onClick={() => session.switchTo("Summary")}
        >
          <MarkIcon mark={outcome.tests.mark} /> {outcome.tests.summary}
        </button>
      )}
      {run.findings.length > 0 && (
        <button
          type="button"
          class={warnings ? "chip warning" : "chip"}
          title={run.findings[0]?.message}
          onClick={() => session.switchTo("Findings")}
        >
          <Icon name={warnings ? "warning" : "note"} />
          {warnings ? count(warnings, "warning") : count(run.findings.length, "note")}
        </button>
      )}
      {detail && (
        <span class="tag" title="How much of the run this file holds">
          {detail} detail{redacted && ", redacted"}
        </span>
      )}
      {children}
      <Skipped notices={run.replay.notices ?? []} />
    </div>
  );
}

interface Props {
  session: Session;
  /** Takes the place of the file's name. */
  title?: string;
  home?: ComponentChildren;
  actions?: ComponentChildren;
  /** Says whether the run is followed. */
  freshness?: ComponentChildren;
  addSubagents?: ComponentChildren;
}

export function Viewer({ session, title, home, actions, freshness, addSubagents }: Props) {
  const { name = "Replay", notices = [] } = session.run.replay;
  const [help, setHelp] = useState(false);
  const [fault] = useErrorBoundary();
  useAddress(session);
  useFocusKept(session);
  useWindowEvent("keydown", (event) => onKey(event, session, () => setHelp(true)));
  useEffect(() => {
    document.title = `${name} · taskreplay`;
    return () => {
      document.title = "taskreplay";
    };
  }, [name]);

  if (fault) {
    return (
      <main class="failure">
        <p role="alert">This replay could not be shown: {messageOf(fault)}</p>
        {actions}
      </main>
    );
  }
  return (
    <div class="viewer">
      <header>
        {home ?? <Icon name="logo" />}
        <h1 class="text" title={name}>
          {title ?? name}
        </h1>
        <Outcome session={session}>{freshness}</Outcome>
        <div class="actions">
          <IconButton icon="help" label="Keys" keys="?" onClick={() => setHelp(true)} />
          <CopyButton label="Copy link" icon="link" text={() => withMoment(location.href, session.moment)} />
          {actions}
        </div>
      </header>
      <Advice notices={notices} addSubagents={addSubagents} />
      <main data-pane={session.pane.value}>
        <Progress session={session} />
        <Inspector session={session} />
      </main>
      <Timeline session={session} />
      {help && <Help onClose={() => setHelp(false)} />}
    </div>
  );
}
