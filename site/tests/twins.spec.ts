// Scrubbing makes no call into Go, so some look-ups exist in both languages. Here they are held to each other.
import { execFileSync } from "node:child_process";
import { existsSync, readdirSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { changedBy } from "../src/replay/changes";
import { repeats } from "../src/replay/findings";
import { listAt, wordsAt } from "../src/replay/list";
import { Run } from "../src/replay/run";
import { count, dollars, duration, facts, sentence } from "../src/replay/words";
import { embeddedSource } from "../src/session/source";
import { data, root } from "./samples";

/** Every transcript of testdata/, with its subagents' files. */
const samples = readdirSync(data(""), { recursive: true })
  .filter((name) => /\.(stream|saved)\.jsonl$|^formats\/v/.test(name) && name.includes("/"))
  .map((name) => {
    const folder = data(name.replace(/\.saved\.jsonl$/, ".subagents/"));
    const subagents = name.includes(".saved.") && existsSync(folder) ? readdirSync(folder) : [];
    return [data(name), ...subagents.map((file) => `${folder}/${file}`)].join();
  });

function shownAt(run, step) {
  const { rows, done, active, total } = listAt(run, step, { get: () => true });
  const tasks = rows.flatMap((row) => {
    if (row.kind) return row.kind === "group" && row.name !== "~jobs" ? row.title : [];
    const { title, notes } = wordsAt(run, row, step);
    return [row.key, row.status, title, ...notes].join("|");
  });
  const jobs = rows.flatMap(({ job, running }) => (job ? `${job.id}|${running ? "running" : job.status}` : []));
  return { rows: tasks.join("\n"), jobs: jobs.join("\n"), done, active, total };
}

test("The page's look-ups and figures are Go's, at every step of every sample", async () => {
  const options = { cwd: root(), encoding: "utf8", maxBuffer: 1e9 };
  const { runs, figures } = JSON.parse(
    execFileSync("go", ["run", "./tracker/internal/sample/lookups", ...samples], options),
  );
  expect(runs.length).toBeGreaterThan(40);
  for (const [i, { replay, ...want }] of runs.entries()) {
    const run = new Run(replay);
    const searches = {};
    for (const query of Object.keys(want.searches))
      searches[query] = await embeddedSource(replay).search(query, 1, run.end);
    const got = {
      lists: Array.from({ length: run.end + 1 }, (_, step) => shownAt(run, step)),
      changed: run.steps.map(changedBy),
      facts: facts(replay.outcome),
      findings: repeats(run.findings).map(({ title, findings }) => title ?? sentence(findings[0])),
      searches,
    };
    expect(got, samples[i]).toEqual(want);
  }
  expect(figures.map(([n]) => [n, count(n, "file"), duration(n), dollars(n / 1000)])).toEqual(figures);
});
