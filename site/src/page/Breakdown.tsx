// A small table of the Overview, in which each line leads to its runs.
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { number } from "../replay/words";

const FIRST_LINES = 10;

interface Props<T> {
  title: string;
  /** Stands over the names. */
  heading: string;
  lines: T[];
  name(line: T): ComponentChildren;
  /** By heading. A column that is empty in every line is left out. */
  figures: Record<string, (line: T) => string>;
  bar?(line: T): ComponentChildren;
  lead(line: T): void;
}

export function Breakdown<T extends { name: string }>({ title, heading, lines, name, figures, bar, lead }: Props<T>) {
  const [whole, setWhole] = useState(false);
  if (!lines.length) return null;
  const columns = Object.entries(figures).filter(([, figure]) => lines.some(figure));
  return (
    <section class={columns.length > 3 ? "breakdown many" : "breakdown"} style={{ "--figures": `${columns.length}` }}>
      <h2>{title}</h2>
      <table aria-label={title}>
        <thead>
          <tr>
            <th scope="col">{heading}</th>
            {columns.map(([heading]) => (
              <th key={heading} scope="col">
                {heading}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {(whole ? lines : lines.slice(0, FIRST_LINES)).map((line, i) => (
            <tr key={i}>
              <th scope="row">
                {line.name ? (
                  <button type="button" title={line.name} onClick={() => lead(line)}>
                    <span class="text">{name(line)}</span>
                  </button>
                ) : (
                  <span class="soft">Not recorded</span>
                )}
                {bar?.(line)}
              </th>
              {columns.map(([heading, figure]) => (
                <td key={heading}>{figure(line)}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      {lines.length > FIRST_LINES && (
        <button type="button" class="link" onClick={() => setWhole(!whole)}>
          {whole ? "Show fewer" : `Show all ${number(lines.length)}`}
        </button>
      )}
    </section>
  );
}
