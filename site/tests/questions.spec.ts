// The everyday questions of someone with many sessions, asked of the page and of the command.
import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { expect, test } from "./app";
import { call, lines, PAGE, reply, root } from "./samples";

const ZONE = "Europe/Berlin";

const ask = (...args) =>
  JSON.parse(execFileSync(root("dist/taskreplay"), [...args, "--json"], { env: { TZ: ZONE }, encoding: "utf8" }));

const prompt = (content) => ({ type: "user", message: { content } });
const bash = (command, stdout = "") => call("Bash", { command }, stdout, { stdout, stderr: "" });
const write = (file_path, content) =>
  call("Write", { file_path, content }, "", { type: "create", filePath: file_path, content });

function failing(command) {
  const [use, result] = call("Bash", { command }, "Exit code 1\nno such rule");
  result.message.content[0].is_error = true;
  return [use, result];
}

/** Each record comes ten seconds after the last. */
function session(folder, id, { cwd, gitBranch, at, model = "claude-sonnet-4-5" }, ...records) {
  const dated = records.flat().map((record, i) => ({
    ...record,
    ...{ sessionId: id, uuid: `${id}-${i}`, cwd, gitBranch, timestamp: new Date(Date.parse(at) + i * 1e4) },
    message:
      record.type === "assistant"
        ? { ...record.message, id: `${id}-${i}`, model, usage: { input_tokens: 1e5, output_tokens: 1e4 } }
        : record.message,
  }));
  writeFileSync(`${folder}/${id}.jsonl`, lines(dated));
}

function sessions(folder) {
  mkdirSync(folder, { recursive: true });
  // In Berlin the first is before midnight, in winter time, and the second after it, in summer time.
  session(
    folder,
    "cart",
    { cwd: "/work/shop", gitBranch: "main", at: "2026-03-28T22:30:00Z" },
    prompt("Round the cart"),
    write("/work/shop/src/cart.ts", "export const cents = 1;\n"),
    bash("npm test", "Tests: 3 passed, 3 total"),
    reply("I used Banker's <b>rounding</b>. All tests pass."),
    prompt("Thanks"),
    reply("You are welcome."),
  );
  session(
    folder,
    "coupon",
    { cwd: "/work/shop/.worktrees/3", gitBranch: "coupons", at: "2026-03-29T22:30:00Z", model: "claude-opus-4-1" },
    prompt("Add coupons"),
    write("/work/shop/.worktrees/3/src/coupon.ts", "export const off = 5;\n"),
    failing("make deploy"),
    reply("The deployment did not work."),
  );
  session(
    folder,
    "notes",
    { cwd: "/home/shop", gitBranch: "main", at: "2026-04-02T09:00:00Z" },
    prompt("Read the notes"),
    bash("cat notes.txt", "the banker's holiday"),
    reply("Done."),
  );
  return folder;
}

const rows = (app) => app.page.getByRole("list", { name: "Runs" }).locator(".row");
const titles = (app) => rows(app).locator(".run-Title");
const box = (app) => app.page.getByLabel("Search the runs");
const line = (app, table, name) =>
  app.page.getByRole("table", { name: table, exact: true }).getByRole("row").filter({ hasText: name });

async function openTable(visit, folder, width = 1400) {
  const app = await visit(PAGE, { timezoneId: ZONE, viewport: { width, height: 900 } });
  await app.chooseFolder(sessions(folder));
  await expect(rows(app)).toHaveCount(3);
  await app.settled();
  return app;
}

/** The page must show the runs that the command prints, and these must be the ones that are meant. */
async function expectRuns(app, meant, ...args) {
  await expect(titles(app)).toHaveText(meant);
  expect(ask("runs", ...args).map(({ title }) => title)).toEqual(meant);
}

for (const width of [1400, 390]) {
  test(`What was said is found, and opens at its step, at ${width} px`, async ({ visit }, { outputDir }) => {
    const app = await openTable(visit, outputDir, width);
    await box(app).fill("BANKER'S");
    await app.button("Search what was said").click();
    await expectRuns(app, ["Round the cart"], "--grep", "BANKER'S", outputDir);
    await expect(rows(app).locator("mark")).toHaveText(["Banker's"]);
    const [{ match }] = ask("runs", "--grep", "BANKER'S", outputDir);
    await expect(rows(app)).toContainText(match.line);
    await app.page.getByLabel("Outputs too").check();
    await expectRuns(app, ["Read the notes", "Round the cart"], "--grep", "BANKER'S", "--outputs", outputDir);
    await expect(app.page.getByRole("status")).toHaveText("Found in 2 of 3 runs");
    await app.expectAccessible();

    await rows(app).first().press("Enter");
    await expect(app.detail.locator("mark.visited")).toHaveText("banker's");
    await expect(app.page.locator("#search")).toHaveValue("BANKER'S");
    await app.page.goBack();
    await expect(rows(app).first()).toBeFocused();
    await expect(rows(app)).toHaveCount(2);
  });

  test(`Each line of the Overview leads to its runs, at ${width} px`, async ({ visit }, { outputDir }) => {
    const app = await openTable(visit, outputDir, width);
    await app.page.getByRole("tab", { name: "Runs" }).press("ArrowRight");
    await expect(line(app, "By project", "shop (work)")).toBeVisible();
    await app.expectAccessible();
    expect(await app.page.locator(".overview").evaluate((view) => view.scrollWidth)).toBeLessThanOrEqual(width);
    const button = (table, name) => line(app, table, name).getByRole("button");
    for (const [leader, meant] of [
      [app.button(/^2026-03-30/), ["Add coupons"]],
      [button("By project", "shop (home)"), ["Read the notes"]],
      [button("By model", "sonnet"), ["Read the notes", "Round the cart"]],
      [button("Slowest commands", "npm test"), ["Round the cart"]],
      [button("Failed or refused most", "make"), ["Add coupons"]],
    ]) {
      await leader.press("Enter");
      await expect(titles(app)).toHaveText(meant);
      await app.page.goBack();
      await expect(leader).toBeFocused();
    }
    await button("Claims and tests, by model", "opus").click();
    await expect(titles(app)).toHaveText(["Add coupons"]);
    await app.button(/^Model: claude-opus-4-1/).click();
    await expect(rows(app)).toHaveCount(3);
  });
}

test("A new search ends the workers of the last, and shows none of its runs", async ({ visit }, { outputDir }) => {
  const app = await openTable(visit, outputDir);
  await app.button("What was said").click();
  await app.page.evaluate(() => {
    // The first search never gets an answer.
    const { postMessage, terminate } = Worker.prototype;
    window.stuck = new Set();
    Worker.prototype.postMessage = function (request) {
      if (request.method === "grep" && request.data.includes('"text":"coupons"')) stuck.add(this);
      else postMessage.call(this, request);
    };
    Worker.prototype.terminate = function () {
      stuck.delete(this);
      terminate.call(this);
    };
  });
  await box(app).fill("coupons");
  await app.page.waitForFunction(() => stuck.size > 0);
  await expect(app.page.getByRole("status")).toHaveText("Searching…");
  await box(app).fill("cents");
  await expectRuns(app, ["Round the cart"], "--grep", "cents", outputDir);
  expect(await app.page.evaluate(() => stuck.size)).toBe(0);
  await box(app).fill("");
  await expect(rows(app)).toHaveCount(3);
});

test("A changed file and a branch filter the runs as in the command", async ({ visit }, { outputDir }) => {
  const app = await openTable(visit, outputDir, 390);
  await app.button("Filters").click();
  await app.page.getByLabel("Branch").selectOption("main");
  await expectRuns(app, ["Read the notes", "Round the cart"], "--branch", "main", outputDir);
  await app.page.getByLabel("Changed file").fill("coupon.ts");
  await expectRuns(app, [], "--branch", "main", "--changed", "coupon.ts", outputDir);
  await app.button("Filters").click();
  await app.button(/^Branch: main/).click();
  await expectRuns(app, ["Add coupons"], "--changed", "coupon.ts", outputDir);
  await app.button(/^Changed: coupon.ts/).click();
  await box(app).fill("shop COUPONS");
  await expectRuns(app, ["Add coupons"], "--search", "shop COUPONS", outputDir);
});

test("The Overview has the command's totals, on the browser's own days", async ({ visit }, { outputDir }) => {
  const app = await openTable(visit, outputDir);
  const stats = ask("stats", outputDir);
  expect(stats.days.map(({ name }) => name)).toEqual(["2026-03-28", "2026-03-30", "2026-04-02"]);
  await app.tab("Overview");
  await app.page.getByText("The days as a table").click();
  const about = ({ estimatedUsd }) => `≈$${estimatedUsd.toFixed(2)}`;
  await expect(app.page.getByRole("list", { name: "Totals" })).toContainText(`${about(stats)} estimated`);
  for (const by of ["day", "project", "agent", "model"]) {
    for (const group of stats[`${by}s`]) {
      const cells = line(app, `By ${by}`, group.name).getByRole("cell");
      await expect(cells).toHaveText([`${group.runs}`, /\d/, /\d[KM]/, about(group)]);
    }
  }
  const trust = line(app, "Claims and tests, by agent", "claude-code").getByRole("cell");
  await expect(trust).toHaveText([`${stats.backed} of ${stats.claims}`, "1 of 2"]);
  await app.button(/^2026-04-02:/).press("ArrowLeft");
  await expect(app.button(/^2026-03-30:/)).toBeFocused();
  await app.page.getByRole("combobox", { name: "Project" }).selectOption("shop (home)");
  await expect(app.page.getByRole("list", { name: "Totals" })).toContainText("1 run, 1 prompt");
});

test("A row names its repository and prompts, and idle columns give way", async ({ visit }, { outputDir }) => {
  const app = await openTable(visit, outputDir);
  await expect(rows(app).locator(".run-Project")).toHaveText(["shop (home)", "shop (work)", "shop (work)"]);
  await expect(rows(app).locator(".run-Prompts")).toHaveText(["1", "1", "2"]);
  const heads = app.page.getByRole("group", { name: "Sort by" });
  await expect(heads).not.toContainText(/Agent|Tasks/);
  await app.page.getByRole("combobox", { name: "Project" }).selectOption("shop (work)");
  await expect(heads).not.toContainText("Project");
  await expect(app.page.getByRole("contentinfo")).toContainText("In every row: shop (work) · claude-code");
});

test("Escape cancels the reading, but not from the search box", async ({ app }, { outputDir }) => {
  for (const copy of ["a", "b", "c", "d", "e"]) sessions(`${outputDir}/${copy}`);
  await app.page.evaluate(() => {
    // The reading never ends.
    const { postMessage } = Worker.prototype;
    Worker.prototype.postMessage = function (request) {
      if (request.method !== "regroup") postMessage.call(this, request);
    };
  });
  await app.chooseFolder(outputDir);
  await box(app).fill("cart");
  await box(app).press("Escape");
  await expect(box(app)).toHaveValue("");
  await app.button("Cancel").press("Escape");
  await expect(app.header).toContainText("Cancelled");
});
