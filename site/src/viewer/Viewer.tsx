// One open replay. The page and an exported file both show this.
import type { ComponentChildren } from "preact";
import { useEffect, useErrorBoundary, useRef, useState } from "preact/hooks";
import { count, estimateNote, facts, messageOf } from "../replay/words";
import { withMoment } from "../session/address";
import type { Session } from "../session/session";
import { CopyButton } from "./controls";
import { useWindowEvent } from "./hooks";
import { Icon, IconButton } from "./Icon";
import { Inspector } from "./Inspector";
import { Help, onKey } from "./keys";
import { Advice, Misfit, Skipped } from "./Notices";
import { Progress } from "./Progress";
import { MarkIcon } from "./SummaryLine";
import { Timeline } from "./Timeline";
import { titled } from "./texts";
import { useAddress } from "./useAddress";

/** Gives the focus to what has come into view, when the control that led there is gone. */
function useFocusKept({ tab, pane }: Session): void {
  const first = useRef(true);
  useEffect(() => {
    const visible = (element: Element | null) => element !== document.body && element?.getClientRects().length;
    if (!first.current && !visible(document.activeElement)) {
      const places = [
        ".detail",
        ".line-origin",
        "[role=tabpanel]:not([hidden]) .sheet",
        "[role=tabpanel]:not([hidden])",
        ".evidence",
        ".progress .row[tabindex='0']",
      ];
      places
        .map((place) => document.querySelector<HTMLElement>(place))
        .find(visible)
        ?.focus({ preventScroll: true });
    }
    first.current = false;
  }, [tab.value, pane.value]);
}

function Facts({ session }: { session: Session }) {
  const { outcome, agentName } = session.run.replay;
  const early = !["finished", "unrecorded", "running"].includes(outcome.ending);
  return (
    <p class="facts">
      {facts(outcome).map((fact, i) => [
        i > 0 && "\u00a0· ",
        <span key={i} class={early && fact === outcome.summary ? "warning" : ""} title={estimateNote(fact)}>
          {fact}
        </span>,
      ])}
      <span class="model">{[agentName, outcome.model].map((name) => name && ` · ${name}`)}</span>
    </p>
  );
}

function Outcome({ session, children }: { session: Session; children: ComponentChildren }) {
  const { run } = session;
  const { outcome, detail, redacted } = run.replay;
  const warnings = run.findings.filter((finding) => finding.level === "warning").length;
  const failing = (outcome.checks ?? []).filter(({ result }) => result === "failed");
  const verdicts = outcome.tests?.mark ? [...failing, outcome.tests] : failing;
  return (
    <div class="outcome">
      {verdicts.map(({ kind, mark, summary }) => (
        <button
          key={kind}
          type="button"
          class={`chip verdict mark-${mark}`}
          onClick={() => session.switchTo("Summary")}
        >
          <MarkIcon mark={mark} /> {summary}
        </button>
      ))}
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
  /** Its title in the table of runs, if it was opened from there. */
  title?: string;
  home?: ComponentChildren;
  actions?: ComponentChildren;
  /** Says whether the run is followed. */
  freshness?: ComponentChildren;
  addSubagents?: ComponentChildren;
}

export function Viewer({ session, title, home, actions, freshness, addSubagents }: Props) {
  const { name = "Replay", notices = [], outcome } = session.run.replay;
  const heading = outcome.title || title || name;
  const names = heading === name ? [name] : [heading, name];
  const [help, setHelp] = useState(false);
  const [fault] = useErrorBoundary();
  useAddress(session);
  useFocusKept(session);
  useWindowEvent("keydown", (event) => onKey(event, session, () => setHelp(true)));
  useEffect(() => {
    document.title = [...names, "taskreplay"].join(" · ");
    return () => {
      document.title = "taskreplay";
    };
  }, [heading, name]);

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
        <h1 class="text" title={names.join("\n")}>
          {titled(heading)}
        </h1>
        <Facts session={session} />
        <Outcome session={session}>{freshness}</Outcome>
        <div class="actions">
          <IconButton icon="help" label="Keys" keys="?" onClick={() => setHelp(true)} />
          <CopyButton label="Copy link" icon="link" text={() => withMoment(location.href, session.moment)} />
          {actions}
        </div>
      </header>
      <Misfit session={session} />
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
