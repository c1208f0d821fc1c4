import { useRef, useState } from "preact/hooks";
import { isTyping, useWindowEvent } from "../viewer/hooks";
import { Icon, IconButton } from "../viewer/Icon";
import { Viewer } from "../viewer/Viewer";
import { fromHandles, fromList, fromTransfer, named, type Picked } from "./files";
import { Landing } from "./Landing";
import type { Opener } from "./opener";
import { Runs } from "./Runs";
import { Share } from "./Share";
import { Failure, Freshness, Loading } from "./status";

/** Takes drops and pastes anywhere on the page, and says whether files are being dragged over it. */
function useTransfers(open: (files: Promise<Picked[]>) => void): boolean {
  const [dragging, setDragging] = useState(false);
  const hasFiles = (event: DragEvent) => event.dataTransfer?.types.includes("Files");
  useWindowEvent("dragover", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    setDragging(true);
  });
  useWindowEvent("dragleave", (event) => event.relatedTarget ?? setDragging(false));
  useWindowEvent("drop", (event) => {
    setDragging(false);
    if (!event.dataTransfer || !hasFiles(event)) return;
    event.preventDefault();
    open(fromTransfer(event.dataTransfer));
  });
  useWindowEvent("paste", (event) => {
    if (event.clipboardData?.items.length && !isTyping(event)) open(fromTransfer(event.clipboardData));
  });
  return dragging;
}

interface Props {
  opener: Opener;
  openExample(): void;
  goHome(): void;
  showRuns(): void;
}

declare const showOpenFilePicker: ((options: { multiple: boolean }) => Promise<FileSystemFileHandle[]>) | undefined;

export function App({ opener, openExample, goHome, showRuns }: Props) {
  const library = opener.library.value;
  const home = <IconButton icon="logo" label="Back to the start" onClick={goHome} />;
  const opened = opener.opened.value;
  const [sharing, setSharing] = useState<number>();
  const [files, folder] = [useRef<HTMLInputElement>(null), useRef<HTMLInputElement>(null)];
  /** Files that stay open beside the next folder. */
  const kept = useRef<Picked[]>([]);
  const dragging = useTransfers((picking) => opener.open(picking));

  const pickFiles = () => files.current?.click();
  const watch = () =>
    showOpenFilePicker?.({ multiple: true }).then(
      (handles) => opener.open(fromHandles(handles)),
      () => {}, // the picker was closed
    );
  const pickFolder = (keep: Picked[] = []) => {
    kept.current = keep;
    folder.current?.click();
  };
  const take = (input: HTMLInputElement, others: Picked[] = []) => {
    const picked = fromList(input.files ?? []);
    input.value = ""; // so that the same file can be chosen again
    if (picked.length || input === folder.current) opener.open([...others, ...picked]);
  };

  return (
    <>
      <input ref={files} type="file" multiple hidden onChange={(event) => take(event.currentTarget)} />
      <input
        ref={folder}
        type="file"
        {...{ webkitdirectory: true }}
        hidden
        onChange={(event) => take(event.currentTarget, kept.current.splice(0))}
      />
      {opened ? (
        <Viewer
          key={opened.id}
          session={opened.session}
          title={library?.rows.peek().find(({ picked }) => picked[0]?.name === opened.files[0]?.name)?.title}
          home={
            library ? (
              <button type="button" class="link" onClick={showRuns}>
                <Icon name="back" /> Runs
              </button>
            ) : (
              home
            )
          }
          freshness={<Freshness opened={opened} />}
          addSubagents={
            !opened.session.run.replay.detail && (
              <button type="button" class="link" onClick={() => pickFolder([...opened.files])}>
                Add that folder
              </button>
            )
          }
          actions={
            <>
              <button type="button" title="Open other files" onClick={pickFiles}>
                <Icon name="file" />
                <span class="label">Open</span>
              </button>
              <IconButton icon="folder" label="Open a folder" onClick={() => pickFolder()} />
              <button type="button" class="primary" onClick={() => setSharing(opened.id)}>
                <Icon name="share" />
                Share
              </button>
            </>
          }
        />
      ) : library ? null : (
        <Landing
          watch={typeof showOpenFilePicker === "undefined" ? undefined : watch}
          awaited={opener.awaited.value}
          pickFiles={pickFiles}
          pickFolder={() => pickFolder()}
          openExample={openExample}
        />
      )}
      {opened && sharing === opened.id && <Share opened={opened} onClose={() => setSharing(undefined)} />}
      <Loading opener={opener} />
      <Failure opener={opener} />
      {library && (
        <Runs
          key={library.finished}
          library={library}
          covered={Boolean(opened)}
          home={home}
          open={(picked) => opener.open(picked.map(named), { merge: true })}
        />
      )}
      {dragging && <div class="dropping">Drop to open</div>}
    </>
  );
}
