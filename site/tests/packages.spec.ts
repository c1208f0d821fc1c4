// The packages, used from outside the checkout. `./build.sh test` makes them for this machine.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test as base, expect } from "@playwright/test";
import { messagesOf, recordings, root, stream, truth } from "./samples";

const PACKAGES = root("site/build/packages");
const archive = (ending) =>
  join(
    PACKAGES,
    readdirSync(PACKAGES).find((name) => name.endsWith(ending)),
  );

const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  outside: async ({}, use) => {
    const cwd = mkdtempSync(join(tmpdir(), "taskreplay-"));
    await use({
      path: (name) => join(cwd, name),
      run: (program, ...args) => execFileSync(program, args, { cwd, encoding: "utf8", stdio: "pipe", maxBuffer: 1e8 }),
    });
    rmSync(cwd, { recursive: true });
  },
});

const CONSUMER = `import { createTracker, type Task } from "taskreplay";
import type { Body, Finding, History, Job, Notice, Replay, Status, Step, Tracker, TrackerOptions, Work } from "taskreplay";
export const released: [Step["kind"], Work["spans"], Replay["format"], Job["status"], Task["metadata"]] =
  ["any kind", [[1, 2]], "taskreplay", "stopped", { a: [1] }];
export async function lists(messages: unknown[]): Promise<Task[][]> {
  const tracker = await createTracker();
  let tasks: Task[] = [];
  const all = messages.map((message) => (tasks = tracker.push(message) ? tracker.tasks() : tasks));
  tracker.close();
  // @ts-expect-error a status is no number
  tasks[0]?.status === 1;
  return all;
}`;

function comparable(tasks, like) {
  const fields = ["subject", "activeForm", "status"];
  if (like.every((task) => task.id)) fields.push("id", "description", "owner", "blocks", "blockedBy", "metadata");
  const value = (v) => (Array.isArray(v) ? v.toSorted() : v);
  return tasks
    .filter((task) => !task.removed && !task.list)
    .map((task) => fields.filter((f) => Object.keys(task[f] ?? "").length).map((f) => [f, value(task[f])]));
}

test("The installed tarball type-checks, and matches every checkpoint of every recording", async ({ outside }) => {
  writeFileSync(outside.path("package.json"), '{"type":"module"}');
  writeFileSync(outside.path("lists.ts"), CONSUMER);
  outside.run("npm", "install", "--offline", "--no-audit", archive(".tgz"));
  outside.run(
    root("site/node_modules/.bin/tsc"),
    "--strict",
    "--module",
    "nodenext",
    "--target",
    "es2022",
    "--lib",
    "es2022",
    "lists.ts",
  );
  expect(readFileSync(outside.path("node_modules/taskreplay/THIRD-PARTY-NOTICES.txt"), "utf8")).toContain(
    "goccy/go-json",
  );

  writeFileSync(outside.path("runs.json"), JSON.stringify(recordings.map(messagesOf)));
  const script = `import { readFileSync } from "node:fs"; import { lists } from "./lists.js";
    console.log(JSON.stringify(await Promise.all(JSON.parse(readFileSync("runs.json")).map(lists))));`;
  const results = JSON.parse(outside.run("node", "--input-type=module", "-e", script));
  recordings.forEach((name, i) => {
    const { checkpoints = [], final } = truth(name);
    const answers = (ids) => (message) =>
      message.type === "user" && [message.message.content].flat().some((b) => ids.includes(b.tool_use_id));
    for (const { after, tasks } of checkpoints) {
      const got = results[i][messagesOf(name).findLastIndex(answers(after))];
      expect(comparable(got, tasks), `${name} after ${after}`).toEqual(comparable(tasks, tasks));
    }
    expect(comparable(results[i].at(-1), final), name).toEqual(comparable(final, final));
  });
});

test("The unpacked command names its version and exports a replay", async ({ outside }) => {
  const path = archive(".tar.gz");
  const sum = createHash("sha256").update(readFileSync(path)).digest("hex");
  expect(readFileSync(join(PACKAGES, "SHA256SUMS"), "utf8")).toContain(sum);
  outside.run("tar", "xzf", path, "--strip-components=1");
  const version = outside.run("./taskreplay", "--version").trim();
  expect(version).toMatch(/^taskreplay \d+\.\d+\.\d+$/);
  expect(readFileSync(outside.path("index.html"), "utf8")).toContain(`content="${version}"`);
  expect(readFileSync(outside.path("THIRD-PARTY-NOTICES.txt"), "utf8")).toMatch(/genai-prices.*kong.*preact/s);
  outside.run("./taskreplay", "export", "-o", "replay.html", stream("checkout"));
  expect(outside.run("./taskreplay", "tasks", "replay.html")).toContain("4 of 5 done");
});

test("A clone builds with the README's command", async ({ outside }) => {
  test.skip(!existsSync(root(".git")), "this is no git checkout");
  test.setTimeout(600_000);
  outside.run("git", "clone", `file://${root()}`, ".");
  outside.run("go", "build", "./...");
  expect(outside.run("./build.sh")).toContain("dist/index.html");
  expect(outside.run("dist/taskreplay", "tasks", stream("checkout"))).toContain("4 of 5 done");
  expect(outside.run("git", "status", "--porcelain")).toBe("");
});
