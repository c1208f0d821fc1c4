// A session of several prompts, told one chapter after another. Go writes the words.
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { StoryEntry } from "../generated/replay";
import type { Run } from "../replay/run";
import { estimateNote, number } from "../replay/words";
import type { Session } from "../session/session";
import { useNear } from "./hooks";
import { Icon } from "./Icon";
import { RowButton } from "./Rows";
import { Said } from "./Said";
import { LineItems, MarkIcon } from "./SummaryLine";
import { titled } from "./texts";

/** Chapters are drawn in batches of this many. */
const BATCH = 10;
/** A story of up to this many chapters is drawn whole, so that the browser's own search finds it all. */
const WHOLE = 40;
/** The height that is kept for a chapter that has never been drawn, in pixels. */
const CHAPTER_HEIGHT = 110;

/** Shows the last chapter, and keeps it in view while those before it are drawn, until the reader moves. */
export function goToLastChapter(): void {
  const chapter = document.querySelector(".story .chapter.last");
  const story = chapter?.closest(".story");
  if (!chapter || !story) return;
  const observer = new ResizeObserver(() => chapter.scrollIntoView());
  observer.observe(story);
  for (const input of ["wheel", "pointerdown", "keydown"]) {
    addEventListener(input, () => observer.disconnect(), { once: true, capture: true, passive: true });
  }
  chapter.scrollIntoView();
  chapter.querySelector("button")?.focus({ preventScroll: true });
}

function Chapter({ session, entry, place }: { session: Session; entry: StoryEntry; place: number }) {
  const { step, title, rewound, mark, verdict, changes, effort, lines = [] } = entry;
  const classes = place === session.story.value.length ? "chapter last" : "chapter";
  return (
    <div class={session.run.replay.chapters?.[place - 1]?.withheld ? `${classes} withheld` : classes}>
      <div class="opening">
        <h3>
          <RowButton title={`Open step ${number(step)}`} onPress={() => session.reveal(step)}>
            <span class="ordinal">{number(place)}</span> <span class="title">{titled(title || "Prompt")}</span>
          </RowButton>
        </h3>
        {session.run.step(step).kind === "prompt" && <Said source={session.source} step={step} after={title} />}
        <p class="figures">
          {rewound && <span class="tag">rewound</span>}
          {verdict && (
            <span class={`stood mark-${mark}`}>
              <MarkIcon mark={mark} /> {verdict}
            </span>
          )}
          {changes && (
            <button
              type="button"
              class="link"
              title={`Open the diff of prompt ${number(place)}`}
              onClick={() => session.showOverview("changes", `~${place}`)}
            >
              {changes}
              <Icon name="chevron" />
            </button>
          )}
          {effort && <span title={estimateNote(effort)}>{effort}</span>}
        </p>
      </div>
      {lines.length > 0 && (
        <ul>
          <LineItems lines={lines} source={session.source} follow={(line) => session.follow(line)} />
        </ul>
      )}
    </div>
  );
}

/** The height that each batch had when the reader left it, so that Back returns to the same chapter. */
const heights = new WeakMap<Run, number[]>();
const inView = new WeakMap<Run, Set<number>>();

/** Keeps the reader's place when a batch that ended in the upper half of the view, or above it, has grown. */
function holdStill(batch: Element, growth: number): void {
  const sheet = batch.closest(".sheet");
  if (!sheet) return;
  const [view, box] = [sheet.getBoundingClientRect(), batch.getBoundingClientRect()];
  // What the reader has just unfolded stays where it is.
  if (batch.contains(document.activeElement) || box.top >= view.top) return;
  if (box.bottom - growth < view.top + view.height / 2) sheet.scrollTop += growth;
}

/** A batch that is drawn only when the reader comes near it. */
function Batch(props: { run: Run; index: number; always: boolean; children(): ComponentChildren }) {
  const { run, index } = props;
  const ref = useRef<HTMLDivElement>(null);
  // What the reader left is drawn at once.
  const [wasInView] = useState(() => inView.get(run)?.has(index));
  const drawn = useNear(ref) || props.always || wasInView;
  useLayoutEffect(() => {
    const seen = inView.get(run) ?? new Set<number>();
    inView.set(run, seen);
    const observer = new IntersectionObserver((entries) =>
      entries.at(-1)?.isIntersecting ? seen.add(index) : seen.delete(index),
    );
    if (ref.current) observer.observe(ref.current);
    return () => observer.disconnect();
  }, [run]);
  const known = heights.get(run) ?? [];
  heights.set(run, known);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => {
      if (!entry?.contentRect.height) return;
      if (known[index]) holdStill(entry.target, entry.contentRect.height - known[index]);
      known[index] = entry.contentRect.height;
    });
    if (ref.current) observer.observe(ref.current);
    return () => observer.disconnect();
  }, [known]);
  return (
    <div ref={ref} style={{ height: drawn ? undefined : `${known[index] || BATCH * CHAPTER_HEIGHT}px` }}>
      {drawn && props.children()}
    </div>
  );
}

export function Story({ session }: { session: Session }) {
  const story = session.story.value;
  const batches = Math.ceil(story.length / BATCH);
  const chapters = (first: number) =>
    story
      .slice(first, first + BATCH)
      .map((entry, i) => <Chapter key={entry.step} session={session} entry={entry} place={first + i + 1} />);
  return (
    <section class="story" aria-label="Story" style={{ "--digits": `${number(story.length).length}ch` }}>
      <h2>Story</h2>
      {Array.from({ length: batches }, (_, i) => (
        <Batch key={i} run={session.run} index={i} always={story.length <= WHOLE || i === 0 || i === batches - 1}>
          {() => chapters(i * BATCH)}
        </Batch>
      ))}
    </section>
  );
}
