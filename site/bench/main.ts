// ./build.sh bench [--quick]. docs/performance.md explains the table.
import { statSync } from "node:fs";
import { hasReference, input, type Shape } from "./inputs";
import { folderOfRuns, listAll, parseAll } from "./library";
import { baseline, idleCost, type Load, load, memory, seeks, start, table } from "./page";
import { pushCosts } from "./push";

const quick = process.argv.includes("--quick");
const ROUNDS = quick ? 3 : 15;

const percentile = (values: number[], share: number) =>
  values.toSorted((a, b) => a - b)[Math.ceil(share * values.length) - 1] as number;
const median = (values: number[]) => percentile(values, 0.5);
const ms = (value: number) => `${value.toFixed(value < 50 ? 1 : 0)} ms`;
const row = (...cells: string[]) => console.log(`| ${cells.join(" | ")} |`);
const longest = (loads: Load[]) => {
  const worst = Math.max(...loads.map((one) => one.longestTask));
  return worst ? ms(worst) : "under 50 ms";
};

/** Prints the time to open a file, and returns it. */
async function opening(name: string, path: string, target: string): Promise<number> {
  const [baselines, loads]: [number[], Load[]] = [[], []];
  for (let round = 0; round < ROUNDS; round++) {
    baselines.push(await baseline(path));
    loads.push(await load(path));
  }
  const [ours, theirs] = [median(loads.map((one) => one.ms)), median(baselines)];
  const ratios = loads.map((one, round) => one.ms / (baselines[round] as number));
  const spread = `${Math.min(...ratios).toFixed(2)} to ${Math.max(...ratios).toFixed(2)}`;
  row(name, `${(ours / theirs).toFixed(2)}× the baseline (${ms(ours)} to ${ms(theirs)}); rounds ${spread}`, target);
  row("Longest main-thread task in that", longest(loads), "100 ms");
  return ours;
}

async function compare(shape: Shape, target: string): Promise<number> {
  const path = input(shape, 100);
  const ours = await opening(`Open ${shape}, 100 MB`, path, target);
  const times = await seeks(path);
  row(
    `A seek in ${shape}`,
    `median ${ms(median(times))}, 95th percentile ${ms(percentile(times, 0.95))}, worst ${ms(Math.max(...times))}`,
    "median 16 ms",
  );
  const { empty, peak } = await memory(path);
  row(
    "Peak renderer memory above the empty page",
    `${(peak - empty).toFixed(0)} MB`,
    shape === "typical" ? "150 MB" : "none",
  );
  return ours;
}

async function library(): Promise<void> {
  const folder = folderOfRuns(quick ? 100 : 1000);
  const rounds = [];
  while (rounds.length < 3) rounds.push({ theirs: parseAll(folder), ours: await listAll(folder) });
  const [ours, theirs] = [median(rounds.map((one) => one.ours.ms)), median(rounds.map((one) => one.theirs.ms))];
  const name = `${quick ? "100 MB" : "1 GB"} in ${rounds[0]?.theirs.files.toLocaleString("en")} files`;
  row(
    `\`runs\` on ${name}`,
    `${(ours / theirs).toFixed(2)}× Node's \`JSON.parse\` (${ms(ours)} to ${ms(theirs)})`,
    "0.75×",
  );
  row("Its peak memory", `${Math.max(...rounds.map((one) => one.ours.peak)).toFixed(0)} MB`, "300 MB");
  const page = await table(folder);
  row("The same folder on the page", `first rows at ${ms(page.firstRows)}, all at ${ms(page.ms)}`, "first rows 2 s");
  row("Longest main-thread task in that", longest([page]), "200 ms");
  row("The browser's own pause before it hands over the files", ms(page.handover), "none");
}

console.log(`Inputs: ${hasReference ? "the reference transcripts" : "made from testdata/"}\n`);
row("Measure", "Result", "Limit");
row("---", "---", "---");
const typical = await compare("typical", "1.25×");
await compare("dense", "2.5×");
if (!quick) {
  const path = input("typical", 1000);
  const huge = await load(path);
  row("Open typical, 1 GB", `${(huge.ms / typical).toFixed(1)}× the time of 100 MB (${ms(huge.ms)})`, "12×");
  row("Longest main-thread task in that", longest([huge]), "100 ms");
  row("Peak renderer memory, in all", `${(await memory(path)).peak.toFixed(0)} MB`, "1,000 MB");
}
await library();
row("index.html", `${(statSync("../dist/index.html").size / 1e6).toFixed(2)} MB`, "5 MB");
row("CPU of an idle page in its first 10 s", `${(await idleCost()).toFixed(2)} s`, "2 s");
const { paint, worker } = await start();
row("First screen", `painted at ${ms(paint)}, worker started at ${ms(worker)}`, "paint first");
const [early = 0, late = 0] = await pushCosts([1000, 100_000]);
row(
  "A push in a run of 100,000 messages",
  `${(late / early).toFixed(2)}× one in a run of 1,000 (${late.toFixed(0)} µs to ${early.toFixed(0)} µs)`,
  "no growth",
);
