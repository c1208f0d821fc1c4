// The search box and the filters, which the table of runs and its Overview share.
import { useRef, useState } from "preact/hooks";
import { count, number } from "../replay/words";
import { Icon } from "../viewer/Icon";
import { LeftOut } from "./LeftOut";
import type { Choices, Library } from "./library";

const PERIODS = new Map([
  ["1", "Last 24 hours"],
  ["7", "Last 7 days"],
  ["30", "Last 30 days"],
]);

/** What each filter is called on the chip that removes it. */
const LABELS = {
  repository: "Project",
  days: "Date",
  branch: "Branch",
  changed: "Changed",
  day: "Day",
  agent: "Agent",
  model: "Model",
  ran: "Ran",
  failed: "Failed or refused",
} satisfies Partial<Record<keyof Choices, string>>;
type Named = keyof typeof LABELS;

const byName = (options: [string, string][]) => new Map(options.sort((a, b) => a[1].localeCompare(b[1])));

const projectsOf = ({ view }: Library) =>
  byName(Object.values(view.value?.projects ?? {}).map(({ repository, name }) => [repository, name]));

function branchesOf({ runs, view, choices }: Library): Map<string, string> {
  const { repository, branch } = choices.value;
  const all = [...runs.value.values()].flatMap(({ row }) =>
    !repository || view.value?.projects[row.project ?? ""]?.repository === repository ? (row.branches ?? []) : [],
  );
  return byName([...new Set(all.concat(branch || []))].map((name) => [name, name]));
}

function Menu(props: {
  label: string;
  any: string;
  options: Map<string, string>;
  value?: string;
  set(value: string): void;
}) {
  return (
    <select aria-label={props.label} onChange={(event) => props.set(event.currentTarget.value)}>
      {[["", props.any], ...props.options].map(([value, name]) => (
        <option key={value} value={value} selected={value === (props.value ?? "")}>
          {name}
        </option>
      ))}
    </select>
  );
}

function ProjectAndDate({ library }: { library: Library }) {
  const { repository, days } = library.choices.value;
  return (
    <>
      <Menu
        label="Project"
        any="All projects"
        options={projectsOf(library)}
        value={repository}
        set={(repository) => library.choose({ repository })}
      />
      <Menu
        label="Date"
        any="Any time"
        options={PERIODS}
        value={`${days || ""}`}
        set={(days) => library.choose({ days: Number(days) })}
      />
    </>
  );
}

function BranchAndFile({ library }: { library: Library }) {
  const { branch, changed = "" } = library.choices.value;
  return (
    <>
      <Menu
        label="Branch"
        any="Any branch"
        options={branchesOf(library)}
        value={branch}
        set={(branch) => library.choose({ branch })}
      />
      <input
        type="search"
        aria-label="Changed file"
        placeholder="Changed file, as in src/cart.ts"
        spellcheck={false}
        autocapitalize="off"
        value={changed}
        onInput={(event) => library.choose({ changed: event.currentTarget.value })}
      />
    </>
  );
}

function SearchBox({ library }: { library: Library }) {
  const { text, said } = library.sought.value;
  return (
    <>
      <input
        type="search"
        aria-label="Search the runs"
        placeholder={said ? "Search prompts, replies, commands, edits" : "Search titles, projects and paths"}
        value={text}
        onInput={(event) => library.seek({ text: event.currentTarget.value })}
      />
      <fieldset class="segments" aria-label="Search in">
        <button type="button" aria-pressed={!said} onClick={() => library.seek({ said: false })}>
          Titles
        </button>
        <button type="button" aria-pressed={said} onClick={() => library.seek({ said: true })}>
          What was said
        </button>
      </fieldset>
    </>
  );
}

/** Says how far the search of what was said has come, and lets it look further. */
function Searching({ library }: { library: Library }) {
  const [grep, total] = [library.grep.value, library.runs.value.size];
  const left = grep?.left.value ?? 0;
  const problems = grep?.problems.value ?? [];
  return (
    <div class="run-filters searching">
      <label>
        <input
          type="checkbox"
          checked={library.sought.value.outputs}
          onChange={(event) => library.seek({ outputs: event.currentTarget.checked })}
        />
        Outputs too
      </label>
      {left > 0 && <progress aria-label="Searched so far" max={total} value={total - left} />}
      <span class="soft" role="status">
        {grep && (left ? "Searching…" : `Found in ${number(grep.hits.value.size)} of ${count(total, "run")}`)}
      </span>
      <LeftOut sentences={problems} words="could not be searched" title="What could not be searched" />
    </div>
  );
}

export function RunFilters({ library, narrow }: { library: Library; narrow: boolean }) {
  const [unfolded, setUnfolded] = useState(false);
  const more = useRef<HTMLButtonElement>(null);
  const choices = library.choices.value;
  // A filter has a chip whenever its own control is out of sight.
  const inSight = [...(unfolded || !narrow ? ["repository", "days"] : []), ...(unfolded ? ["branch", "changed"] : [])];
  const chips = (Object.keys(LABELS) as Named[]).filter((name) => choices[name] && !inSight.includes(name));
  const wordsOf = (name: Named) => {
    const names = name === "repository" ? projectsOf(library) : name === "days" ? PERIODS : undefined;
    return `${LABELS[name]}: ${names?.get(`${choices[name]}`) ?? choices[name]}`;
  };
  const remove = (name: Named) => {
    library.choose({ [name]: undefined });
    more.current?.focus();
  };
  return (
    <search class="run-search">
      <div class="run-filters">
        <SearchBox library={library} />
        <span class="gap" />
        {!narrow && <ProjectAndDate library={library} />}
        <button
          type="button"
          class="more-filters"
          ref={more}
          aria-expanded={unfolded}
          onClick={() => setUnfolded(!unfolded)}
        >
          {narrow ? "Filters" : "More filters"} <Icon name={unfolded ? "up" : "down"} />
        </button>
        <button
          type="button"
          class="chip"
          title="A warning, untested code, a changed test, a claim that is not backed, or damage"
          aria-pressed={Boolean(choices.needsLook)}
          onClick={() => library.choose({ needsLook: !choices.needsLook })}
        >
          Needs a look ({number(library.view.value?.needLook ?? 0)})
        </button>
      </div>
      {library.sought.value.said && <Searching library={library} />}
      {unfolded && (
        <div class="run-filters unfolded">
          {narrow && <ProjectAndDate library={library} />}
          <BranchAndFile library={library} />
        </div>
      )}
      {chips.length > 0 && (
        <div class="run-filters">
          {chips.map((name) => (
            <button key={name} type="button" class="chip applied" title={wordsOf(name)} onClick={() => remove(name)}>
              <span class="text">{wordsOf(name)}</span>
              <Icon name="close" label="remove" />
            </button>
          ))}
        </div>
      )}
    </search>
  );
}
