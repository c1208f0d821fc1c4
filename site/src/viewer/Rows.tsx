// Every row is redrawn in a seek, and the browser's work grows with their elements. So a row is one run of text,
// and the icons of all rows are one picture.
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useReducer, useRef } from "preact/hooks";
import { useSize } from "./hooks";
import { type Mark, Marks } from "./Icon";

/** Browsers cap an element's height, so a longer list scrolls faster than its bar. */
const TALLEST = 8_000_000;
/** Rows beyond each edge. A scroll needs some in hand; a jump does not, and has less time. */
const OVERSCAN = 4;

/** At a row's sides, and for an icon with the gap after it. In pixels. */
export const [PADDING, ICON] = [12, 24];

export interface Slot {
  /** One row is the list's stop for the Tab key, and the arrow keys reach the rest. */
  tabIndex: number;
  width: number;
  indent: number;
}

export interface Drawn {
  content: ComponentChildren;
  /** Their heights count from the middle of the row. */
  marks: Mark[];
  /** For the margin, where those of all rows are one text. */
  number?: number;
}

interface Props {
  label: string;
  count: number;
  /** Of every row, in pixels. */
  height: number;
  /** The pixels from the start of the numbers to the start of the titles. */
  indent: number;
  /** A list no longer than this is drawn whole, so that the browser's own search finds it all. */
  whole: number;
  /** The row to keep in view, or -1. It is brought back whenever it or the cue changes. */
  follow: number;
  cue: unknown;
  children(index: number, slot: Slot): Drawn;
}

function moveFocus(event: KeyboardEvent): void {
  const row = (event.target as Element).closest("li");
  const next = { ArrowDown: row?.nextElementSibling, ArrowUp: row?.previousElementSibling }[event.key];
  if (next) {
    event.preventDefault();
    next.querySelector<HTMLElement>(".row")?.focus();
  }
}

/** A list that draws only its visible rows, and jumps to a row in the same frame. */
export function Rows({ label, count, height, indent, whole, follow, cue, children }: Props) {
  const ref = useRef<HTMLDivElement>(null);
  const { width, height: view } = useSize(ref);
  const [, redraw] = useReducer((n: number, _: unknown) => n + 1, 0);
  const place = useRef({ top: 0, scrolled: 0, follow: -1, view: 0, cue, first: 0, keyBase: 0 }).current;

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
    });
  });
  const onScroll = () => {
    const scrolled = Math.round(ref.current?.scrollTop ?? 0);
    if (scrolled !== place.scrolled) redraw(Object.assign(place, { scrolled, top: scrolled * scale }));
  };

  const visible = Math.min(count - 1, Math.ceil(place.top / height));
  const spare = place.top === before ? OVERSCAN : 0;
  const first = count <= whole ? 0 : Math.max(0, Math.floor(place.top / height) - spare);
  const last = count <= whole ? count : Math.min(count, Math.ceil((place.top + view) / height) + spare);
  const stop = follow >= first && follow < last ? follow : visible;
  // In a scroll a row keeps its elements, and with them the focus. In a jump the next rows take them over.
  if (Math.abs(first - place.first) > OVERSCAN * 2) place.keyBase += first - place.first;
  place.first = first;
  const rows = [];
  const icons: Mark[] = [];
  let numbers = "";
  for (let i = first; i < last; i++) {
    const { content, marks, number } = children(i, { tabIndex: i === stop ? 0 : -1, width, indent });
    for (const mark of marks) icons.push({ ...mark, y: mark.y + (i - first + 0.5) * height });
    if (number) numbers += `${number}\n`;
    rows.push(
      <li key={i - place.keyBase} aria-posinset={i + 1} aria-setsize={count}>
        {content}
      </li>,
    );
  }
  const shift = first * height + (scale > 1 ? scrollTop - place.top : 0);
  const sizes = {
    "--row": `${height}px`,
    "--indent": `${indent}px`,
    "--padding": `${PADDING}px`,
    "--icon": `${ICON}px`,
  };
  return (
    <div class="rows" ref={ref} onScroll={onScroll} style={sizes}>
      <div style={{ height: `${Math.min(total, TALLEST)}px` }}>
        <ul aria-label={label} style={{ top: `${shift}px` }} onKeyDown={moveFocus} onFocusIn={redraw}>
          {rows}
        </ul>
        {numbers !== "" && (
          <div class="number margin" style={{ top: `${shift}px` }} aria-hidden="true">
            {numbers}
          </div>
        )}
        <Marks marks={icons} top={shift} />
      </div>
    </div>
  );
}
