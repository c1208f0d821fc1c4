// The choices of the Share dialog for a review.
import { useMemo, useState } from "preact/hooks";
import type { Detail } from "../generated/replay";
import { Exporter } from "./exporter";
import type { OpenReview } from "./review";
import { Check, DETAILS, Radios, Share } from "./Share";

const FORMATS = {
  html: ["HTML file", "Plays offline, in one file"],
  md: ["Markdown", "A pull request comment"],
  "agent-trace": ["Agent Trace", "Which model wrote each line"],
  json: ["JSON", "For programs"],
};
type Format = keyof typeof FORMATS;

export function ShareReview({ reviewed: { review, used }, onClose }: { reviewed: OpenReview; onClose(): void }) {
  const [format, setFormat] = useState<Format>("html");
  const [detail, setDetail] = useState<Detail>("activity");
  const [quote, setQuote] = useState(false);
  const [wholeSessions, setWholeSessions] = useState(false);
  const exporter = useMemo(() => new Exporter(used, review), [review]);
  const plays = format === "html" || format === "json";
  const choices = { format, detail, quote, wholeSessions: wholeSessions && plays, baseUrl: "", version: VERSION };

  return (
    <Share title="Share this review" exporter={exporter} choices={choices} onClose={onClose}>
      <Radios<Format> legend="Format" options={FORMATS} value={format} onChange={setFormat} />
      {format !== "agent-trace" && (
        <>
          <Radios<Detail> legend="Detail of the sessions" options={DETAILS} value={detail} onChange={setDetail} />
          {detail !== "full" && (
            <Check checked={quote} onChange={setQuote}>
              Quote the prompts, the words before each edit, and loose ends
            </Check>
          )}
          {detail === "activity" && !quote && (
            <p class="soft small">Even unticked, the first line of each prompt and reply is included.</p>
          )}
          {plays && (
            <Check checked={wholeSessions} onChange={setWholeSessions}>
              Include the prompts that wrote no line
            </Check>
          )}
        </>
      )}
    </Share>
  );
}
