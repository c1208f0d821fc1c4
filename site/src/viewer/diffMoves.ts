// Moves within the diff that is on show: to a file, a hunk, or a line's origin.
import type { AskedLine } from "./DiffLines";

/** The height of a file's heading, which stays at the top and covers the lines under it, with a margin. */
const HEADING = 44;
const MARGIN = 8;
/** Lines are drawn within this time of coming near the screen. */
const DRAWING_MS = 80;

const shownSheet = () => document.querySelector<HTMLElement>(":not([hidden]) > .changes .sheet");
const fileOf = (path: string) => shownSheet()?.querySelector(`.file[data-path="${CSS.escape(path)}"]`);
const topOf = (element: Element) => element.getBoundingClientRect().top;
const gutterOf = ({ path, index }: AskedLine) => fileOf(path)?.querySelector<HTMLElement>(`[data-index="${index}"]`);

function isInView(element: Element, sheet: Element): boolean {
  const { top, bottom } = element.getBoundingClientRect();
  return bottom > topOf(sheet) && top < sheet.getBoundingClientRect().bottom;
}

/** Opens a file, scrolls to it, and gives it the focus. */
export function showFile(path: string): void {
  const file = fileOf(path);
  const heading = file?.querySelector("summary");
  if (!file?.querySelector("details[open]")) heading?.click();
  heading?.focus({ preventScroll: true });
  // A file that has just been opened makes room to scroll only once it is drawn.
  file?.scrollIntoView();
  setTimeout(() => document.activeElement === heading && file?.scrollIntoView(), DRAWING_MS);
}

/** Scrolls the next or previous file or hunk to the top, and takes the focus along. */
export function jump(to: ".file" | ".hunk", direction: 1 | -1): void {
  const sheet = shownSheet();
  if (!sheet) return;
  const top = topOf(sheet) + (to === ".hunk" ? HEADING : MARGIN);
  const starts = Array.from(sheet.querySelectorAll(to === ".hunk" ? ":not(.hunk) + .hunk, .hunk:first-child" : to));
  const next =
    direction > 0 ? starts.find((one) => topOf(one) > top + 2) : starts.findLast((one) => topOf(one) < top - 2);
  if (!next) return;
  sheet.scrollBy(0, topOf(next) - top);
  next.closest(".file")?.querySelector("summary")?.focus({ preventScroll: true });
}

/** Asks where the next or previous group of added lines came from, counting from the asked line if it is in view. */
export function nextOrigin(direction: 1 | -1): void {
  const sheet = shownSheet();
  if (!sheet) return;
  const current = sheet.querySelector(".origin[aria-current=true]");
  const from = current && isInView(current, sheet) ? topOf(current) : topOf(sheet) + HEADING / 2;
  goToOrigin(sheet, direction, (one) => direction * (topOf(one) - from) > 1);
}

function goToOrigin(sheet: Element, direction: 1 | -1, isBeyond: (one: Element) => boolean): void {
  // An empty hunk is one that is not drawn yet.
  const all = Array.from(sheet.querySelectorAll<HTMLElement>(".origin.first, .hunk:empty"));
  const next = direction > 0 ? all.find(isBeyond) : all.findLast(isBeyond);
  if (!next || sheet !== shownSheet()) return;
  if (!next.matches(".origin")) {
    const passed = new Set<Element>(all.filter((one) => !isBeyond(one)));
    next.scrollIntoView({ block: "nearest" });
    setTimeout(() => goToOrigin(sheet, direction, (one) => !passed.has(one)), DRAWING_MS);
    return;
  }
  next.scrollIntoView({ block: "nearest" });
  next.click();
}

/**
 * Notes where a line is on the screen, or else the first hunk in view, before the diff changes its width.
 * The function that it returns scrolls it back there, and gives the line the focus.
 */
export function holdPlace(line: AskedLine): () => void {
  const sheet = shownSheet();
  if (!sheet) return () => {};
  const button = gutterOf(line);
  const seen = button && isInView(button, sheet);
  const anchor = seen ? button : Array.from(sheet.querySelectorAll(".hunk")).find((one) => isInView(one, sheet));
  const top = anchor && topOf(anchor);
  return () => {
    // Between one side and two, a line gets new elements, and a hunk keeps its own.
    const now = seen ? gutterOf(line) : anchor;
    if (now && top !== undefined) sheet.scrollBy(0, topOf(now) - top);
    // A panel under the diff may have taken the line's room.
    const covered = now && now.getBoundingClientRect().bottom - sheet.getBoundingClientRect().bottom;
    if (seen && covered && covered > 0) sheet.scrollBy(0, covered + MARGIN);
    (seen ? (now as HTMLElement | undefined) : sheet)?.focus({ preventScroll: true });
  };
}
