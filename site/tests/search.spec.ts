import { expect, test } from "./app";
import { call, create, file, lines, set, stream } from "./samples";

const log = Array.from({ length: 300 }, (_, i) => (i % 100 === 70 ? `FAILED case ${i}` : `line ${i}`)).join("\n");
const run = file(
  "run.jsonl",
  lines(
    create(1, "One"),
    set(1, "in_progress"),
    call("Bash", { command: "cat log" }, log),
    set(1, "completed"),
    call("Read", { path: "a" }, "failed"),
  ),
);

test("Search counts and visits every match, with the lines after it in view", async ({ app }) => {
  await app.open(run);
  await app.press("/");
  await app.page.keyboard.type("failed");
  await app.press("Enter");
  const [status, visited] = [app.page.locator(".search [role=status]"), app.page.locator("mark.visited")];
  for (const place of [1, 2, 3, 4, 1]) {
    await expect(status).toHaveText(`${place} of 4`);
    await expect(visited).toBeInViewport();
    expect((await visited.boundingBox()).y).toBeLessThan(650);
    await app.press(place % 2 ? "n" : "Enter");
  }
  await app.press("p");
  await expect(status).toHaveText("1 of 4");
});

test("Search keeps to the selection, and says how many more there are", async ({ app }) => {
  await app.open(run);
  await app.task("1").click();
  await app.page.getByRole("searchbox").fill("failed");
  await expect(app.page.locator(".search [role=status]")).toHaveText("3 found");
  await app.button("1 more outside").click();
  await expect(app.page.locator(".search [role=status]")).toHaveText("4 found");
});

test("The player's keys work after a click on a tab or the speed, and a finding passes the focus on", async ({
  app,
}) => {
  await app.open(stream("overclaim"));
  await app.seek(10);
  await app.tab("Changes");
  await app.press("ArrowRight");
  await expect(app.slider).toHaveValue("11");
  await app.page.getByRole("combobox", { name: "Speed" }).click();
  await app.press("Escape");
  await app.press("ArrowRight");
  await expect(app.slider).toHaveValue("12");
  await app.tab("Findings");
  await app.page.locator(".finding").first().press("Enter");
  await expect(app.detail).toBeFocused();
});

test("A huge line unfolds in pieces, and a title's code has no backticks", async ({ app }) => {
  await app.open(
    file("run.jsonl", lines(create(1, "Fix `total`"), call("Bash", { command: "cat big" }, "ab ".repeat(1_700_000)))),
  );
  await expect(app.task("1").locator("code")).toHaveText("total");
  await app.tab("Activity");
  await app.button(/^Show all/).click();
  expect(await app.page.locator(".piece").count()).toBeGreaterThan(500);
});
