// What the user said at a call: a refusal, a plan sent back, or an answer. Go words it.
import type { SummaryLine } from "../generated/replay";
import { titled } from "./texts";

/** For a row. What was refused is cut short before the quotation is. */
export function RemarkPhrase({ lines }: { lines: SummaryLine[] }) {
  const { label, code } = lines[0] ?? {};
  const text = lines.flatMap(({ text }) => text || []).join(", ");
  const [, subject, quotation = text] = /^([^“]+): (“.*)$/.exec(text) ?? [];
  return (
    <span class="remark-phrase">
      <strong>{label}</strong>{" "}
      {(code || subject) && (
        <span class="subject">
          <span class={code ? "text mono" : "text"}>{code || subject}</span>
          {quotation && ": "}
        </span>
      )}
      {quotation && <span class="text">{titled(quotation)}</span>}
    </span>
  );
}

/** For a step's detail: each answer under its question. */
export function RemarkQuote({ line: { label, code, text, details } }: { line: SummaryLine }) {
  return (
    <blockquote class="remark-quote">
      {details && <p class="soft">{titled(details.join(" "))}</p>}
      <p>
        <strong>{label}</strong> {code && <code>{code}</code>}
        {code && text && ": "}
        {titled(text)}
      </p>
    </blockquote>
  );
}
