// The choices of the Share dialog for one run.
import { useMemo, useState } from "preact/hooks";
import type { Detail } from "../generated/replay";
import { number } from "../replay/words";
import { Exporter } from "./exporter";
import type { Opened } from "./opener";
import { Check, DETAILS, Radios, Share } from "./Share";

const FORMATS = {
  html: ["HTML file", "Plays offline, in one file"],
  md: ["Markdown", "A pull request comment"],
  link: ["Link", "The replay is in the address"],
  svg: ["SVG picture", "The verdict and the task lanes"],
  json: ["JSON", "For programs"],
};
type Format = keyof typeof FORMATS;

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

export function ShareRun({ opened: { session, files }, onClose }: { opened: Opened; onClose(): void }) {
  const hosted = location.protocol.startsWith("http");
  const [format, setFormat] = useState<Format>("html");
  const [chosenDetail, setDetail] = useState<Detail>();
  const [quote, setQuote] = useState(false);
  const exporter = useMemo(() => new Exporter(files), [files]);
  const [baseUrl, setBaseUrl] = useState(hosted ? location.origin + location.pathname : storedBase());
  const [moment] = useState(session.moment);
  const [atMoment, setAtMoment] = useState(true);
  const moved = moment.step !== session.run.end || moment.task !== undefined;
  const plays = format !== "md" && format !== "svg";

  const detail = chosenDetail ?? (format === "link" ? "tasks" : "activity");
  const view = atMoment ? moment : { step: session.run.end };
  const choices = { format, detail, view, quote, baseUrl: baseUrl.trim() };

  return (
    <Share title="Share this replay" exporter={exporter} choices={choices} onClose={onClose}>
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
          Quote the request, the reply, remarks and failing tests
        </Check>
      )}
      {detail === "activity" && !quote && format !== "svg" && (
        <p class="soft small">Even unticked, the first line of each prompt and reply is included.</p>
      )}
      {moved && plays && (
        <Check checked={atMoment} onChange={setAtMoment}>
          Open at step {number(moment.step)}
          {moment.task && ", with this selection"}
        </Check>
      )}
    </Share>
  );
}
