// One diff a file, as a pull request has them.
import { type ComponentChildren, h } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import type { FileDiff } from "../generated/replay";
import { type Block, blocksOf } from "../replay/hunks";
import { count, number } from "../replay/words";
import { Fold, Lines, Paged } from "./controls";
import { DiffBlock, type Gutter } from "./DiffLines";
import { showFile } from "./diffMoves";
import { Icon } from "./Icon";

/** Lines are drawn this many at a time, and only near the screen. */
const PIECE = 100;
export const LINE_HEIGHT = 19;

export function pieces<B extends Block>(blocks: B[]): B[] {
  return blocks.flatMap((block) => {
    if (block.fold) return [block];
    const cut: B[] = [];
    const replaces = block.lines.some(({ sign }) => sign === "-");
    for (const line of block.lines) {
      const last = cut.at(-1);
      // A change stays beside what it replaces, unless it is very long.
      const full = !last || last.lines.length >= (line.sign === " " || !replaces ? PIECE : 4 * PIECE);
      if (full) cut.push({ ...block, lines: [line] });
      else last.lines.push(line);
    }
    return cut;
  });
}

function WhenNear({ lines, children }: { lines: number; children: ComponentChildren }) {
  const ref = useRef<HTMLDivElement>(null);
  const [near, setNear] = useState(false);
  useEffect(() => {
    const root = ref.current?.closest(".sheet");
    const observer = new IntersectionObserver((all) => all.some((one) => one.isIntersecting) && setNear(true), {
      root,
      rootMargin: "600px",
    });
    if (ref.current) observer.observe(ref.current);
    return () => observer.disconnect();
  }, []);
  return near ? children : <div ref={ref} class="hunk" style={{ height: `${lines * LINE_HEIGHT}px` }} />;
}

interface Options {
  gutter: Gutter;
  /** Shows the two sides of a modified file beside each other. */
  split: boolean;
  onOpenStep(step: number): void;
}

function Hunks({ gutter, file, split }: Omit<Options, "onOpenStep"> & { file: FileDiff }) {
  const { path, hunks, text, origins, change } = file;
  const sides = split && change === "modified";
  return useMemo(
    () => (
      <div class="code">
        {pieces(blocksOf(file)).map((block, i) => {
          const shown = <DiffBlock key={i} gutter={gutter} path={path} block={block} split={sides} />;
          return block.fold ? shown : h(WhenNear, { key: i, lines: block.lines.length, children: shown });
        })}
      </div>
    ),
    [hunks, text, JSON.stringify(origins), sides, gutter],
  );
}

function Tags({ file: { change, test, generated, outside, partial } }: { file: FileDiff }) {
  return (
    <>
      {change !== "modified" && <span class={change === "added" ? "tag good" : "tag bad"}>{change}</span>}
      {test && <span class="tag">test</span>}
      {generated && <span class="tag">generated</span>}
      {outside && (
        <span class="tag" title="Outside the project">
          outside
        </span>
      )}
      {partial && <span class="tag partial">partial</span>}
    </>
  );
}

function File({ gutter, file, split, onOpenStep }: Options & { file: FileDiff }) {
  const { path, note, cause, partial } = file;
  const summary = (
    <>
      <span class="path">{path}</span>
      <Tags file={file} />
      <Lines added={file.added} removed={file.removed} />
    </>
  );
  return (
    <div class="file" data-path={path}>
      <Fold summary={summary} open={!file.generated && !file.outside}>
        {note && (
          <p class={partial ? "about partial" : "about"}>
            {partial && <Icon name="warning" />} {note}
            {cause && (
              <button type="button" class="link" onClick={() => onOpenStep(cause)}>
                Step {number(cause)}
              </button>
            )}
          </p>
        )}
        <Hunks gutter={gutter} file={file} split={split} />
      </Fold>
    </div>
  );
}

const FIRST_FILES = 200;

/** `seek` names a file to scroll to, and is asked once, when the diff is first drawn. */
export function NetDiff({ files, seek, ...options }: Options & { files: FileDiff[]; seek?(): string | undefined }) {
  const [sought] = useState(() => seek?.());
  useEffect(() => void (sought && showFile(sought)), []);
  const outside = files.filter((file) => file.outside).length;
  const heading = `List of ${count(files.length, "file")}${outside ? `, with ${outside} outside the project` : ""}`;
  const list = files.slice(0, FIRST_FILES).map((file) => (
    <button key={file.path} type="button" class="row" onClick={() => showFile(file.path)}>
      <span class="text mono keep-end">
        <bdi>{file.path}</bdi>
      </span>
      <Tags file={file} />
      <Lines added={file.added} removed={file.removed} />
    </button>
  ));
  return (
    <>
      {files.length > 1 && (
        <Fold class="contents" summary={heading} open={files.length <= 12}>
          {list}
        </Fold>
      )}
      <Paged items={files} page={Math.max(FIRST_FILES, files.findIndex(({ path }) => path === sought) + 1)}>
        {(file) => <File key={file.path} file={file} {...options} />}
      </Paged>
    </>
  );
}
