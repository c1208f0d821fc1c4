// One open review. The page and an exported file both show this.
import type { ComponentChildren } from "preact";
import { useEffect, useErrorBoundary, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Review } from "../../generated/review";
import { coverageOf } from "../../replay/review";
import { count, messageOf } from "../../replay/words";
import { type OpenSession, Reviewing } from "../../session/reviewing";
import { Lines } from "../controls";
import { useWindowEvent } from "../hooks";
import { Icon, IconButton } from "../Icon";
import { KeysDialog } from "../keys";
import { MarkIcon } from "../SummaryLine";
import { Viewer } from "../Viewer";
import { Answer } from "./Answer";
import { Contents } from "./Contents";
import { Diff } from "./Diff";
import { HELP, onKey } from "./keys";
import { Mover } from "./Mover";
import { Reasons } from "./Reasons";
import { Toolbar } from "./Toolbar";
import { useReplaying } from "./useReplaying";

/** The least widths of the window, in pixels, with the contents beside the diff, and with a line's reasons too. */
const CONTENTS_BESIDE = 900;
const REASONS_BESIDE = 1180;

interface Props {
  review: Review;
  open: OpenSession;
  home?: ComponentChildren;
  actions?: ComponentChildren;
}

const nameOf = ({ name }: Review) => name || "Review";

function Header(props: Omit<Props, "open"> & { showAnswer(): void; showHelp(): void }) {
  const { review, home, actions } = props;
  const { testing, detail, redacted, files } = review;
  const sum = (side: "added" | "removed") => files.reduce((n, file) => n + (file.uncounted ? 0 : (file[side] ?? 0)), 0);
  return (
    <header>
      {home ?? <Icon name="logo" />}
      <h1 class="text" title={nameOf(review)}>
        {nameOf(review)}
      </h1>
      <p class="facts">
        <span>{count(files.length, "file")}</span> <Lines added={sum("added")} removed={sum("removed")} />
        {"\u00a0· "}
        <span>{coverageOf(review)}</span>
      </p>
      <div class="outcome">
        <button type="button" class={`chip verdict mark-${testing.mark}`} onClick={props.showAnswer}>
          <MarkIcon mark={testing.mark} /> {testing.words}
        </button>
        {detail && (
          <span class="tag" title="How much of the sessions this file holds">
            {detail} detail{redacted && ", redacted"}
          </span>
        )}
      </div>
      <div class="actions">
        <IconButton icon="help" label="Keys" keys="?" onClick={props.showHelp} />
        {actions}
      </div>
    </header>
  );
}

export function ReviewViewer({ review, open, home, actions }: Props) {
  const reviewing = useMemo(() => new Reviewing(review, open), [review]);
  const sheet = useRef<HTMLElement>(null);
  const mover = useMemo(() => new Mover(reviewing, sheet), [reviewing]);
  const { shown, waiting, failure, replay, back } = useReplaying(reviewing, mover);
  const [help, setHelp] = useState(false);
  const [width, setWidth] = useState(innerWidth);
  const [fault] = useErrorBoundary();
  const away = shown !== undefined;
  useLayoutEffect(() => mover.watchHeight(), [mover]);
  useWindowEvent("resize", () => setWidth(innerWidth));
  useWindowEvent("keydown", (event) => away || onKey(event, { mover, replay, showHelp: () => setHelp(true) }));
  useEffect(() => {
    if (away) return;
    document.title = `${nameOf(review)} · taskreplay`;
    return () => {
      document.title = "taskreplay";
    };
  }, [review, away]);

  if (fault) {
    return (
      <main class="failure">
        <p role="alert">This review could not be shown: {messageOf(fault)}</p>
        {actions}
      </main>
    );
  }
  const hasSide = width >= CONTENTS_BESIDE;
  const contents = <Contents mover={mover} beside={hasSide} />;
  return (
    <>
      {shown && (
        <Viewer
          key={shown.session.id}
          session={shown.session}
          title={shown.title}
          home={
            <div class="from-review">
              <button type="button" class="link" title={`Back to ${nameOf(review)}`} onClick={back}>
                <Icon name="back" /> Review
              </button>
              <span class="letter">{shown.label}</span>
            </div>
          }
        />
      )}
      {/* The diff stays behind a session's replay, so that it comes back as it was. */}
      <div class="viewer review" hidden={away}>
        <Header
          review={review}
          home={home}
          actions={actions}
          showAnswer={() => mover.showAnswer()}
          showHelp={() => setHelp(true)}
        />
        {failure && (
          <p class="advice misfit" role="alert">
            <Icon name="warning" /> {failure}
          </p>
        )}
        <main hidden={away} aria-busy={waiting}>
          {hasSide && contents}
          <div class="changes">
            <Toolbar mover={mover} replay={replay} />
            <div class={width >= REASONS_BESIDE ? "panes beside" : "panes"}>
              {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it */}
              <section class="sheet" aria-label="Diff" tabIndex={0} ref={sheet}>
                <Answer review={review} replay={replay} />
                {!hasSide && contents}
                <Diff mover={mover} />
              </section>
              <Reasons mover={mover} replay={replay} />
            </div>
          </div>
        </main>
        {waiting && (
          <p class="opening-session late" role="status">
            Reading the session…
          </p>
        )}
        {help && <KeysDialog lines={HELP} onClose={() => setHelp(false)} />}
      </div>
    </>
  );
}
