import { useState } from "preact/hooks";
import { count } from "../replay/words";
import { Dialog, Paged } from "../viewer/controls";

/** Counts files that gave no run, and opens to a sentence on each. */
export function LeftOut({ sentences, words, title }: { sentences: string[]; words: string; title: string }) {
  const [open, setOpen] = useState(false);
  if (!sentences.length) return null;
  return (
    <>
      <button type="button" class="link" onClick={() => setOpen(true)}>
        {count(sentences.length, "file")} {words}
      </button>
      {open && (
        <Dialog title={title} onClose={() => setOpen(false)}>
          <Paged items={sentences.toSorted()} page={50}>
            {(sentence) => (
              <p key={sentence} class="skip">
                {sentence}
              </p>
            )}
          </Paged>
        </Dialog>
      )}
    </>
  );
}
