// Files that change after they were dropped or chosen.
import { appendFileSync, cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { expect, test } from "./app";
import { create, data, lines, reply, set } from "./samples";

const row = (app, name) => app.page.locator(`.run[title*="${name}"]`);
const laterWork = () => lines(create(9, "Written later"));

/** Makes a session with a subagent, and another. Returns the first one's main file. */
function twoSessions(folder) {
  for (const name of ["checkout.saved.jsonl", "checkout.subagents", "refused.saved.jsonl"])
    cpSync(data(`recorded/${name}`), `${folder}/${name}`, { recursive: true });
  return `${folder}/checkout.saved.jsonl`;
}

async function compareBoth(app) {
  for (const box of await app.page.getByRole("checkbox").all()) await box.check();
  await app.button("Compare").click();
}

test("A dropped file is followed as it grows, and the playhead stays where the reader put it", async ({
  app,
}, info) => {
  const path = info.outputPath("run.jsonl");
  writeFileSync(path, `${lines(create(1, "First"))}{"type":"assis`);
  await app.drop(path);
  await expect(app.header).toContainText("following");
  appendFileSync(path, `tant"}\n${lines(create(2, "Second"), set(1, "completed"))}{"type":"assis`);
  await expect(app.header).toContainText("live");
  await expect(app.header).not.toContainText(/warning|Skipped/);
  await expect.poll(app.tasks).toEqual(["1 completed", "2 pending"]);
  await app.seek(1);
  appendFileSync(path, `tant"}\n${lines(set(2, "in_progress"), { type: "result", subtype: "success" })}`);
  await expect(app.header).toContainText("1 warning");
  await expect(app.slider).toHaveValue("1");
});

test("What is appended is read by the same worker, and a file that is replaced by another", async ({ app }, info) => {
  const path = info.outputPath("run.jsonl");
  writeFileSync(path, lines(create(1, "First")));
  await app.drop(path);
  await expect(app.header).toContainText("following");
  await app.settled();
  let started = 0;
  app.page.on("worker", () => started++);
  appendFileSync(path, lines(create(2, "Second")));
  await expect.poll(app.tasks).toEqual(["1 pending", "2 pending"]);
  appendFileSync(path, lines(set(2, "completed"), reply("Written at the end")));
  await expect.poll(app.tasks).toEqual(["1 pending", "2 completed"]);
  expect(started).toBe(0);

  const longer = lines(create(3, "Another run"), reply("More than before. ".repeat(500)));
  writeFileSync(path, longer);
  await expect.poll(app.tasks).toEqual(["3 pending"]);
  writeFileSync(path, lines(create(4, "Shorter")));
  await expect.poll(app.tasks).toEqual(["4 pending"]);
  appendFileSync(path, lines(set(4, "completed")));
  await expect.poll(app.tasks).toEqual(["4 completed"]);
});

test("A subagent that begins later is followed too", async ({ app }, { outputDir }) => {
  mkdirSync(`${outputDir}/s/subagents`, { recursive: true });
  writeFileSync(`${outputDir}/s.jsonl`, readFileSync(data("recorded/subagents.saved.jsonl")));
  await app.drop(outputDir);
  await expect(app.button("Add that folder")).toBeVisible();
  cpSync(data("recorded/subagents.subagents"), `${outputDir}/s/subagents`, { recursive: true });
  await expect(app.button("Add that folder")).toBeHidden();
});

test("A file from the picker is said to be a snapshot", async ({ app }) => {
  await app.arrive(data("cases/example.stream.jsonl"));
  await expect(app.header).toContainText("snapshot");
});

test("A row and a comparison read a session as it is now", async ({ app }, { outputDir }) => {
  const main = twoSessions(outputDir);
  await app.drop(outputDir);
  await expect(app.page.getByRole("contentinfo")).toContainText("2 runs");
  await app.settled();
  appendFileSync(main, laterWork());
  await row(app, "checkout.saved").click();
  await expect(app.task(9)).toContainText("Written later");
  await app.page.goBack();
  await expect(row(app, "checkout.saved")).toContainText("of 6");
  appendFileSync(main, lines(create(10, "Written last")));
  await compareBoth(app);
  await expect(app.dialog).toContainText(/Written later.*Written last/);
  await expect(app.dialog).not.toContainText("Not the whole run");
});

for (const [how, change, sentence] of [
  ["chooseFolder", (main) => appendFileSync(main, laterWork()), "has changed or gone since it was chosen"],
  ["drop", rmSync, "has been moved or deleted"],
]) {
  test(`A subagent never stands in for a main file that ${sentence}`, async ({ app }, { outputDir }) => {
    const main = twoSessions(outputDir);
    await app[how](outputDir);
    await expect(app.page.getByRole("contentinfo")).toContainText("2 runs");
    await app.settled();
    change(main);
    await row(app, "checkout.saved").click();
    await expect(app.alert).toContainText(`checkout.saved.jsonl ${sentence}`);
    await app.button("Dismiss the error").click();
    await compareBoth(app);
    await expect(app.dialog.getByRole("alert")).toContainText(`checkout.saved.jsonl ${sentence}`);
  });
}

test("A file that is written to during its first read is read again", async ({ app }, info) => {
  const path = info.outputPath("run.jsonl");
  writeFileSync(path, lines(create(1, "First")));
  // The write falls between the drop and the worker's read.
  await app.page.exposeFunction("write", () => appendFileSync(path, laterWork()));
  await app.page.evaluate(() => {
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = async function (request) {
      if (request.method === "open") {
        Worker.prototype.postMessage = post;
        await window.write();
      }
      post.call(this, request);
    };
  });
  await app.drop(path);
  await expect.poll(app.tasks).toEqual(["1 pending", "9 pending"]);
});

test("An empty file that is watched is waited for", async ({ app }, info) => {
  const path = info.outputPath("run.jsonl");
  writeFileSync(path, "");
  await app.drop(path);
  const waiting = app.page.getByRole("status").filter({ hasText: "Waiting for the run" });
  await expect(waiting).toContainText("run.jsonl is empty");
  const records = lines(create(1, "First"), reply("Begun"));
  appendFileSync(path, records.slice(0, 20));
  await expect(waiting).toHaveText(/So far, run.jsonl (?!is empty)/);
  appendFileSync(path, records.slice(20));
  await expect(app.header).toContainText("live");
  await expect(waiting).toHaveCount(0);
});

test("A cut file is live by the times in its records, and only until they are old", async ({ app }, info) => {
  const cutAt = (name, time) => {
    const timestamp = new Date(time).toISOString();
    const records = [create(1, "First"), set(1, "in_progress")].flat().map((record) => ({ ...record, timestamp }));
    writeFileSync(info.outputPath(name), `${lines(records)}{"type":"assis`);
    return info.outputPath(name);
  };
  await app.drop(cutAt("downloaded.jsonl", Date.now() - 3600e3));
  await expect(app.header).toContainText(/1 warning.*following.*Skipped/);
  await app.drop(cutAt("recent.jsonl", Date.now() - 60e3));
  await expect(app.header).toContainText("live");
  await expect(app.header).not.toContainText(/warning|Skipped/);
  await app.page.clock.setFixedTime(Date.now() + 300e3);
  await expect(app.header).toContainText(/1 warning.*following.*Skipped/);
});
