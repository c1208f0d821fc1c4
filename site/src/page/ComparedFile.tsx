// A file in a comparison, which unfolds to show how the two runs differ on it.
import { useMemo, useState } from "preact/hooks";
import type { Between, Contrast, FilePair } from "../generated/calls";
import type { FileDiff } from "../generated/replay";
import { blocksOf } from "../replay/hunks";
import { Paged } from "../viewer/controls";
import { DiffBlock } from "../viewer/DiffLines";
import { useSmallScreen } from "../viewer/hooks";
import { Icon } from "../viewer/Icon";
import { pieces } from "../viewer/NetDiff";
import { type Follow, Lead } from "./ComparedRun";

function Code({ file, split = false }: { file: FileDiff; split?: boolean }) {
  const blocks = useMemo(() => pieces(blocksOf(file)), [file.hunks]);
  return (
    <div class="code">
      <Paged items={blocks} page={20}>
        {(block, i) => <DiffBlock key={i} path={file.path} block={block} split={split} />}
      </Paged>
    </div>
  );
}

/** The file as A left it, against the file as B did. */
function Together({ path, between: { hunks, text, note } }: { path: string; between: Between }) {
  const split = !useSmallScreen();
  return (
    <div class="contrast-box">
      <p class={split ? "contrast-title halves" : "contrast-title"}>
        <span>− As A left it</span> <span>+ As B left it</span>
      </p>
      {note && <p class="about">{note}</p>}
      <Code file={{ path, change: "modified", hunks, text }} split={split} />
    </div>
  );
}

/** What each run changed, where the two results cannot be set against each other. */
function Apart({ contrast: { first, second } }: { contrast: Contrast }) {
  const box = (file: FileDiff | undefined, name: string) =>
    file && (
      <div class="contrast-box">
        <p class="contrast-title">
          What {name} changed{!(first && second) && `. ${name === "A" ? "B" : "A"} did not change it`}
        </p>
        {file.note && <p class={file.partial ? "about partial" : "about"}>{file.note}</p>}
        <Code file={file} />
      </div>
    );
  return (
    <>
      {box(first, "A")}
      {box(second, "B")}
    </>
  );
}

export function ComparedFile({ pair, contrast, follow }: { pair: FilePair; contrast: Contrast; follow: Follow }) {
  const { path, changes } = pair;
  const [open, setOpen] = useState(false);
  return (
    <div class="pair">
      <button type="button" class="pair-file" aria-expanded={open} onClick={() => setOpen(!open)}>
        <Icon name="chevron" />
        <span class="mono">{path}</span>
      </button>
      {changes.map((words, side) => (
        <Lead key={side} side={side} to={path} onClick={() => follow(side, (session) => session.showFile(path))}>
          {words}
        </Lead>
      ))}
      {open && (
        <div class="contrast">
          {contrast.between ? <Together path={path} between={contrast.between} /> : <Apart contrast={contrast} />}
        </div>
      )}
    </div>
  );
}
