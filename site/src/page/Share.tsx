import { signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { block, unpack } from "../bindings/packed";
import { count, number, size } from "../replay/words";
import { CopyButton, Dialog, download } from "../viewer/controls";
import { useLoaded } from "../viewer/hooks";
import { Icon } from "../viewer/Icon";
import { Hidden, Preparing, Preview } from "./ExportResult";
import { Exporter } from "./exporter";
import type { Opened } from "./opener";

const FORMATS = {
  html: ["HTML file", "Plays offline, in one file"],
  md: ["Markdown", "A pull request comment"],
  link: ["Link", "The replay is in the address"],
  svg: ["SVG picture", "The task lanes"],
  json: ["JSON", "For programs"],
};
const DETAILS = {
  tasks: ["Tasks", "The list, verdicts and findings"],
  activity: ["Activity", "Plus step titles, commands, diffs"],
  full: ["Full", "Plus prose and outputs"],
};
type Format = keyof typeof FORMATS;
type Detail = keyof typeof DETAILS;

const TYPING_MS = 200;
const BASE_KEY = "taskreplay.baseUrl";

/** They last while the page is open, and are never stored. */
const ownWords = signal("");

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

export function Share({ opened: { session, files }, onClose }: { opened: Opened; onClose(): void }) {
  const hosted = location.protocol.startsWith("http");
  const [format, setFormat] = useState<Format>("html");
  const [chosenDetail, setDetail] = useState<Detail>();
  const [redact, setRedact] = useState(true);
  const [quote, setQuote] = useState(false);
  const words = ownWords.value;
  const [attempt, setAttempt] = useState(0);
  const exporter = useMemo(() => new Exporter(files), [files]);
  useEffect(() => () => exporter.cancel(), [exporter]);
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
    quote,
    noRedact: !redact,
    words: words.split(",").filter((word) => word.trim()),
    baseUrl: baseUrl.trim(),
  };
  const make = async () => exporter.make({ ...options, viewer: await unpack(block("viewer")).text() });
  const { value: made, error } = useLoaded(
    attempt + JSON.stringify(options),
    make,
    words || format === "link" ? TYPING_MS : 0,
  );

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
          {detail !== "full" && format !== "svg" && (
            <Check checked={quote} onChange={setQuote}>
              Quote the request, the reply and failing tests
            </Check>
          )}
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
                onInput={(event) => (ownWords.value = event.currentTarget.value)}
              />
            </label>
          </fieldset>
          {made && <Hidden hidden={made.hidden} />}
        </div>
        <div class="result">
          <div class="frame" aria-busy={!made && !error}>
            {made ? (
              <Preview format={format} made={made} />
            ) : error ? (
              <p class="empty">
                {`${error[0]?.toUpperCase()}${error.slice(1)}. `}
                <button type="button" class="link" onClick={() => setAttempt(attempt + 1)}>
                  Try again
                </button>
              </p>
            ) : (
              <Preparing exporter={exporter} />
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
                onClick={() => made && download(made.content, made.name)}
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
