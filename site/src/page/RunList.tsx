// The rows of the table of runs, under the headings that sort them.
import type { Hit } from "../generated/calls";
import { count } from "../replay/words";
import { Icon, stepIcon } from "../viewer/Icon";
import { RowButton, Rows } from "../viewer/Rows";
import { MarkIcon } from "../viewer/SummaryLine";
import { marker } from "../viewer/texts";
import { COLUMNS, type Column, reasonsOf, titleOf } from "./columns";
import type { Library, Shown } from "./library";

/** Of a row, in pixels, without and with a line that matches. */
const HEIGHTS = { wide: [34, 54], narrow: [68, 106] } as const;

function Cell({ column, row, narrow }: { column: Column; row: Shown; narrow: boolean }) {
  // A narrow row has no headings over it, so a bare figure needs its noun.
  const text = narrow && column === "Prompts" ? count(row.prompts, "prompt") : COLUMNS[column].text(row);
  return (
    <span class={`text run-${column}`}>
      {column === "Tests" && row.testMark && <MarkIcon mark={row.testMark} />}
      {column === "Warnings" && row.warnings > 0 && <Icon name="warning" label="warnings:" />} {text}{" "}
    </span>
  );
}

function Match({ hit, query }: { hit: Hit; query: string }) {
  return (
    <span class="text run-match">
      <Icon name={stepIcon(hit)} label={`${hit.kind}:`} /> {marker({ query, visited: -1 })(hit.line)}
    </span>
  );
}

interface Props {
  library: Library;
  columns: Column[];
  narrow: boolean;
  open(row: Shown): void;
}

function Row({ library, columns, narrow, open, row, tabIndex }: Props & { row: Shown; tabIndex: number }) {
  return (
    <>
      <label class={row.needsLook ? "tick needs-look" : "tick"}>
        <input
          type="checkbox"
          aria-label={`Compare ${titleOf(row)}`}
          tabIndex={0}
          checked={library.ticked.value.some(({ id }) => id === row.id)}
          onChange={() => library.tick(row)}
        />
      </label>
      <RowButton
        class="row run"
        data-run={row.id}
        title={[row.path, reasonsOf(row).join(", ")].join("\n").trim()}
        tabIndex={tabIndex}
        onPress={() => open(row)}
      >
        {columns.map((column) => (
          <Cell key={column} column={column} row={row} narrow={narrow} />
        ))}
        {row.match && <Match hit={row.match} query={library.grep.value?.query.text ?? ""} />}
      </RowButton>
    </>
  );
}

export function RunList(props: Props) {
  const { library, columns, narrow } = props;
  const [shown, order] = [library.shown.value, library.order.value];
  const height = HEIGHTS[narrow ? "narrow" : "wide"][shown[0]?.match ? 1 : 0];
  const style = {
    "--columns": columns.map((column) => COLUMNS[column].width).join(" "),
    "--title-column": `${columns.indexOf("Title") + 1}`,
  };
  return (
    <div class="run-list" style={style}>
      <fieldset class="run-heads run" aria-label="Sort by">
        {columns.map((column) => (
          <button
            key={column}
            type="button"
            class={`run-${column}`}
            aria-pressed={order.column === column}
            onClick={() => library.sortBy(column)}
          >
            {column} {order.column === column && <Icon name={order.reversed ? "up" : "down"} />}
          </button>
        ))}
      </fieldset>
      <Rows label="Runs" count={shown.length} height={height} digits={0} whole={100} follow={-1} cue={0}>
        {(index, tabIndex) => <Row {...props} row={shown[index] as Shown} tabIndex={tabIndex} />}
      </Rows>
    </div>
  );
}
