// What the Share dialog shows of an export.
import { count, number, size } from "../replay/words";
import { Fold, Paged } from "../viewer/controls";
import { useLoaded } from "../viewer/hooks";
import type { Export } from "./engine";
import type { Exporter } from "./exporter";

/** In bytes. Larger previews would stall the page. */
const PREVIEWED_TEXT = 200_000;
const PREVIEWED_PAGE = 3_000_000;

const LINK_HOLDS = "Besides statuses, verdicts, counts and times, the link holds these texts:";

export function Preparing({ exporter }: { exporter: Exporter }) {
  return (
    <div class="empty preparing">
      Preparing…
      <progress aria-label="Prepared so far" value={exporter.progress.value} />
      <button type="button" onClick={() => exporter.cancel()}>
        Cancel
      </button>
    </div>
  );
}

export function Preview({ format, made }: { format: string; made: Export }) {
  const { content } = made;
  const preview = format === "link" ? made.preview : undefined;
  const most = format === "html" || format === "svg" ? PREVIEWED_PAGE : PREVIEWED_TEXT;
  const { value: text } = useLoaded(content, () => content.slice(0, most).text());
  if (text === undefined) return null;
  if (format === "html" || format === "svg") {
    if (content.size > most)
      return <p class="empty">This is too large to preview. Download it and open it before you share it.</p>;
    if (format === "svg")
      return <img alt="The exported lanes" src={`data:image/svg+xml,${encodeURIComponent(text)}`} />;
    return <iframe title="Preview of the exported file" sandbox="allow-scripts" srcdoc={text} />;
  }
  const rest = (length: number) => (length > most ? `\n\n(The preview ends here, after ${size(most)}.)` : "");
  return (
    <>
      <textarea aria-label="Preview" class={preview && "brief"} readOnly value={text + rest(content.size)} />
      {preview && (
        <textarea
          aria-label="What the link holds"
          readOnly
          value={`${LINK_HOLDS}\n\n${preview.slice(0, most)}${rest(preview.length)}`}
        />
      )}
    </>
  );
}

/** Says which prompts of each of a review's sessions the export holds. Go gives a line for each. */
export function Travelling({ sessions }: { sessions: string }) {
  return (
    <Fold summary="What it holds of each session" open>
      <div class="travelling">
        <Paged items={sessions.trim().split("\n")} page={4}>
          {(line) => <p key={line}>{line}</p>}
        </Paged>
      </div>
    </Fold>
  );
}

export function Hidden({ hidden }: Pick<Export, "hidden">) {
  const total = hidden?.reduce((sum, item) => sum + item.count, 0);
  if (!hidden || !total) return <p class="soft">Nothing was hidden.</p>;
  return (
    <Fold summary={`Hidden: ${count(total, "item")}`} open>
      <div class="hidden-list">
        <Paged items={hidden} page={8}>
          {({ kind, hint, count: times }, i) => (
            <span key={i} class="tag">
              {kind} <code>{hint}</code>
              {times > 1 && ` ×${number(times)}`}
            </span>
          )}
        </Paged>
      </div>
    </Fold>
  );
}
