// The totals of the runs that pass the filters.
import { useState } from "preact/hooks";
import type { CallTotals, RunGroup, Stats } from "../generated/calls";
import { count, duration, number } from "../replay/words";
import { Fold } from "../viewer/controls";
import { Breakdown } from "./Breakdown";
import { Bar, DayChart } from "./DayChart";
import type { Choices } from "./library";
import { active, estimated, MEASURES, type Measure, recorded, sizeOf, tokens } from "./measures";

interface Props {
  stats: Stats;
  /** Shows the runs behind a line. */
  lead(choices: Choices): void;
}

const runs = (line: { runs: number }) => number(line.runs);
const unlessZero = (n = 0) => (n ? number(n) : "");
const share = (part: number, whole: number) => (whole ? `${number(part)} of ${number(whole)}` : "");

const SPENDING = { Runs: runs, Active: active, Tokens: tokens, Recorded: recorded, Estimated: estimated };
const TRUST = {
  "Claims backed": (group: RunGroup) => share(group.backed, group.claims),
  "Ended tested": (group: RunGroup) => share(group.tested, group.changedCode),
};

const callName = ({ name, tool }: CallTotals) => (tool ? `${name} (tool)` : <span class="mono">{name}</span>);

function Headline({ stats }: { stats: Stats }) {
  const figures = [
    [runs(stats), `${stats.runs === 1 ? "run" : "runs"}, ${count(stats.prompts, "prompt")}`],
    [active(stats), "active"],
    [tokens(stats), "tokens"],
    [recorded(stats), "recorded"],
    [estimated(stats), "estimated at list prices"],
    [unlessZero(stats.unpriced), `${stats.unpriced === 1 ? "run" : "runs"} of unknown cost`],
  ];
  return (
    <ul class="key-figures" aria-label="Totals">
      {figures.map(
        ([figure, words]) =>
          figure && (
            <li key={words}>
              <strong>{figure}</strong> {words}
            </li>
          ),
      )}
    </ul>
  );
}

function Spending(props: { by: string; groups: RunGroup[]; measure: Measure; lead(group: RunGroup): void }) {
  const { by, groups, measure, lead } = props;
  const most = Math.max(...groups.map((group) => sizeOf(measure, group)));
  return (
    <Breakdown
      title={`By ${by.toLowerCase()}`}
      heading={by}
      lines={by === "Day" ? groups.toReversed() : groups.toSorted((a, b) => sizeOf(measure, b) - sizeOf(measure, a))}
      name={(group) => group.name}
      figures={SPENDING}
      bar={(group) => <Bar parts={measure.of(group)} most={most} />}
      lead={lead}
    />
  );
}

function Trust({ by, groups, lead }: { by: string; groups: RunGroup[]; lead(group: RunGroup): void }) {
  return (
    <Breakdown
      title={`Claims and tests, by ${by.toLowerCase()}`}
      heading={by}
      lines={groups.filter((group) => group.claims || group.changedCode)}
      name={(group) => group.name}
      figures={TRUST}
      lead={lead}
    />
  );
}

function Calls({ stats: { commands, failures }, lead }: Props) {
  const wrong = ({ failed = 0, refused = 0 }: CallTotals) => failed + refused;
  return (
    <div class="abreast">
      <Breakdown
        title="Slowest commands"
        heading="Command"
        lines={commands}
        name={callName}
        figures={{ "Time in all": ({ ms = 0 }) => duration(ms), Times: (calls) => number(calls.count), Runs: runs }}
        bar={({ ms = 0 }) => <Bar parts={[ms, 0]} most={commands[0]?.ms ?? 0} />}
        lead={({ name }) => lead({ ran: name })}
      />
      <Breakdown
        title="Failed or refused most"
        heading="Call"
        lines={failures}
        name={callName}
        figures={{
          Failed: ({ failed }) => unlessZero(failed),
          Refused: ({ refused }) => unlessZero(refused),
          Runs: runs,
        }}
        bar={(calls) => <Bar parts={[wrong(calls), 0]} most={Math.max(...failures.map(wrong))} />}
        lead={({ name }) => lead({ failed: name })}
      />
    </div>
  );
}

export function Overview({ stats, lead }: Props) {
  const [chosen, choose] = useState<Measure>();
  const measures = MEASURES.filter((measure) => sizeOf(measure, stats) > 0);
  const measure = measures.find((one) => one === chosen) ?? (measures[0] as Measure);
  const toAgent = ({ name }: RunGroup) => lead({ agent: name });
  const toModel = ({ name }: RunGroup) => lead({ model: name });
  const toProject = ({ repository }: RunGroup) => lead({ repository });
  return (
    <div class="overview">
      <Headline stats={stats} />
      {stats.days.length > 0 && (
        <section>
          <div class="chart-head">
            <h2>{measure.name} by day</h2>
            {measure.name === "Cost" && (
              <p class="legend soft small">
                {stats.costUsd > 0 && [<span key="key" class="known" />, "Recorded"]}
                {stats.estimatedUsd > 0 && [<span key="key" class="estimate" />, "Estimated"]}
              </p>
            )}
            <fieldset class="segments" aria-label="What the bars show">
              {measures.map((one) => (
                <button key={one.name} type="button" aria-pressed={one === measure} onClick={() => choose(one)}>
                  {one.name}
                </button>
              ))}
            </fieldset>
          </div>
          <DayChart days={stats.days} measure={measure} lead={(day) => lead({ day })} />
          <Fold summary="The days as a table">
            <Spending by="Day" groups={stats.days} measure={measure} lead={({ name }) => lead({ day: name })} />
          </Fold>
        </section>
      )}
      <div class="abreast">
        <Spending by="Project" groups={stats.projects} measure={measure} lead={toProject} />
        <div>
          <Spending by="Agent" groups={stats.agents} measure={measure} lead={toAgent} />
          <Spending by="Model" groups={stats.models} measure={measure} lead={toModel} />
        </div>
      </div>
      <Calls stats={stats} lead={lead} />
      <div class="abreast">
        <Trust by="Agent" groups={stats.agents} lead={toAgent} />
        <Trust by="Model" groups={stats.models} lead={toModel} />
      </div>
      <p class="soft small">
        Each run counts whole, and a prompt that a fork copied counts once. “Ended tested” is of the runs that changed
        code. A command’s time can hold a wait for approval.
      </p>
    </div>
  );
}
