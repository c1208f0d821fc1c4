// Two runs side by side. Each task, file and check leads into its run.
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Compared, TaskPair } from "../generated/calls";
import type { Status } from "../generated/replay";
import { count, statusWords } from "../replay/words";
import { Dialog, Paged } from "../viewer/controls";
import { useLoaded } from "../viewer/hooks";
import { Icon } from "../viewer/Icon";
import { ComparedFile } from "./ComparedFile";
import { ComparedRun, type Follow, Lead } from "./ComparedRun";
import { asTheyAre, readCurrent } from "./current";
import { Engine } from "./engine";
import { named } from "./files";
import type { Shown } from "./library";
import type { Place } from "./opener";

function Pairs<T>(props: { title: string; items: T[]; children(item: T, index: number): ComponentChildren }) {
  return props.items.length ? (
    <section class="pairs" aria-label={props.title}>
      <div class="pair pair-heads">
        <h2>{props.title}</h2>
        <span>A</span>
        <span>B</span>
      </div>
      <Paged items={props.items} page={40}>
        {props.children}
      </Paged>
    </section>
  ) : null;
}

function ComparedTask({ pair: { subject, statuses, keys }, follow }: { pair: TaskPair; follow: Follow }) {
  const place =
    (key = ""): Place =>
    (session) => {
      session.switchTo();
      session.toggle(session.run.scopes.get(key));
    };
  return (
    <div class="pair">
      <span>{subject}</span>
      {statuses.map((status, side) => (
        <Lead key={side} side={side} to={subject} onClick={() => follow(side, place(keys[side]))}>
          {status && statusWords(status as Status)}
        </Lead>
      ))}
    </div>
  );
}

function Sides({ compared, rows, follow }: { compared: Compared; rows: Shown[]; follow: Follow }) {
  const { runs, tasks, files, alike } = compared.comparison;
  return (
    <>
      <div class="sides">
        {runs.map((run, side) => (
          <ComparedRun
            key={side}
            side={side}
            run={run}
            reply={compared.replies[side]}
            path={rows[side]?.path ?? ""}
            follow={follow}
          />
        ))}
      </div>
      <Pairs title="Tasks" items={tasks}>
        {(pair, i) => <ComparedTask key={i} pair={pair} follow={follow} />}
      </Pairs>
      <Pairs title="Files that differ" items={files}>
        {(pair, i) => <ComparedFile key={i} pair={pair} contrast={compared.contrasts[i] ?? {}} follow={follow} />}
      </Pairs>
      <p class="about">
        {count(alike, files.length ? "other file" : "file")} ended alike.
        {files.some(({ difference }) => difference === "unknown") && " Where one is partial, it may or may not differ."}
      </p>
    </>
  );
}

/** Reads both runs as their files are now, and fails rather than leave out a file of either. */
async function read(engine: Engine, rows: Shown[]): Promise<Compared> {
  try {
    const sides = await Promise.all(rows.map((row) => asTheyAre(row.picked.map(named))));
    const files = sides.flat();
    const compare = () => engine.compare(files, sides[0]?.length ?? 0);
    return await readCurrent(engine, files, compare, () => true);
  } finally {
    engine.end();
  }
}

interface Props {
  rows: Shown[];
  /** It waits behind one of its runs, and comes back as it was left. */
  covered: boolean;
  /** What says that a run is being opened. Outside the dialog it would be out of reach. */
  status: ComponentChildren;
  open(row: Shown, place?: Place): void;
  onClose(): void;
}

export function Compare({ rows, covered, status, open, onClose }: Props) {
  const engine = useRef<Engine | undefined>(undefined);
  useLayoutEffect(() => () => engine.current?.end(), []);
  const { value, error } = useLoaded(rows, () => {
    engine.current = new Engine();
    return read(engine.current, rows);
  });

  const sheet = useRef<HTMLDivElement>(null);
  const left = useRef<{ top: number; focus: Element | null } | undefined>(undefined);
  useLayoutEffect(() => {
    const dialog = sheet.current?.closest("dialog");
    if (covered) {
      left.current = { top: sheet.current?.scrollTop ?? 0, focus: document.activeElement };
      dialog?.close();
    } else if (left.current) {
      dialog?.showModal();
      (left.current.focus as HTMLElement | null)?.focus({ preventScroll: true });
      sheet.current?.scrollTo(0, left.current.top);
    }
  }, [covered]);

  return (
    <Dialog title="Compare two runs" wide onClose={() => covered || onClose()}>
      <div class="comparison" ref={sheet} aria-busy={!value && !error}>
        {value && <Sides compared={value} rows={rows} follow={(side, place) => open(rows[side] as Shown, place)} />}
        {!value && !error && <p class="empty">Reading both runs…</p>}
        {error && (
          <p class="lack" role="alert">
            <Icon name="warning" />
            <span>
              <strong>These could not be compared:</strong> {error.replace(/\.?$/, ".")}
            </span>
          </p>
        )}
      </div>
      {!covered && status}
    </Dialog>
  );
}
