import { h } from "preact";
import type { Session } from "../session/session";
import { Dialog } from "./controls";
import { jump, nextOrigin } from "./diffMoves";
import { isTyping } from "./hooks";
import { scrollByKey } from "./scrollKeys";

const toStep = (step: (session: Session) => number) => (session: Session) => session.playback.seek(step(session));

function focusSearch(): void {
  const box = document.querySelector<HTMLInputElement>("#search");
  box?.focus();
  box?.select();
}

/** Closes the topmost of the patch's report, a line's origin and the selection. */
function dismiss(session: Session): void {
  const close = (panel: string) =>
    document.querySelector<HTMLElement>(`:not([hidden]) > .changes ${panel} [aria-label=Close]`);
  const button = close(".patch-report") ?? close(".line-origin");
  if (button) button.click();
  else session.toggle(undefined);
}

/** Each line of the help, with what its keys do. */
const KEYS: [string, Record<string, (session: Session) => void>][] = [
  ["Play or pause", { " ": (s) => s.play(), k: (s) => s.play() }],
  ["Previous or next step", { ArrowLeft: toStep((s) => s.step - 1), ArrowRight: toStep((s) => s.step + 1) }],
  ["Previous or next task change", { "[": (s) => s.nextChange(-1), "]": (s) => s.nextChange(1) }],
  ["Previous or next prompt", { "{": (s) => s.nextPrompt(-1), "}": (s) => s.nextPrompt(1) }],
  ["Start or end", { Home: toStep(() => 0), End: toStep((s) => s.run.end) }],
  ["Slower or faster", { "<": (s) => s.playback.changeSpeed(-1), ">": (s) => s.playback.changeSpeed(1) }],
  ["Previous or next file in Changes", { F: () => jump(".file", -1), f: () => jump(".file", 1) }],
  ["Previous or next hunk", { H: () => jump(".hunk", -1), h: () => jump(".hunk", 1) }],
  ["Where the previous or next lines came from", { O: () => nextOrigin(-1), o: () => nextOrigin(1) }],
  ["Search", { "/": focusSearch }],
  ["Previous or next match", { p: (s) => s.nextMatch(-1), n: (s) => s.nextMatch(1) }],
  ["Close a panel, or clear the selection", { Escape: dismiss }],
];

const ACTIONS = new Map(KEYS.flatMap(([, actions]) => Object.entries(actions)));
const CAPS = new Map(Object.entries({ " ": "Space", ArrowLeft: "←", ArrowRight: "→", Escape: "Esc" }));

/** A control that the keyboard reached has its own keys. After a click, they are meant for the player. */
let clicked: Element | null = null;
addEventListener("pointerdown", (event) => {
  clicked = (event.target as Element).closest?.("button, select, summary");
});

export const wasClicked = (control: EventTarget | null): boolean => control === clicked;

export function onKey(event: KeyboardEvent, session: Session, showHelp: () => void): void {
  // Some keyboards type brackets with Alt or AltGr, so only the browser's own Alt keys are left to it.
  const modified = event.metaKey || (event.ctrlKey && !event.altKey) || (event.altKey && event.key.length > 1);
  const target = event.target as Element;
  const native = event.key === " " ? "button, summary, select, input[type=file]" : event.key.length > 1 && "select";
  if (event.defaultPrevented || modified || isTyping(event) || document.querySelector("dialog[open]")) return;
  if (event.key === "Tab") clicked = null;
  if (native && target.matches?.(native) && target !== clicked) return;
  if (scrollByKey(event)) return;
  const action = event.key === "?" ? showHelp : ACTIONS.get(event.key);
  if (action) event.preventDefault();
  action?.(session);
}

export function Help({ onClose }: { onClose(): void }) {
  const lines = [
    ...KEYS.map(([title, actions]) => ({ title, keys: Object.keys(actions) })),
    { title: "Move within a list, or scroll", keys: ["↑", "↓"] },
    { title: "Show these keys", keys: ["?"] },
  ];
  return <KeysDialog lines={lines} onClose={onClose} />;
}

export function KeysDialog({ lines, onClose }: { lines: { title: string; keys: string[] }[]; onClose(): void }) {
  return (
    <Dialog title="Keys" onClose={onClose}>
      <dl class="keys">
        {lines.map(({ title, keys }) => [
          h("dt", null, title),
          h("dd", null, ...keys.map((key) => h("kbd", null, CAPS.get(key) ?? key))),
        ])}
      </dl>
      <p class="soft small">taskreplay {VERSION}</p>
    </Dialog>
  );
}
