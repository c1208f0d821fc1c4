import type { RefObject } from "preact";
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { messageOf } from "../replay/words";

/** Follows an element's size. */
export function useSize(ref: RefObject<HTMLElement | null>): { width: number; height: number } {
  const [size, setSize] = useState({ width: 0, height: 0 });
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => {
      if (entry) setSize({ width: entry.contentRect.width, height: entry.contentRect.height });
    });
    if (ref.current) observer.observe(ref.current);
    return () => observer.disconnect();
  }, [ref]);
  return size;
}

/** Becomes true once an element has come within a screen of what its sheet shows. */
export function useNear(ref: RefObject<HTMLElement | null>): boolean {
  const [near, setNear] = useState(false);
  useLayoutEffect(() => {
    if (near || !ref.current) return;
    const observer = new IntersectionObserver((entries) => setNear(entries.some((entry) => entry.isIntersecting)), {
      root: ref.current.closest(".sheet"),
      rootMargin: "100% 0px",
    });
    observer.observe(ref.current);
    return () => observer.disconnect();
  }, [near]);
  return near;
}

export interface Loaded<T> {
  value?: T;
  error?: string;
}

/**
 * Loads a value for a key. While the key keeps changing within the delay nothing
 * is asked for, and an answer that has been overtaken is dropped.
 */
export function useLoaded<T>(key: unknown, load: () => Promise<T>, delay = 0): Loaded<T> {
  const [state, setState] = useState<Loaded<T> & { key?: unknown }>({});
  useEffect(() => {
    let wanted = true;
    const settle = (loaded: Loaded<T>) => wanted && setState({ key, ...loaded });
    const timer = setTimeout(() => {
      load().then(
        (value) => settle({ value }),
        (error) => settle({ error: messageOf(error) }),
      );
    }, delay);
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [key]);
  return state.key === key ? state : {};
}

/** Listens on the window for as long as the component is shown. */
export function useWindowEvent<K extends keyof WindowEventMap>(type: K, listener: (event: WindowEventMap[K]) => void) {
  useLayoutEffect(() => {
    addEventListener(type, listener);
    return () => removeEventListener(type, listener);
  });
}

export const isTyping = ({ target }: Event): boolean =>
  target instanceof Element && target.matches("textarea, input:not([type=range], [type=file])");

/** The same query is in styles/small.css. */
const SMALL = "(max-width: 700px), (max-height: 500px)";

export const isSmallScreen = (): boolean => matchMedia(SMALL).matches;

export function useSmallScreen(): boolean {
  const [small, setSmall] = useState(isSmallScreen);
  useWindowEvent("resize", () => setSmall(isSmallScreen()));
  return small;
}
