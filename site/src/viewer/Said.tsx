// A reply or a prompt outside Activity: its first lines as Markdown, and the rest on request.
import type { ComponentChildren } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Source } from "../session/source";
import { useNear } from "./hooks";
import { Markdown } from "./Markdown";
import { titled } from "./texts";

export type Bodies = Pick<Source, "body">;

/** More characters than a folded text shows. Only these are parsed until it is unfolded. */
const START = 2000;
/** The most characters before a title, as in "Implement the following plan:". */
const LEAD_IN = 80;

/** What is known of a source's texts, by step. With it a view comes back at the height that it had. */
const memories = new WeakMap<Bodies, Map<number, { text: string; whole?: boolean }>>();

function memoryOf(source: Bodies) {
  const memory = memories.get(source) ?? new Map<number, { text: string; whole?: boolean }>();
  memories.set(source, memory);
  return memory;
}

/** Returns a step's text once it is wanted and has been read. It is empty where the source has none. */
function useText(source: Bodies, step: number, wanted: boolean): string {
  const memory = memoryOf(source);
  // A run that has grown has a new source, and the old text stays until the new one is there.
  const [last, setLast] = useState({ step, text: memory.get(step)?.text ?? "" });
  useEffect(() => {
    if (!wanted || memory.has(step)) return;
    source.body(step).then(
      ({ text = "" }) => {
        memory.set(step, { text });
        setLast({ step, text });
      },
      () => {}, // the excerpt stays
    );
  }, [source, step, wanted]);
  return memory.get(step)?.text ?? (last.step === step ? last.text : "");
}

/** Returns what a text says beyond the title that was taken from it, or all of it if the title is not its opening. */
function continuation(text: string, title?: string): string {
  if (!title) return text;
  // A title that was cut may end in half a word, and it has no marks of Markdown.
  const shown = title.replace(/\s\S*…$|…$/, "");
  const marks = /[\s#*_`>]/;
  let at = Math.max(0, text.slice(0, LEAD_IN + shown.length).indexOf(shown));
  for (const letter of shown) {
    if (marks.test(letter)) continue;
    while (marks.test(text[at] ?? "")) at++;
    if (!text.startsWith(letter, at)) return text;
    at += letter.length;
  }
  const rest = text
    .slice(at)
    .replace(/^[*_`]+/, "")
    .trim();
  return rest && shown !== title ? `… ${rest}` : rest;
}

interface Props {
  source: Bodies;
  step: number;
  /** Stands in until the text has been read, and in a replay that was shared without it. */
  excerpt?: string;
  /** A title that is shown above. The text goes on from there. */
  after?: string;
  /** Stands in where there is no excerpt either. */
  children?: ComponentChildren;
}

/** CSS says how many lines are shown, in --lines. */
export function Said({ source, step, excerpt, after, children }: Props) {
  const ref = useRef<HTMLDivElement>(null);
  const text = continuation(useText(source, step, useNear(ref)), after);
  const remembered = memoryOf(source).get(step);
  const [whole, setWhole] = useState(remembered?.whole ?? false);
  const [overflows, setOverflows] = useState(whole);
  useLayoutEffect(() => {
    const [frame, words] = [ref.current, ref.current?.firstElementChild];
    if (whole || !frame || !words) return;
    const observer = new ResizeObserver(() => setOverflows(words.clientHeight > frame.clientHeight + 2));
    observer.observe(words);
    return () => observer.disconnect();
  }, [text, whole]);

  const unfold = (to: boolean) => {
    setWhole(to);
    if (remembered) remembered.whole = to;
  };
  const cut = !whole && (overflows || text.length > START);
  // The Tab key can reach a link that the fold hides.
  const showFocused = ({ target }: FocusEvent) => cut && (target as Element).matches("a:focus-visible") && unfold(true);
  return (
    <div class={whole ? "said whole" : cut ? "said cut" : "said"}>
      <div class="said-lines" ref={ref} onFocusCapture={showFocused}>
        {text ? (
          <Markdown text={whole ? text : text.slice(0, START)} />
        ) : (
          <div class="prose">{excerpt ? titled(excerpt) : children}</div>
        )}
      </div>
      {(cut || whole) && (
        <button type="button" class="link" aria-expanded={whole} onClick={() => unfold(!whole)}>
          {whole ? "Show less" : "Show all"}
        </button>
      )}
    </div>
  );
}
