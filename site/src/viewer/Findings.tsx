import { Fragment } from "preact";
import { useMemo } from "preact/hooks";
import type { Finding } from "../generated/replay";
import { repeats } from "../replay/findings";
import { number, sentence } from "../replay/words";
import type { Session } from "../session/session";
import { Fold, Paged } from "./controls";
import { Icon } from "./Icon";
import { Sheet } from "./Sheet";

function FindingLink({ session, finding }: { session: Session; finding: Finding }) {
  // The step of such a finding is only where the task was last changed. What it says shows in the list at the end.
  const atEnd = finding.kind === "left-open";
  const follow = () => (atEnd ? session.showOverview("tasks", finding.task) : session.reveal(finding.step));
  return (
    <button type="button" class="finding" title={finding.kind} onClick={follow}>
      <Icon name={finding.level} label={finding.level} />
      <span>{sentence(finding)}</span>
      <span class="link">{atEnd ? "In the list" : `Step ${number(finding.step)}`}</span>
    </button>
  );
}

export function FindingList({ session, findings }: { session: Session; findings: Finding[] }) {
  return (
    <Paged items={findings} page={20}>
      {(finding, i) => (
        <Fragment key={i}>
          {" "}
          <FindingLink session={session} finding={finding} />
          {finding.cause && finding.cause !== finding.step && (
            <button type="button" class="link cause" onClick={() => session.reveal(finding.cause ?? 0)}>
              Show the failed command
            </button>
          )}
        </Fragment>
      )}
    </Paged>
  );
}

export function Findings({ session }: { session: Session }) {
  const groups = useMemo(() => repeats(session.run.findings), [session]);
  if (!groups.length)
    return (
      <p class="empty">
        No findings.{session.run.lacksSubagents && " What the missing subagents did could not be checked."}
      </p>
    );
  return (
    <Sheet run={session.run} name="Findings" class="findings">
      <p class="about">Findings describe the whole run, wherever the playhead is.</p>
      {groups.map(({ title, findings }, i) => {
        const list = <FindingList key={i} session={session} findings={findings} />;
        const { level } = findings[0];
        const summary = (
          <>
            <Icon name={level} label={level} /> {title}.
          </>
        );
        return title ? (
          <Fold key={title} summary={summary}>
            {list}
          </Fold>
        ) : (
          list
        );
      })}
    </Sheet>
  );
}
