// The files of a change. Beside each added line stand its session and prompt, and a mark if it is untested.
import { h, type RefObject } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { ChangedFile } from "../../generated/review";
import { isChosen, type TracedFile, type TracedLine } from "../../replay/review";
import { count } from "../../replay/words";
import { Fold, Lines } from "../controls";
import { CLASSES, code, coloured } from "../DiffLines";
import { Icon } from "../Icon";
import { LINE_HEIGHT, pieces } from "../NetDiff";
import type { Mover } from "./Mover";

/** Has a label at the first line of a passage, and is a bar beside the rest. */
function gutter(mover: Mover, line: TracedLine, above?: TracedLine, asked?: TracedLine) {
  const { passage, untested } = line;
  if (!passage) return <i class="origin" />;
  const { review, choice } = mover.reviewing;
  const first = passage !== above?.passage;
  const prompt = review.sessions[passage.session]?.prompts?.find(({ number }) => number === passage.origin?.prompt);
  const origin = passage.origin ? [passage.label, prompt?.title].filter(Boolean).join(": ") : "No session found";
  const words = untested ? `${origin}. Not known to be tested` : origin;
  const classes = Object.entries({
    first,
    untested,
    untraced: !passage.origin,
    asked: passage.origin && passage === asked?.passage,
    other: !isChosen(line, choice.peek()),
  });
  return (
    <button
      type="button"
      class={["origin", ...classes.flatMap(([name, holds]) => (holds ? [name] : []))].join(" ")}
      title={words}
      aria-label={words}
      aria-hidden={!first && line !== asked}
      aria-current={line === asked}
      // There are too many to be stops of the Tab key. The keys o and u reach them.
      tabIndex={-1}
      data-label={first ? passage.label : ""}
      data-order={line.order}
      onClick={() => mover.ask(line)}
    />
  );
}

/** A diff of up to this many lines is drawn whole, so that the browser's own search finds it all. */
const WHOLE = 1200;

/** Says whether an element is within a screen of what its sheet shows, and else how high it was when it last was. */
function useNearness(ref: RefObject<HTMLElement | null>, always: boolean): { near: boolean; height?: number } {
  const [nearness, setNearness] = useState<{ near: boolean; height?: number }>({ near: always });
  useLayoutEffect(() => {
    if (always || !ref.current) return;
    const observer = new IntersectionObserver(
      (entries) => {
        const { isIntersecting: near, boundingClientRect: box } = entries.at(-1) as IntersectionObserverEntry;
        // Behind a replay it has no height, and stays as it is.
        if (box.height) setNearness((last) => (last.near === near ? last : { near, height: box.height }));
      },
      { root: ref.current.closest(".sheet"), rootMargin: "100% 0px" },
    );
    observer.observe(ref.current);
    return () => observer.disconnect();
  }, [always]);
  return nearness;
}

/** Some lines in a row. In a long diff they are drawn only while they are near the screen, or one is asked about. */
function Piece({ mover, path, lines }: { mover: Mover; path: string; lines: TracedLine[] }) {
  const ref = useRef<HTMLDivElement>(null);
  const line = mover.reviewing.asked.value;
  const asked = line && lines.some(({ passage }) => passage === line.passage) ? line : undefined;
  const { near, height = lines.length * LINE_HEIGHT } = useNearness(ref, mover.reviewing.length <= WHOLE);
  const drawn = near || (asked !== undefined && lines.includes(asked));
  const tokens = useMemo(() => (drawn ? coloured(path, lines) : undefined), [lines, drawn]);
  useLayoutEffect(() => void (asked && requestAnimationFrame(() => mover.drawn())), [drawn]);
  return useMemo(
    () =>
      tokens ? (
        <div ref={ref} class="hunk">
          {lines.map((line, i) => (
            <div key={line.order} class={CLASSES[line.sign]}>
              {gutter(mover, line, lines[i - 1], asked)}
              {[line.old, line.fresh].map((n) => h("i", { "data-label": n || "" }))}
              <code data-sign={line.sign}>{code(line, tokens.get(line) ?? [])}</code>
            </div>
          ))}
        </div>
      ) : (
        <div ref={ref} class="hunk" data-order={lines[0]?.order} style={{ height: `${height}px` }} />
      ),
    [tokens, lines, asked, height],
  );
}

/** Says what the diff of a file does not show. */
function notesOn({ oldPath, uncounted, untracked, hunks, change }: ChangedFile): string {
  const notes = [
    oldPath && `Was ${oldPath}.`,
    untracked && "It has not been added to git.",
    uncounted && `It is ${uncounted}, so its lines are not counted.`,
    !uncounted && !hunks && !untracked && (change === "modified" ? "No line changed." : "There are no lines to show."),
  ];
  return notes.filter(Boolean).join(" ");
}

function File({ mover, traced: { file, blocks } }: { mover: Mover; traced: TracedFile }) {
  const { path, change, uncounted, test, oldPath } = file;
  const notes = notesOn(file);
  const untested = file.untested?.reduce((sum, range) => sum + range.count, 0);
  const between = mover.reviewing.choice.peek() ? "other line" : "unchanged line";
  const summary = (
    <>
      <span class="path">{path.split(/(?<=\/)/).flatMap((part) => [part, h("wbr", null)])}</span>
      {change !== "modified" && <span class={change === "added" ? "tag good" : "tag bad"}>{change}</span>}
      {oldPath && change === "modified" && <span class="tag">renamed</span>}
      {test && <span class="tag">test</span>}
      {uncounted && <span class="tag">{uncounted}, not counted</span>}
      <span class="sums">
        {untested && (
          <span class="warning" title={`${count(untested, "line")} not known to be tested`}>
            <Icon name="warning" label="Not known to be tested:" /> {untested}
          </span>
        )}
        <Lines added={file.added} removed={file.removed} />
      </span>
    </>
  );
  return (
    <div class="file" data-path={path}>
      <Fold summary={summary} open={!uncounted && change !== "deleted"}>
        {notes && <p class="about">{notes}</p>}
        <div class="code">
          {pieces(blocks).map(({ fold, lines, size = 0 }) =>
            fold ? h("p", { class: "fold" }, count(size, between)) : h(Piece, { mover, path, lines }),
          )}
        </div>
      </Fold>
    </div>
  );
}

export function Diff({ mover }: { mover: Mover }) {
  const { files, choice } = mover.reviewing;
  return useMemo(
    () => (
      // Another choice starts afresh, so that again only what is near the screen is drawn.
      <div class="files" key={JSON.stringify(choice.value)}>
        {files.value.map((traced) => h(File, { mover, traced }))}
        {!files.value.length && <p class="empty">This change has no files.</p>}
      </div>
    ),
    [files.value],
  );
}
