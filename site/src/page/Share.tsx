// What the Share dialog has for both a run and a review: redaction, the preview, and the buttons that send it.
import { signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { block, unpack } from "../bindings/packed";
import type { ExportOptions } from "../generated/calls";
import { count, size } from "../replay/words";
import { CopyButton, Dialog, download } from "../viewer/controls";
import { useLoaded } from "../viewer/hooks";
import { Icon } from "../viewer/Icon";
import { Hidden, Preparing, Preview, Travelling } from "./ExportResult";
import type { Exporter } from "./exporter";

export const DETAILS = {
  tasks: ["Tasks", "The list, verdicts and findings"],
  activity: ["Activity", "Plus step titles, commands, diffs"],
  full: ["Full", "Plus prose and outputs"],
};

const TYPING_MS = 200;

/** They last while the page is open, and are never stored. */
const ownWords = signal("");

export function Radios<T extends string>(props: {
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

export function Check(props: { checked: boolean; onChange(checked: boolean): void; children: ComponentChildren }) {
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

interface Props {
  title: string;
  exporter: Exporter;
  /** What the children have chosen. */
  choices: Omit<ExportOptions, "noRedact" | "words" | "viewer">;
  children: ComponentChildren;
  onClose(): void;
}

export function Share({ title, exporter, choices, children, onClose }: Props) {
  const [redact, setRedact] = useState(true);
  const words = ownWords.value;
  const [attempt, setAttempt] = useState(0);
  useEffect(() => () => exporter.cancel(), [exporter]);

  const { format } = choices;
  const options = { ...choices, noRedact: !redact, words: words.split(",").filter((word) => word.trim()) };
  const make = async () => exporter.make({ ...options, viewer: await unpack(block("viewer")).text() });
  const { value: made, error } = useLoaded(
    attempt + JSON.stringify(options),
    make,
    words || format === "link" ? TYPING_MS : 0,
  );

  return (
    <Dialog title={title} wide onClose={onClose}>
      <div class="share">
        <div class="options">
          {children}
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
          {made?.preview && format !== "link" && <Travelling sessions={made.preview} />}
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
