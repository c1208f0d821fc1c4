// The keys that scroll a tab. A browser scrolls only what holds the focus, and after a click on a tab nothing does.

const LINE = 40;
/** The share of the height that a page moves. The rest stays in view. */
const PAGE = 0.85;

function isInScroller(element: Element | null): boolean {
  if (!element || element === document.body) return false;
  const scrolls = element.scrollHeight > element.clientHeight && getComputedStyle(element).overflowY === "auto";
  return scrolls || isInScroller(element.parentElement);
}

const shownTab = () => document.querySelector("[role=tabpanel]:not([hidden]) :is(.sheet, .detail)");

/** Scrolls a sheet, or else the tab that is on show, if a key is meant for it, and says whether it was. */
export function scrollByKey(event: KeyboardEvent, sheet = shownTab()): boolean {
  if (!/^(Arrow(Up|Down)|Page(Up|Down)|Home|End)$/.test(event.key)) return false;
  const target = event.target as Element;
  if (!sheet?.clientHeight || target.matches?.("input, select")) return false;
  if (!sheet.contains(target) && isInScroller(target)) return false;
  // Elsewhere Home and End move the playhead, which would change the diff under its reader.
  const whole = target.closest?.(".changes") ? sheet.scrollHeight : 0;
  const page = sheet.clientHeight * PAGE;
  const by = { ArrowUp: -LINE, ArrowDown: LINE, PageUp: -page, PageDown: page, Home: -whole, End: whole }[event.key];
  if (!by) return false;
  event.preventDefault();
  sheet.scrollBy(0, by);
  return true;
}
