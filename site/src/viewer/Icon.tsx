import type { Step, Task } from "../generated/replay";

const RING = "M14 8a6 6 0 1 1-12 0a6 6 0 0 1 12 0";

/** Strokes on a grid of 16. */
const PATHS = {
  pending: RING,
  in_progress: `${RING}M8 6a2 2 0 1 0 .01 0M8 7.3a.7 .7 0 1 0 .01 0`,
  completed: `${RING}M5.4 8.2l1.8 1.8 3.4-3.8`,
  removed: `${RING}M5.5 8h5`,
  failed: `${RING}M6 6l4 4M10 6l-4 4`,
  warning: "M8 2.2l6.3 11.3h-12.6zM8 6.6v3M8 11.6v.1",
  note: `${RING}M8 7.5v3.4M8 5.2v.1`,
  prompt: "M10.6 5.2a2.6 2.6 0 1 1-5.2 0 2.6 2.6 0 0 1 5.2 0M3 13.6c.6-4.4 9.4-4.4 10 0",
  message: "M2 4h12v8.5h-12zM2 4.5l6 4.5 6-4.5",
  reply: "M2.5 3h11v8h-6l-3 2.6v-2.6h-2z",
  thinking: "M3.3 7.8h.4v.4h-.4zM7.8 7.8h.4v.4h-.4zM12.3 7.8h.4v.4h-.4z",
  task: "M2.5 2.5h11v11h-11zM5.4 8.2l1.8 1.8 3.4-3.8",
  edit: "M2.5 13.5l.7-3.2 7.8-7.8 2.5 2.5-7.8 7.8zM9.5 4l2.5 2.5",
  command: "M3 4.5l3.5 3.5-3.5 3.5M8.5 12h4.5",
  agent: "M4 2v5.5a3 3 0 0 0 3 3h6M10.5 7.5l3 3-3 3",
  tool: "M8 2l5.2 3v6l-5.2 3-5.2-3v-6zM8 8h.1",
  job: `${RING}M8 4.8v3.2l2.2 1.4`,
  compaction: "M2.5 8h11M5.5 2.5l2.5 2.5 2.5-2.5M5.5 13.5l2.5-2.5 2.5 2.5",
  ending: "M3.5 14v-11.5h9l-2 3.2 2 3.3h-9",
  chevron: "M6 3.5l4.5 4.5-4.5 4.5",
  back: "M10 3.5l-4.5 4.5 4.5 4.5",
  up: "M3.5 10l4.5-4.5 4.5 4.5",
  down: "M3.5 6l4.5 4.5 4.5-4.5",
  close: "M4 4l8 8M12 4l-8 8",
  play: "M5 3l8 5-8 5z",
  pause: "M4.5 3.5h1.5v9h-1.5zM10 3.5h1.5v9h-1.5z",
  earlier: "M4 3.5v9M12 3.5l-5.5 4.5 5.5 4.5z",
  later: "M12 3.5v9M4 3.5l5.5 4.5-5.5 4.5z",
  search: "M11.5 7a4.5 4.5 0 1 1-9 0 4.5 4.5 0 0 1 9 0M10.3 10.3l3.4 3.4",
  link: "M6.5 9.5l3-3M7.3 4.5l1.1-1.1a3 3 0 0 1 4.2 4.2l-1.1 1.1M8.7 11.5l-1.1 1.1a3 3 0 0 1-4.2-4.2l1.1-1.1",
  copy: "M5.5 5.5h8v8h-8zM10.5 3v-.5h-8v8h.5",
  share: "M8 10v-7.8M5 5l3-3 3 3M3 8.5v5h10v-5",
  download: "M8 2.2v7.8M5 7.2l3 3 3-3M3 11v2.5h10v-2.5",
  file: "M3.5 2h5.5l3.5 3.5v8.5h-9zM9 2v3.5h3.5",
  folder: "M2 3.5h4.2l1.5 1.5h6.3v7.5h-12z",
  lock: "M3.5 7h9v6.5h-9zM5.5 7v-2a2.5 2.5 0 0 1 5 0v2",
  help: `${RING}M6.3 6.4c.1-2 3.4-2 3.4 0 0 1.2-1.7 1.2-1.7 2.5M8 11v.1`,
  logo: "M2 3.5h5M5 8h6M9 12.5h5",
};

export type IconName = keyof typeof PATHS;

/** A picture with a label is announced; one without is decoration. */
export function Icon({ name, label }: { name: IconName; label?: string }) {
  return (
    <svg class={`icon icon-${name}`} viewBox="0 0 16 16" role="img" aria-label={label} aria-hidden={!label}>
      <path d={PATHS[name]} />
    </svg>
  );
}

export function IconButton(props: { icon: IconName; label: string; keys?: string; onClick(event: MouseEvent): void }) {
  const { icon, label, keys, onClick } = props;
  return (
    <button
      type="button"
      class="square"
      aria-label={label}
      title={keys ? `${label} (${keys})` : label}
      onClick={onClick}
    >
      <Icon name={icon} />
    </button>
  );
}

export const taskIcon = ({ status, removed }: Task): IconName =>
  status === "cancelled" || (removed && status !== "completed") ? "removed" : status;

/** A replay from a file can name any kind. */
export const stepIcon = ({ kind = "" }: Step): IconName => (Object.hasOwn(PATHS, kind) ? (kind as IconName) : "tool");
