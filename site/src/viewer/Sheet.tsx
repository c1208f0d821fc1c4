import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Run } from "../replay/run";

/** How far each run's sheets were scrolled, by name. */
const scrolled = new WeakMap<Run, Record<string, number>>();

interface Props {
  run: Run;
  name: string;
  class?: string;
  children: ComponentChildren;
}

/** The part of a tab that scrolls. It comes back where the reader left it. */
export function Sheet({ run, name, class: extra = "", children }: Props) {
  const ref = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const top = scrolled.get(run)?.[name];
    if (top) ref.current?.scrollTo(0, top); // which lays the page out there and then, so not for nothing
  }, []);
  // A scroll can be reported after the sheet is gone, and then says nothing of where the reader was.
  const onScroll = () => ref.current && scrolled.set(run, { ...scrolled.get(run), [name]: ref.current.scrollTop });
  return (
    <div class={`sheet ${extra}`} ref={ref} tabIndex={-1} onScroll={onScroll}>
      {children}
    </div>
  );
}
