// Two runs side by side.
import { h } from "preact";
import { useEffect, useMemo } from "preact/hooks";
import type { Comparison, Side } from "../generated/calls";
import type { Status } from "../generated/replay";
import { count, statusWords } from "../replay/words";
import { Dialog, Paged } from "../viewer/controls";
import { useLoaded } from "../viewer/hooks";
import { SummaryLines } from "../viewer/Summary";
import { Engine } from "./engine";
import type { Picked } from "./files";
import type { Listed } from "./library";

const SIGNS = new Map([
  ["passed", "●"],
  ["failed", "✕"],
]);
/** Of the checks that crowd one of this many places, the last is drawn. */
const PLACES = 50;

function Lane({ side: { checks, steps } }: { side: Side }) {
  const places = new Map(checks.map((check) => [Math.round((PLACES * check.step) / steps), check]));
  const failed = checks.filter(({ result }) => result === "failed").length;
  const words = `${count(checks.length, "check")}, ${failed} failed`;
  return (
    <>
      <div class="check-lane" role="img" aria-label={words}>
        {Array.from(places, ([place, { step, result, summary }]) => (
          <span
            key={step}
            class={result}
            style={{ left: `${(100 * place) / PLACES}%` }}
            title={`Step ${step}: ${summary}`}
          >
            {SIGNS.get(result) ?? "○"}
          </span>
        ))}
      </div>
      <p class="soft small">{words}</p>
    </>
  );
}

function Table({ title, rows }: { title: string; rows: string[][] }) {
  const row = (cells: string[], kind: string) =>
    h("div", { class: kind }, ...cells.map((cell) => h("span", null, cell || "—")));
  return rows.length ? (
    <div class="pairs">
      {row([title, "A", "B"], "soft")}
      <Paged items={rows} page={40}>
        {(cells) => row(cells, "")}
      </Paged>
    </div>
  ) : null;
}

interface Props {
  rows: Listed[];
  open(files: Picked[]): void;
}

function Sides({ comparison: { runs, tasks, files, alike }, rows, open }: Props & { comparison: Comparison }) {
  const status = (name: string) => name && statusWords(name as Status);
  return (
    <>
      <div class="sides">
        {runs.map((side, i) => (
          <div key={i}>
            <h2>
              <span class="tag">{"AB"[i]}</span>
              <span class="text">{[side.producer, side.outcome.model].filter(Boolean).join(" · ")}</span>
              <button type="button" class="link" onClick={() => open(rows[i]?.picked ?? [])}>
                Open {"AB"[i]}
              </button>
            </h2>
            <p class="text soft small keep-end">
              <bdi>{rows[i]?.path}</bdi>
            </p>
            <Lane side={side} />
            <SummaryLines lines={side.summary} />
          </div>
        ))}
      </div>
      <Table title="Task" rows={tasks.map(({ subject, statuses }) => [subject, ...statuses.map(status)])} />
      <Table title="File that differs" rows={files.map(({ path, changes }) => [path, ...changes])} />
      <p class="about">{count(alike, "file")} ended alike. Where one is partial, it may or may not differ.</p>
    </>
  );
}

export function Compare({ rows, open, onClose }: Props & { onClose(): void }) {
  const engine = useMemo(() => new Engine(), []);
  useEffect(() => () => engine.end(), [engine]);
  const { value, error } = useLoaded(engine, () => engine.compare(rows[0]?.picked ?? [], rows[1]?.picked ?? []));
  return (
    <Dialog title="Compare two runs" wide onClose={onClose}>
      <div class="comparison" aria-busy={!value && !error}>
        {value ? (
          <Sides comparison={value} rows={rows} open={open} />
        ) : (
          <p class="empty">{error ?? "Reading both runs…"}</p>
        )}
      </div>
    </Dialog>
  );
}
