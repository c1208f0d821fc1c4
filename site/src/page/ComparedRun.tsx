// One side of a comparison: which run it is, its checks and its Summary.
import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import type { CheckAt, Side } from "../generated/calls";
import type { SummaryLine } from "../generated/replay";
import { count, number } from "../replay/words";
import { Fold, Paged } from "../viewer/controls";
import { Icon } from "../viewer/Icon";
import { SummaryLines } from "../viewer/Summary";
import type { Place } from "./opener";

/** Opens the first run, which is side 0, or the second. */
export type Follow = (side: number, place?: Place) => void;

/** What one run did with a task or a file, as a way there. It is a dash if that is nothing. */
export function Lead(props: { side: number; to: string; onClick(): void; children: ComponentChildren }) {
  const { side, to, onClick, children } = props;
  return children ? (
    <button type="button" class="lead-in" title={`Open ${to} in ${"AB"[side]}`} onClick={onClick}>
      <span>{children}</span>
      <Icon name="chevron" />
    </button>
  ) : (
    <span class="soft">—</span>
  );
}

const SIGNS = new Map([
  ["passed", "●"],
  ["failed", "✕"],
]);
const signOf = ({ result }: CheckAt) => SIGNS.get(result) ?? "○";

/** Of the checks that crowd one of this many places, the last is drawn. */
const PLACES = 50;

/** The lane is for the pointer. The list under it has every check, for the keyboard too. */
function Checks({ run: { checks, steps }, reveal }: { run: Side; reveal(step: number): void }) {
  if (!checks.length) return <p class="soft small checks-of-run">No checks</p>;
  const places = new Map(checks.map((check) => [Math.round((PLACES * check.step) / steps), check]));
  const failed = checks.filter(({ result }) => result === "failed").length;
  return (
    <div class="checks-of-run">
      <div class="check-lane" aria-hidden="true">
        {Array.from(places, ([place, check]) => (
          <button
            key={check.step}
            type="button"
            tabIndex={-1}
            class={`sign ${check.result}`}
            style={{ left: `${(100 * place) / PLACES}%` }}
            title={`Step ${number(check.step)}: ${check.summary}`}
            onClick={() => reveal(check.step)}
          >
            {signOf(check)}
          </button>
        ))}
      </div>
      <Fold summary={`${count(checks.length, "check")}, ${number(failed)} failed`}>
        <Paged items={checks} page={12}>
          {(check) => (
            <button key={check.step} type="button" class="row" onClick={() => reveal(check.step)}>
              <span class={`sign ${check.result}`} role="img" aria-label={check.result}>
                {signOf(check)}
              </span>
              <span class="text">{check.summary}</span>
              <span class="soft small">step {number(check.step)}</span>
            </button>
          )}
        </Paged>
      </Fold>
    </div>
  );
}

interface Props {
  side: number;
  run: Side;
  /** All of the reply that its Summary quotes. */
  reply?: string;
  path: string;
  follow: Follow;
}

export function ComparedRun({ side, run, reply, path, follow }: Props) {
  const source = useMemo(() => ({ body: async () => ({ text: reply }) }), [reply]);
  const reveal = (step: number) => follow(side, (session) => session.reveal(step));
  const followLine = (line: SummaryLine) => follow(side, (session) => session.follow(line));
  return (
    <div>
      <h2>
        <span class="tag">{"AB"[side]}</span>
        <span class="text">{[run.agentName ?? run.producer, run.outcome.model].filter(Boolean).join(" · ")}</span>
        <button type="button" class="link" onClick={() => follow(side)}>
          Open {"AB"[side]}
        </button>
      </h2>
      <p class="text soft small keep-end">
        <bdi>{path}</bdi>
      </p>
      <div>
        {run.lacks?.map((lack) => (
          <p key={lack} class="lack">
            <Icon name="warning" />
            <span>
              <strong>Not the whole run.</strong> {lack}
            </span>
          </p>
        ))}
      </div>
      <Checks run={run} reveal={reveal} />
      <SummaryLines lines={run.summary} source={source} runName={"AB"[side]} follow={followLine} />
    </div>
  );
}
