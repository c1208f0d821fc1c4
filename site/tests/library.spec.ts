import { cpSync, readdirSync, writeFileSync } from "node:fs";
import { expect, test } from "./app";
import { command, data, file, lines, PAGE, reply } from "./samples";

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

test("A large folder keeps its text logs, and counts what it passes over", async ({ app }, { outputDir }) => {
  cpSync(data("cases/scripts.actions-log.txt"), `${folderOfRuns(outputDir)}/ci.txt`);
  writeFileSync(`${outputDir}/notes.md`, "Notes");
  writeFileSync(`${outputDir}/package.json`, '{"name":"shop"}');
  await app.drop(outputDir);
  await expect(app.page.getByRole("contentinfo")).toContainText("43 runs");
  await app.button("2 files passed over").click();
  await expect(app.dialog).toContainText(/notes.md is not named like a transcript.*package.json is JSON, but not/);
});

test("Picked files open as one run, even before their rows are there", async ({ app }) => {
  const session = (id) => file(`${id}.jsonl`, lines({ type: "user", sessionId: id, message: { content: `Do ${id}` } }));
  await app.page.evaluate(() => {
    const press = () => Array.from(document.querySelectorAll("button")).find((b) => /as one run/.test(b.textContent));
    const observer = new MutationObserver(() => press() && [observer.disconnect(), press().click()]);
    observer.observe(document.body, { childList: true, subtree: true });
  });
  await app.choose([session("a"), session("b"), session("c")]);
  await expect(app.page.getByRole("complementary")).toContainText("3 different sessions");
});

for (const [size, fill] of [
  ["small", () => {}],
  ["large", folderOfRuns],
]) {
  test(`A ${size} folder gives the same runs on the page as in the command`, async ({ visit }, { outputDir }) => {
    const app = await visit(PAGE, { viewport: { width: 1400, height: 2600 } });
    cpSync(data(size === "small" ? "homes/codex" : "homes"), outputDir, { recursive: true });
    cpSync(data("recorded/refused.saved.jsonl"), `${outputDir}/not-named-like-one.out`);
    for (const name of ["c1.jsonl", "subagents/c2.jsonl"])
      cpSync(data("readers/cursor-saved.jsonl"), `${outputDir}/agent-transcripts/c1/${name}`);
    fill(outputDir);
    const rows = JSON.parse(command("runs", "--json", outputDir));
    expect(rows.map(({ title }) => title)).toEqual(expect.arrayContaining(["Winter discount", "Write a note."]));
    await app.drop(outputDir);
    await expect(app.page.getByRole("contentinfo")).toContainText(`${rows.length} runs`);
    await app.settled();
    for (const { path, title, testWords, tests } of rows) {
      const row = app.page.locator(`.run[title*="${path.slice(outputDir.length)}"]`);
      await expect(row).toContainText(title ?? "");
      if (tests !== "none") await expect(row).toContainText(testWords);
    }
  });
}

test("A fork's row opens with its base, and so do the two files when they are picked", async ({ app }) => {
  const day = data("homes/codex/sessions/2026/12/29");
  const [base, fork] = ["T10-49-14", "T10-49-35"].map((time) => readdirSync(day).find((name) => name.includes(time)));
  const steps = `${JSON.parse(command("export", "--format", "json", `${day}/${fork}`)).steps.length}`;
  await app.drop(data("homes/codex"));
  await runs(app).filter({ hasText: "Write a note." }).click();
  await expect(app.slider).toHaveAttribute("max", steps);
  await app.page.goto(PAGE);
  await app.choose([`${day}/${base}`, `${day}/${fork}`]);
  await expect(app.slider).toHaveAttribute("max", steps);
  await app.expectFile(fork);
});
