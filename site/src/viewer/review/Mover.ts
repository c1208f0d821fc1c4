import type { RefObject } from "preact";
import type { Choice, TracedLine } from "../../replay/review";
import type { Reviewing } from "../../session/reviewing";

/** The height of a file's heading, which stays at the top and covers the lines under it, with a margin. */
const HEADING = 44;
const MARGIN = 8;

const topOf = (element: Element) => element.getBoundingClientRect().top;
const bottomOf = (element: Element) => element.getBoundingClientRect().bottom;

/** Runs after what has just changed is drawn, and before it is painted. */
const whenDrawn = requestAnimationFrame.bind(window);

/** Moves the reader about a review's diff, and keeps their place when the diff changes under them. */
export class Mover {
  /** Set while the asked line is on its way into view. */
  private bringing = false;
  /** Where the reader was, while a replay hides the diff. */
  private left?: { top: number; focus: Element | null };

  constructor(
    readonly reviewing: Reviewing,
    private readonly ref: RefObject<HTMLElement | null>,
  ) {}

  get sheet(): HTMLElement | null {
    return this.ref.current;
  }

  private gutterOf(line?: TracedLine): HTMLElement | undefined {
    return this.sheet?.querySelector<HTMLElement>(`button[data-order="${line?.order}"]`) ?? undefined;
  }

  private isInView(element?: Element): boolean {
    const { sheet } = this;
    return Boolean(sheet && element && bottomOf(element) > topOf(sheet) && topOf(element) < bottomOf(sheet));
  }

  /** Shows a line's reasons, or closes them. The diff changes its width then, and the line stays where it is. */
  ask(line?: TracedLine): void {
    const { sheet, reviewing } = this;
    const gutter = this.gutterOf(line ?? reviewing.asked.value);
    const seen = this.isInView(gutter);
    const anchor = seen ? gutter : Array.from(sheet?.querySelectorAll(".hunk") ?? []).find((h) => this.isInView(h));
    const top = anchor && topOf(anchor);
    reviewing.asked.value = line;
    whenDrawn(() => {
      if (anchor && top !== undefined) sheet?.scrollBy(0, topOf(anchor) - top);
      (seen ? gutter : sheet)?.focus({ preventScroll: true });
    });
  }

  /** A panel under the diff takes its room as it fills. This keeps the asked line over it, until it is stopped. */
  watchHeight(): () => void {
    let before = 0;
    const observer = new ResizeObserver(() => {
      const [sheet, gutter] = [this.sheet, this.gutterOf(this.reviewing.asked.value)];
      if (!sheet?.clientHeight) return;
      const wasInView = gutter && sheet.clientHeight < before && topOf(gutter) - topOf(sheet) < before;
      if (wasInView) sheet.scrollBy(0, Math.max(0, bottomOf(gutter) + MARGIN - bottomOf(sheet)));
      before = sheet.clientHeight;
    });
    if (this.sheet) observer.observe(this.sheet);
    return () => observer.disconnect();
  }

  /** Asks about the next or previous stop: from the asked line if it is in view, and else from the top of the view. */
  visit(kind: "passages" | "untested", direction: 1 | -1): void {
    const stops = this.reviewing.stops.value[kind];
    const asked = this.reviewing.asked.value;
    const here = asked && (this.bringing || this.isInView(this.gutterOf(asked))) ? asked.order : this.firstInView - 0.5;
    const next =
      direction > 0
        ? (stops.find(({ order }) => order > here) ?? stops[0])
        : (stops.findLast(({ order }) => order < here) ?? stops.at(-1));
    if (!next) return;
    this.reviewing.asked.value = next;
    this.bringAsked();
  }

  /** The order of the first line in view. A piece that is not drawn stands for its first line. */
  private get firstInView(): number {
    const top = this.sheet ? topOf(this.sheet) + HEADING / 2 : 0;
    const marks = Array.from(this.sheet?.querySelectorAll<HTMLElement>("[data-order]") ?? []);
    return Number(marks.find((mark) => bottomOf(mark) > top)?.dataset.order ?? Number.POSITIVE_INFINITY);
  }

  private bringAsked(): void {
    const path = CSS.escape(this.reviewing.asked.value?.passage?.path ?? "");
    this.sheet?.querySelector<HTMLElement>(`.file[data-path="${path}"] details:not([open]) summary`)?.click();
    this.bringing = true;
    whenDrawn(() => this.drawn());
  }

  /** Is told when the asked line may have been drawn. In a file that was closed, that takes more than a frame. */
  drawn(): void {
    const [sheet, gutter] = [this.sheet, this.gutterOf(this.reviewing.asked.value)];
    if (!this.bringing || !sheet || !gutter) return;
    this.bringing = false;
    const offset = topOf(gutter) - topOf(sheet);
    const comfortable = offset > HEADING && offset < sheet.clientHeight * 0.7;
    if (!comfortable) sheet.scrollBy(0, offset - Math.max(HEADING, sheet.clientHeight / 3));
    gutter.focus({ preventScroll: true });
  }

  /** Narrows the diff, or shows all of it, from the asked line or else from its start. */
  choose(choice?: Choice): void {
    this.reviewing.choose(choice);
    whenDrawn(() => {
      if (this.reviewing.asked.value) this.bringAsked();
      else if (choice) this.sheet?.querySelector(".files")?.scrollIntoView();
      else this.sheet?.scrollTo(0, 0);
      if (document.activeElement === document.body) this.sheet?.focus({ preventScroll: true });
    });
  }

  showAnswer(): void {
    this.sheet?.scrollTo(0, 0);
  }

  /** Notes the place before the diff is hidden. */
  leave(): void {
    this.left ??= { top: this.sheet?.scrollTop ?? 0, focus: document.activeElement };
  }

  comeBack(): void {
    if (!this.left) return;
    this.sheet?.scrollTo(0, this.left.top);
    (this.left.focus as HTMLElement | null)?.focus({ preventScroll: true });
    this.left = undefined;
  }
}
