import { useRef, useState } from "preact/hooks";
import { isTyping, useWindowEvent } from "../viewer/hooks";
import { Icon, IconButton } from "../viewer/Icon";
import { ReviewViewer } from "../viewer/review/ReviewViewer";
import { Viewer } from "../viewer/Viewer";
import { asTheyAre } from "./current";
import type { Example } from "./examples";
import { fromHandles, fromList, fromTransfer, named, type Picked } from "./files";
import { Landing } from "./Landing";
import { LeftOut } from "./LeftOut";
import type { Opener } from "./opener";
import { Runs } from "./Runs";
import type { OpenReview } from "./review";
import { ShareReview } from "./ShareReview";
import { ShareRun } from "./ShareRun";
import { Failure, Freshness, Loading, PatchWaits } from "./status";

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
  openExample(which: Example): void;
  goHome(): void;
  showRuns(): void;
}

declare const showOpenFilePicker: ((options: { multiple: boolean }) => Promise<FileSystemFileHandle[]>) | undefined;

export function App({ opener, openExample, goHome, showRuns }: Props) {
  const library = opener.library.value;
  const home = <IconButton icon="logo" label="Back to the start" onClick={goHome} />;
  const [opened, reviewed] = [opener.opened.value, opener.reviewed.value];
  const covered = Boolean(opened ?? reviewed);
  /** The id of the run whose Share dialog is open, or the review. */
  const [sharing, setSharing] = useState<number | OpenReview>();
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
    kept.current = [...keep];
    folder.current?.click();
  };
  const take = (input: HTMLInputElement, others: Picked[] = []) => {
    const picked = fromList(input.files ?? []);
    input.value = ""; // so that the same file can be chosen again
    if (picked.length || input === folder.current) opener.open([...others, ...picked]);
  };

  const status = (
    <>
      <Loading opener={opener} />
      <Failure opener={opener} />
      {(covered || library) && <PatchWaits opener={opener} pickFolder={() => pickFolder()} />}
    </>
  );
  const back = library ? (
    <button type="button" class="link" onClick={showRuns}>
      <Icon name="back" /> {library.compared.value ? "Compare" : "Runs"}
    </button>
  ) : (
    home
  );
  const open = (
    <button type="button" title="Open other files" onClick={pickFiles}>
      <Icon name="file" />
      <span class="label">Open</span>
    </button>
  );
  const share = (
    <button type="button" class="primary" onClick={() => setSharing(opened?.id ?? reviewed)}>
      <Icon name="share" />
      Share
    </button>
  );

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
          title={opened.title}
          home={back}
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
              {open}
              <IconButton icon="folder" label="Open a folder" onClick={() => pickFolder()} />
              {share}
            </>
          }
        />
      ) : reviewed ? (
        <ReviewViewer
          key={reviewed}
          review={reviewed.review}
          open={(place) => reviewed.engine.session(place)}
          home={back}
          actions={
            <>
              <LeftOut sentences={reviewed.problems} words="could not be read" title="What could not be read" />
              {open}
              {/* A saved review is an export already, and lacks what another would be made from. */}
              {!reviewed.review.detail && (
                <>
                  <IconButton
                    icon="folder"
                    label="Add a folder of sessions"
                    onClick={() => pickFolder(reviewed.files)}
                  />
                  {share}
                </>
              )}
            </>
          }
        />
      ) : library ? null : (
        <Landing
          patch={opener.patch.value}
          forgetPatch={() => (opener.patch.value = undefined)}
          watch={typeof showOpenFilePicker === "undefined" ? undefined : watch}
          awaited={opener.awaited.value}
          pickFiles={pickFiles}
          pickFolder={() => pickFolder()}
          openExample={openExample}
        />
      )}
      {opened && sharing === opened.id && <ShareRun opened={opened} onClose={() => setSharing(undefined)} />}
      {reviewed && sharing === reviewed && <ShareReview reviewed={reviewed} onClose={() => setSharing(undefined)} />}
      {(covered || !library?.compared.value) && status}
      {library && (
        <Runs
          key={library.finished}
          library={library}
          covered={covered}
          home={home}
          status={status}
          open={({ picked, title }, place) =>
            opener.open(picked.map(named), { merge: true, listed: true, title, place })
          }
          openAll={() => opener.open(asTheyAre(library.files.map(named)), { merge: true })}
        />
      )}
      {dragging && <div class="dropping">Drop to open</div>}
    </>
  );
}
