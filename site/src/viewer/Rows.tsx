import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useReducer, useRef } from "preact/hooks";
import { useSize } from "./hooks";

/** Browsers cap an element's height, so a longer list scrolls faster than its bar. */
const TALLEST = 8_000_000;
/** Rows beyond each edge. A scroll needs some in hand, and a jump does not. */
const OVERSCAN = 4;

interface Props {
  label: string;
  count: number;
  /** Of every row, in pixels. */
  height: number;
  /** The characters of the longest number at the start of a row. */
  digits: number;
  /** A list no longer than this is drawn whole, so that the browser's own search finds it all. */
  whole: number;
  /** The row to keep in view, or -1. It is brought back whenever it or the cue changes. */
  follow: number;
  cue: unknown;
  /** One row is the list's stop for the Tab key, and the arrow keys reach the rest. */
  children(index: number, tabIndex: number): ComponentChildren;
}

/** A row's text can be selected, and the click that ends a selection does not press it. */
export function RowButton({ onPress, ...rest }: JSX.IntrinsicElements["button"] & { onPress(): void }) {
  const onClick = ({ currentTarget, detail }: MouseEvent) => {
    const selection = getSelection();
    const selecting = detail > 0 && !selection?.isCollapsed && selection?.containsNode(currentTarget as Node, true);
    if (!selecting) onPress();
  };
  return <button type="button" onClick={onClick} {...rest} />;
}

/** A list that draws only its visible rows, and jumps to a row in the same frame. */
export function Rows({ label, count, height, digits, whole, follow, cue, children }: Props) {
  const ref = useRef<HTMLDivElement>(null);
  const { height: view } = useSize(ref);
  const [, redraw] = useReducer((n: number, _: unknown) => n + 1, 0);
  const place = useRef({ top: 0, scrolled: 0, follow: -1, view: 0, cue, first: 0, keyBase: 0, focus: -1 }).current;

  const total = count * height;
  const scale = total > TALLEST ? (total - view) / (TALLEST - view) : 1;
  const before = place.top;
  if (follow >= 0 && view > 0 && (follow !== place.follow || cue !== place.cue || view !== place.view)) {
    const y = follow * height;
    if (y < place.top || y + height > place.top + view)
      place.top = y - Math.max(0, Math.floor((view / height - 1) / 2)) * height;
  }
  Object.assign(place, { follow, cue, view, top: Math.max(0, Math.min(place.top, total - view)) });
  const scrollTop = Math.round(place.top / scale);
  useLayoutEffect(() => {
    // Scrolling forces a layout, so it waits until every list has been drawn.
    queueMicrotask(() => {
      if (ref.current && scrollTop !== place.scrolled) ref.current.scrollTop = place.scrolled = scrollTop;
      if (place.focus < 0) return;
      const row = ref.current?.querySelector<HTMLElement>(`[aria-posinset="${place.focus + 1}"] .row`);
      row?.focus({ preventScroll: true });
      place.focus = -1;
    });
  });
  const onScroll = () => {
    const scrolled = Math.round(ref.current?.scrollTop ?? 0);
    if (scrolled !== place.scrolled) redraw(Object.assign(place, { scrolled, top: scrolled * scale }));
  };
  // The next row may not be drawn yet, so the list scrolls to it first, and by no more than it must.
  const onKeyDown = (event: KeyboardEvent) => {
    const by = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!by) return;
    event.preventDefault();
    const from = Number((event.target as Element).closest("li")?.getAttribute("aria-posinset")) - 1;
    const focus = Math.max(0, Math.min(count - 1, from + by));
    const top = Math.min(focus * height, Math.max(place.top, (focus + 1) * height - view));
    redraw(Object.assign(place, { focus, top }));
  };

  const visible = Math.min(count - 1, Math.ceil(place.top / height));
  const beyond = place.top === before ? OVERSCAN : 0;
  const first = count <= whole ? 0 : Math.max(0, Math.floor(place.top / height) - beyond);
  const last = count <= whole ? count : Math.min(count, Math.ceil((place.top + view) / height) + beyond);
  const stop = follow >= first && follow < last ? follow : visible;
  // A row that stays in view keeps its elements, and with them the focus. After a jump the next rows take them over.
  if (Math.abs(first - place.first) > last - first) place.keyBase += first - place.first;
  place.first = first;
  const rows = [];
  for (let i = first; i < last; i++) {
    rows.push(
      <li key={i - place.keyBase} aria-posinset={i + 1} aria-setsize={count}>
        {children(i, i === stop ? 0 : -1)}
      </li>,
    );
  }
  const shift = first * height + (scale > 1 ? scrollTop - place.top : 0);
  const sizes = { "--row": `${height}px`, "--all-rows": `${Math.min(total, TALLEST)}px`, "--digits": `${digits}ch` };
  return (
    <div class="rows" ref={ref} onScroll={onScroll} style={sizes}>
      <div>
        <ul aria-label={label} style={{ top: `${shift}px` }} onKeyDown={onKeyDown}>
          {rows}
        </ul>
      </div>
    </div>
  );
}
