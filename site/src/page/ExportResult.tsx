// What the Share dialog shows of an export.
import { count, number, size } from "../replay/words";
import { Fold, Paged } from "../viewer/controls";
import { useLoaded } from "../viewer/hooks";
import type { Export } from "./engine";
import type { Exporter } from "./exporter";

/** In bytes. Larger previews would stall the page. */
const PREVIEWED_TEXT = 200_000;
const PREVIEWED_PAGE = 3_000_000;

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

export function Preview({ format, made: { content, preview } }: { format: string; made: Export }) {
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
  const rest = content.size > most ? `\n\n(The preview ends here, after ${size(most)}.)` : "";
  return (
    <>
      <textarea aria-label="Preview" class={preview && "brief"} readOnly value={text + rest} />
      {preview && <textarea aria-label="What the link holds" readOnly value={`The link holds this:\n\n${preview}`} />}
    </>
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
