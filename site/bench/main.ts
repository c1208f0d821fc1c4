// ./build.sh bench [--quick] [--against INDEX.HTML]. docs/performance.md explains the table.
import { statSync } from "node:fs";
import { parseArgs } from "node:util";
import { SHAPES, timeOf } from "./growth";
import { hasReference, input, type Shape } from "./inputs";
import { changeIn, countRuns, folderOfRuns, measure, parseAll } from "./library";
import { baseline, idleCost, type Load, load, memory, seeks, start, type Table, table } from "./page";
import { pushCosts } from "./push";

const { quick, against } = parseArgs({ options: { quick: { type: "boolean" }, against: { type: "string" } } }).values;
const ROUNDS = quick ? 3 : 15;
const [FOLDER_MB, FOLDER_SIZE] = quick ? [100, "100 MB"] : [1000, "1 GB"];
/** A word that most of the folder's runs have, and one that few have. */
const SOUGHT = ["test", "typo"];

const percentile = (values: number[], share: number) =>
  values.toSorted((a, b) => a - b)[Math.ceil(share * values.length) - 1] as number;
const median = (values: number[]) => percentile(values, 0.5);
const ms = (value: number) => `${value.toFixed(value < 50 ? 1 : 0)} ms`;
const row = (...cells: string[]) => console.log(`| ${cells.join(" | ")} |`);
const longest = (loads: Load[]) => {
  const worst = Math.max(...loads.map((one) => one.longestTask));
  return worst ? ms(worst) : "under 50 ms";
};

/** Prints the time to open a file beside the baseline's, or that of another build of the page, and returns it. */
async function opening(name: string, path: string, target: string): Promise<number> {
  const [baselines, loads]: [number[], Load[]] = [[], []];
  for (let round = 0; round < ROUNDS; round++) {
    baselines.push(against ? (await load(path, against)).ms : await baseline(path));
    loads.push(await load(path));
  }
  const [ours, theirs] = [median(loads.map((one) => one.ms)), median(baselines)];
  const ratios = loads.map((one, round) => one.ms / (baselines[round] as number));
  const spread = `${Math.min(...ratios).toFixed(2)} to ${Math.max(...ratios).toFixed(2)}`;
  const other = against ? "the other page" : "the baseline";
  row(name, `${(ours / theirs).toFixed(2)}× ${other} (${ms(ours)} to ${ms(theirs)}); rounds ${spread}`, target);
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

/** Prints the times of the table of runs beside those of another build of the page. */
async function tables(other: string): Promise<void> {
  const folder = folderOfRuns(FOLDER_MB);
  const rounds: { theirs: Table; ours: Table }[] = [];
  while (rounds.length < 3) rounds.push({ theirs: await table(folder, other), ours: await table(folder) });
  const beside = (time: "ms" | "settled") => {
    const ours = median(rounds.map((one) => one.ours[time]));
    const theirs = median(rounds.map((one) => one.theirs[time]));
    return `${(ours / theirs).toFixed(2)}× the other page (${ms(ours)} to ${ms(theirs)})`;
  };
  row(`A folder of ${FOLDER_SIZE} on the page`, beside("ms"), "none");
  row("Until the top of its table is settled", beside("settled"), "2 s");
  row("Longest main-thread task in that", longest(rounds.map((one) => one.ours)), "200 ms");
}

/** Prints the time to search a folder for each word, beside that of listing its runs. */
async function searches(folder: string): Promise<void> {
  const all = countRuns(folder);
  for (const word of SOUGHT) {
    const [listings, greps]: [number[], number[]] = [[], []];
    while (greps.length < 3) {
      listings.push((await measure("runs", "--json", folder)).ms);
      greps.push((await measure("runs", "--json", "--grep", word, folder)).ms);
    }
    const [grep, listing] = [median(greps), median(listings)];
    row(
      `\`runs --grep ${word}\`, which ${countRuns(folder, "--grep", word)} of ${all} runs have`,
      `${(grep / listing).toFixed(2)}× \`runs\` (${ms(grep)} to ${ms(listing)})`,
      "1.5×",
    );
  }
}

async function library(): Promise<void> {
  const folder = folderOfRuns(FOLDER_MB);
  const rounds = [];
  const review = (patch: string) => measure("review", "--json", "--patch", patch, "--sessions", folder);
  const [small, large] = [changeIn(folder, 500), changeIn(folder, 5000)];
  while (rounds.length < 3) {
    const ours = await measure("runs", "--json", folder);
    rounds.push({ ours, theirs: parseAll(folder), small: await review(small), large: await review(large) });
  }
  const [ours, theirs] = [median(rounds.map((one) => one.ours.ms)), median(rounds.map((one) => one.theirs.ms))];
  const name = `${FOLDER_SIZE} in ${rounds[0]?.theirs.files.toLocaleString("en")} files`;
  row(
    `\`runs\` on ${name}`,
    `${(ours / theirs).toFixed(2)}× Node's \`JSON.parse\` (${ms(ours)} to ${ms(theirs)})`,
    "0.9×",
  );
  row("Its peak memory", `${Math.max(...rounds.map((one) => one.ours.peak)).toFixed(0)} MB`, "300 MB");
  await searches(folder);
  const [few, many] = [median(rounds.map((one) => one.small.ms)), median(rounds.map((one) => one.large.ms))];
  row("`review` of 500 lines against that folder", `${(few / ours).toFixed(2)}× \`runs\` (${ms(few)})`, "1×");
  row("Its peak memory", `${Math.max(...rounds.map((one) => one.small.peak)).toFixed(0)} MB`, "400 MB");
  row("`review` of 5,000 lines", `${(many / few).toFixed(1)}× that of 500 (${ms(many)})`, "12×");
  const page = await table(folder);
  const times = `first rows at ${ms(page.firstRows)}, top settled at ${ms(page.settled)}, all at ${ms(page.ms)}`;
  row("The same folder on the page", times, "top settled 2 s");
  row("Longest main-thread task in that", longest([page]), "200 ms");
  row("The browser's own pause before it hands over the files", ms(page.handover), "none");
}

console.log(`Inputs: ${hasReference ? "the reference transcripts" : "made from testdata/"}\n`);
row("Measure", "Result", "Limit");
row("---", "---", "---");
if (against) {
  for (const shape of ["typical", "dense"] as const) await opening(`Open ${shape}, 100 MB`, input(shape, 100), "1.15×");
  await tables(against);
  process.exit();
}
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
for (const shape of SHAPES) {
  const [tenth, whole] = [timeOf(shape, shape.size / 10), timeOf(shape, shape.size)];
  row(shape.name, `${(whole / tenth).toFixed(1)}× a tenth of that (${ms(whole)} to ${ms(tenth)})`, "12×");
}
row("index.html", `${(statSync("../dist/index.html").size / 1e6).toFixed(2)} MB`, "7 MB");
row("CPU of an idle page in its first 10 s", `${(await idleCost()).toFixed(2)} s`, "2 s");
const { paint, worker } = await start();
row("First screen", `painted at ${ms(paint)}, worker started at ${ms(worker)}`, "paint first");
const [early = 0, late = 0] = await pushCosts([1000, 100_000]);
row(
  "A push in a run of 100,000 messages",
  `${(late / early).toFixed(2)}× one in a run of 1,000 (${late.toFixed(0)} µs to ${early.toFixed(0)} µs)`,
  "no growth",
);
