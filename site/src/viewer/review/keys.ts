import { jump } from "../diffMoves";
import { isTyping } from "../hooks";
import { scrollByKey } from "../scrollKeys";
import type { Mover } from "./Mover";
import type { StartReplay } from "./useReplaying";

interface View {
  mover: Mover;
  replay: StartReplay;
  showHelp(): void;
}

function replayAsked({ mover, replay }: View): void {
  const { origin, session = 0 } = mover.reviewing.asked.value?.passage ?? {};
  if (origin) replay(session, origin);
}

/** Narrows the diff to each session in turn. After the last comes the whole diff. */
function nextSession({ mover }: View, direction: 1 | -1): void {
  const { choice, review } = mover.reviewing;
  const { length } = review.sessions;
  const from = choice.value && choice.value.session >= 0 ? choice.value.session : length;
  const session = (from + direction + length + 1) % (length + 1);
  mover.choose(session < length ? { session } : undefined);
}

function dismiss({ mover }: View): void {
  if (mover.reviewing.asked.value) mover.ask();
  else if (mover.reviewing.choice.value) mover.choose();
}

/** Each line of the help, with what its keys do. */
const KEYS: [string, Record<string, (view: View) => void>][] = [
  [
    "Previous or next untested lines",
    { U: (v) => v.mover.visit("untested", -1), u: (v) => v.mover.visit("untested", 1) },
  ],
  [
    "Where the previous or next lines came from",
    { O: (v) => v.mover.visit("passages", -1), o: (v) => v.mover.visit("passages", 1) },
  ],
  ["Replay from that line", { r: replayAsked }],
  ["Previous or next file", { F: () => jump(".file", -1), f: () => jump(".file", 1) }],
  ["Previous or next hunk", { H: () => jump(".hunk", -1), h: () => jump(".hunk", 1) }],
  ["Only the previous or next session's lines", { S: (v) => nextSession(v, -1), s: (v) => nextSession(v, 1) }],
  ["Close the panel, or show all lines", { Escape: dismiss }],
  ["Show these keys", { "?": (v) => v.showHelp() }],
];

const ACTIONS = new Map(KEYS.flatMap(([, actions]) => Object.entries(actions)));

export const HELP = KEYS.map(([title, actions]) => ({ title, keys: Object.keys(actions) }));

export function onKey(event: KeyboardEvent, view: View): void {
  const modified = event.metaKey || event.ctrlKey || event.altKey;
  if (event.defaultPrevented || modified || isTyping(event) || document.querySelector("dialog[open]")) return;
  if (scrollByKey(event, view.mover.sheet)) return;
  const action = ACTIONS.get(event.key);
  if (action) event.preventDefault();
  action?.(view);
}
