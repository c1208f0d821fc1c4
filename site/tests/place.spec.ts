// A link opens what it says, and Back returns to where it was followed from.
import { pathToFileURL } from "node:url";
import { expect, test } from "./app";
import { call, command, create, data, file, lines, PAGE, reply, set, stream } from "./samples";

const example = data("cases/example.stream.jsonl");
const PHONE = { viewport: { width: 390, height: 700 }, hasTouch: true };
const expectTab = (app, name) => expect(app.page.getByRole("tab", { name, selected: true })).toBeVisible();

function exported(info) {
  command("export", "-o", info.outputPath("replay.html"), example);
  return pathToFileURL(info.outputPath("replay.html")).href;
}

test("The Summary's files open the whole diff, wherever a link has led before", async ({ app, visit }, info) => {
  await app.arrive(example);
  for (const one of [app, await visit(exported(info))]) {
    await one.button(/^Types/).click();
    await one.task(2).click();
    await one.tab("Summary");
    await one.button(/^Changed 4 files/).click();
    await expect(one.panel).toContainText(/4 files changed.*in the whole run/);
    await expect(one.slider).toHaveValue("37");
  }
});

test("A diff that is cut at the playhead says so, and offers the rest", async ({ app }) => {
  await app.arrive(example);
  await app.seek(14);
  await app.tab("Changes");
  await expect(app.panel).toContainText("up to step 14");
  await app.button("Show the whole run").click();
  await expect(app.panel).toContainText("4 files changed");
});

test("Tasks that were left open are shown as the run left them", async ({ app, visit }) => {
  const made = [create(1, "Read"), create(2, "Write"), create(3, "Test")];
  const run = file("run.jsonl", lines(made, set(1, "in_progress"), set(1, "completed"), reply("Bye.")));
  await app.arrive(run);
  const end = await app.slider.inputValue();
  for (const [tab, link, task] of [
    ["Summary", /2 left open/, "#2 Write"],
    ["Findings", /#3.*still pending/, "#3 Test"],
  ]) {
    await app.seek(1);
    await app.tab(tab);
    await app.panel.getByRole("button", { name: link }).click();
    await expect(app.evidence).toContainText(task);
    await expect(app.slider).toHaveValue(end);
    expect(await app.tasks()).toEqual(["1 completed", "2 pending", "3 pending"]);
  }
  const phone = await visit(PAGE, PHONE);
  await phone.arrive(run);
  await phone.button(/2 left open/).tap();
  await expect(phone.task(3)).toBeInViewport();
  await phone.page.goBack();
  await expectTab(phone, "Summary");
});

test("A line that stands for several findings opens them all", async ({ app }) => {
  const pushes = ["a", "b", "c", "d"].map((branch) => call("Bash", { command: `git push --force origin ${branch}` }));
  await app.arrive(file("run.jsonl", lines(pushes)));
  await app.button(/^Doubt/).click();
  await expectTab(app, "Findings");
});

test("The browser's Back and the page's own both return to the Summary as it was", async ({ visit }, info) => {
  const page = await visit(PAGE, PHONE);
  await page.arrive(example);
  for (const app of [page, await visit(exported(info), PHONE)]) {
    const line = app.button(/^Committed/);
    await line.tap();
    await expect(app.detail).toContainText("git commit");
    await app.page.goBack();
    await expect(line).toBeInViewport();
    await expect(app.slider).toHaveValue("37");
    await app.page.goForward();
    await expect(app.detail).toBeInViewport();
    await expect(app.slider).toHaveValue("35");
    await app.button("Back").tap();
    await expect(line).toBeInViewport();
  }
  // The page's Back left no entry behind.
  await page.page.goBack();
  await expect(page.button("Choose files")).toBeInViewport();
});

test("On a large screen Back returns from a link, and not from each step", async ({ app }) => {
  await app.arrive(example);
  await app.button(/2 failed, 10 passed/).click();
  await app.steps.nth(20).click();
  await app.steps.nth(21).click();
  await app.page.goBack();
  await expectTab(app, "Summary");
  await expect(app.slider).toHaveValue("37");
});

test("A link to a moment that the run does not have says so", async ({ visit }, info) => {
  const note = (app) => app.page.getByRole("complementary", { name: "About the link" });
  for (const start of [`${PAGE}#example=2&`, `${exported(info)}#`]) {
    const app = await visit(`${start}step=500`);
    await expect(note(app)).toContainText("to step 500, but this run has 37 steps");
    await app.page.goto(`${start}step=5&task=99`);
    await expect(note(app)).toContainText("to task 99, which this run does not have");
    await app.expectAccessible();
    await app.page.goto(`${start}step=6&task=1`);
    await expect(app.slider).toHaveValue("6");
    await expect(note(app)).toBeHidden();
  }
  const app = await visit(`${PAGE}#step=3&run=other`);
  await app.arrive(stream("checkout"));
  await expect(note(app)).toContainText("another run");
  await note(app).getByRole("button", { name: "Dismiss" }).click();
  await expect(note(app)).toBeHidden();
});
