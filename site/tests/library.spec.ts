import { appendFileSync, cpSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { expect, test } from "./app";
import { create, data, lines, PAGE, reply, set } from "./samples";

const runs = (app) => app.page.getByRole("list", { name: "Runs" }).locator(".row");

function folderOfRuns(folder) {
  for (const name of ["recorded/checkout.saved.jsonl", "recorded/checkout.subagents", "cases/example.stream.jsonl"])
    cpSync(data(name), `${folder}/${name.split("/")[1]}`, { recursive: true });
  for (let i = 0; i < 40; i++) {
    const prompt = { type: "user", sessionId: `s${i}`, message: { content: `Chore ${i}` } };
    writeFileSync(`${folder}/s${i}.jsonl`, lines(prompt, { ...reply("Done"), sessionId: `s${i}` }));
  }
  writeFileSync(`${folder}/bad.jsonl`, "no records");
  return folder;
}

test("A folder opens as a table that filters and sorts, and Back returns to the same place", async ({ app }, info) => {
  await app.drop(folderOfRuns(info.outputDir));
  await expect(app.page.getByRole("contentinfo")).toContainText("42 runs · 1 with failing tests");
  await expect(app.button("1 file could not be read")).toBeVisible();
  await app.expectAccessible();
  await runs(app).last().click();
  await expect(app.slider).toBeVisible();
  await app.page.goBack();
  await expect(runs(app).last()).toBeInViewport();
  await app.button(/Needs a look/).click();
  await app.button("Warnings").click();
  await expect(runs(app)).toHaveText([/5 of 5.*2 tests failed/, /4 of 5/]);
  await runs(app).last().click();
  await expect(app.header).toContainText("4 of 5 done");
  await expect(app.page.getByRole("complementary")).toHaveCount(0);
  await app.button("Runs").click();
  await app.page.getByLabel("Search the runs").fill("rounded cents");
  await expect(runs(app)).toHaveCount(1);
  await expect(app.button("Needs a look (1)")).toBeVisible();
});

test("Two ticked runs are compared, on a phone too", async ({ visit }, info) => {
  const app = await visit(PAGE, { viewport: { width: 390, height: 800 } });
  await app.chooseFolder(folderOfRuns(info.outputDir));
  await app.settled();
  await app.button(/Needs a look \(2\)/).click();
  for (const box of await app.page.getByRole("checkbox").all()) await box.check();
  await app.button("Compare").click();
  await expect(app.dialog).toContainText("2 failed, 10 passed");
  await expect(app.dialog).toContainText("Test coupon totalscompletedcompleted");
  await expect(app.dialog).toContainText(/src\/coupon.ts.*added, \+16/);
  expect(await app.page.evaluate("document.documentElement.scrollWidth")).toBe(390);
  await app.button("Open B").click();
  await expect(app.slider).toBeVisible();
  await app.page.goBack();
  await expect(app.dialog).toContainText("2 failed, 10 passed");
  await app.page.goBack();
  await expect(app.dialog).toHaveCount(0);
  await expect(runs(app)).toHaveCount(2);
});

test("A dropped file is followed as it grows, and the playhead stays where the reader put it", async ({
  app,
}, info) => {
  const path = info.outputPath("run.jsonl");
  writeFileSync(path, `${lines(create(1, "First"))}{"type":"assis`);
  await app.drop(path);
  await expect(app.header).toContainText("live");
  await expect(app.header).not.toContainText(/warning|Skipped/);
  appendFileSync(path, `tant"}\n${lines(create(2, "Second"), set(1, "completed"))}`);
  await expect.poll(app.tasks).toEqual(["1 completed", "2 pending"]);
  await app.seek(1);
  appendFileSync(path, lines(set(2, "in_progress"), { type: "result", subtype: "success" }));
  await expect(app.header).toContainText("1 warning");
  await expect(app.slider).toHaveValue("1");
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
