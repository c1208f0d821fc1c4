import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { block, unpack } from "../bindings/packed";
import { count, number, size } from "../replay/words";
import { CopyButton, Dialog, Fold, Paged } from "../viewer/controls";
import { useLoaded } from "../viewer/hooks";
import { Icon } from "../viewer/Icon";
import type { Export } from "./engine";
import type { Opened } from "./opener";

const FORMATS = {
  html: ["HTML file", "Plays offline, in one file"],
  md: ["Markdown", "A pull request comment"],
  link: ["Link", "The replay is in the address"],
  svg: ["SVG picture", "The task lanes"],
  json: ["JSON", "For programs"],
};
const DETAILS = {
  tasks: ["Tasks", "The list, findings and outcome"],
  activity: ["Activity", "Plus step titles, commands, diffs"],
  full: ["Full", "Plus prose and outputs"],
};
type Format = keyof typeof FORMATS;
type Detail = keyof typeof DETAILS;

/** In bytes. Larger previews would stall the page. */
const PREVIEWED_TEXT = 200_000;
const PREVIEWED_PAGE = 3_000_000;
const TYPING_MS = 200;
const BASE_KEY = "taskreplay.baseUrl";

/** Browsers can refuse storage to a page, and the address is then asked for again. */
function storedBase(value?: string): string {
  try {
    if (value !== undefined) localStorage.setItem(BASE_KEY, value);
    return localStorage.getItem(BASE_KEY) ?? "";
  } catch {
    return "";
  }
}

function Radios<T extends string>(props: {
  legend: string;
  options: Record<T, string[]>;
  value: T;
  onChange(value: T): void;
}) {
  return (
    <fieldset>
      <legend>{props.legend}</legend>
      {(Object.entries(props.options) as [T, string[]][]).map(([value, [title, note]]) => (
        <label key={value} class="option">
          <input
            type="radio"
            name={props.legend}
            value={value}
            checked={value === props.value}
            onChange={() => props.onChange(value)}
          />
          {title} <span class="soft small">{note}</span>
        </label>
      ))}
    </fieldset>
  );
}

function Check(props: { checked: boolean; onChange(checked: boolean): void; children: ComponentChildren }) {
  return (
    <label class="option">
      <input
        type="checkbox"
        checked={props.checked}
        onChange={(event) => props.onChange(event.currentTarget.checked)}
      />
      {props.children}
    </label>
  );
}

function Preview({ format, content }: { format: Format; content: Blob }) {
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
  return <textarea aria-label="Preview" readOnly value={text + rest} />;
}

function Hidden({ hidden }: Pick<Export, "hidden">) {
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

function download(content: Blob, name: string): void {
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(content), download: name });
  link.click();
  setTimeout(URL.revokeObjectURL, 60_000, link.href);
}

export function Share({ opened: { session, engine }, onClose }: { opened: Opened; onClose(): void }) {
  const hosted = location.protocol.startsWith("http");
  const [format, setFormat] = useState<Format>("html");
  const [chosenDetail, setDetail] = useState<Detail>();
  const [redact, setRedact] = useState(true);
  const [words, setWords] = useState("");
  const [baseUrl, setBaseUrl] = useState(hosted ? location.origin + location.pathname : storedBase());
  const [moment] = useState(session.moment);
  const [atMoment, setAtMoment] = useState(true);
  const moved = moment.step !== session.run.end || moment.task !== undefined;
  const plays = format !== "md" && format !== "svg";

  const detail = chosenDetail ?? (format === "link" ? "tasks" : "activity");
  const options = {
    format,
    detail,
    view: atMoment ? moment : { step: session.run.end },
    noRedact: !redact,
    words: words.split(",").filter((word) => word.trim()),
    baseUrl: baseUrl.trim(),
  };
  const make = async () => engine.export({ ...options, viewer: await unpack(block("viewer")).text() });
  const { value: made, error } = useLoaded(JSON.stringify(options), make, words || format === "link" ? TYPING_MS : 0);
  // The file's name travels too, so it is not taken from a transcript's name that has a word to hide.
  const stem = session.run.replay.name?.split(".")[0] ?? "";
  const safe = stem && !/@/.test(stem) && !made?.hidden?.some(({ kind }) => kind === "word");

  return (
    <Dialog title="Share this replay" wide onClose={onClose}>
      <div class="share">
        <div class="options">
          <Radios<Format> legend="Format" options={FORMATS} value={format} onChange={setFormat} />
          {format === "link" && !hosted && (
            <label class="field">
              Address of a hosted copy of this page
              <input
                type="url"
                placeholder="https://example.com/taskreplay/"
                value={baseUrl}
                onInput={({ currentTarget: { value } }) => {
                  setBaseUrl(value);
                  storedBase(value);
                }}
              />
            </label>
          )}
          <Radios<Detail> legend="Detail" options={DETAILS} value={detail} onChange={setDetail} />
          {moved && plays && (
            <Check checked={atMoment} onChange={setAtMoment}>
              Open at step {number(moment.step)}
              {moment.task && ", with this selection"}
            </Check>
          )}
          <fieldset>
            <legend>Redaction</legend>
            <Check checked={redact} onChange={setRedact}>
              Hide secrets, e-mail addresses and user names
            </Check>
            <label class="field">
              More words to hide, with commas between
              <input
                type="text"
                autocomplete="off"
                value={words}
                onInput={(event) => setWords(event.currentTarget.value)}
              />
            </label>
          </fieldset>
          {made && <Hidden hidden={made.hidden} />}
        </div>
        <div class="result">
          <div class="frame" aria-busy={!made && !error}>
            {made ? (
              <Preview format={format} content={made.content} />
            ) : (
              <p class="empty">{error ? `${error[0]?.toUpperCase()}${error.slice(1)}` : "Preparing…"}</p>
            )}
          </div>
          {made?.warnings?.map((warning) => (
            <p key={warning} class="warning" role="alert">
              <Icon name="warning" /> {warning}
            </p>
          ))}
          <div class="send">
            <p>
              <strong>
                {made && (format === "link" ? count(made.content.size, "character") : size(made.content.size))}
              </strong>{" "}
              <span class="soft">
                {redact ? "Patterns cannot catch every secret. Look before you share." : "Secrets are not hidden."}
              </span>
            </p>
            {format !== "html" && (
              <CopyButton
                label="Copy"
                class={format === "link" || format === "md" ? "primary" : ""}
                disabled={!made}
                text={() => made?.content.text() ?? ""}
              />
            )}
            {format !== "link" && (
              <button
                type="button"
                class={format === "md" ? "" : "primary"}
                disabled={!made}
                onClick={() => made && download(made.content, `${safe ? stem : "run"}.replay.${format}`)}
              >
                Download
              </button>
            )}
          </div>
        </div>
      </div>
    </Dialog>
  );
}
