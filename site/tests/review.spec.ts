import { expect, test } from "./app";
import { call, create, data, file, lines, reply, stream } from "./samples";

test("A task's diffs are two clicks from the drop, and shared work is marked", async ({ app }) => {
  await app.drop(stream("checkout"));
  await app.task(2).click();
  await app.tab("Changes");
  await expect(app.panel.locator(".path")).toHaveText(["cart.mjs", "coupons.mjs"]);
  await expect(app.panel.getByText("export const coupons")).toBeVisible();
  await app.button("Single edits").click();
  await app.task(3).click();
  await expect(app.panel).toContainText(/cart.mjs.*shared with#6 Round totals.*Math.round/);
  await expect(app.evidence).toContainText(/While active2 files \+7 −1 · 3.commands · 1.failure/);
});

test("With no task selected, Changes runs up to the playhead and names each file's tasks", async ({ app }) => {
  await app.open(stream("checkout"));
  await app.tab("Changes");
  await app.button("Single edits").click();
  await expect(app.panel.locator(".file").nth(1).locator(".touched .chip")).toHaveText([/#2/, /#3/, /#6/]);
  await app.seek(20);
  await expect(app.panel.locator(".path")).toHaveText(["coupons.mjs", "cart.mjs"]);
  await expect(app.panel.locator(".file").nth(1).locator(".touched .chip")).toHaveText([/#2/]);
});

test("A finding links to its step, which shows the output, exit code and source record", async ({ app }) => {
  await app.open(stream("overclaim"));
  await expect(app.task(1)).toHaveAccessibleName(/has a warning/);
  await app.button(/2 warnings/).click();
  await app.button(/was completed though the tests had failed/).click();
  await expect(app.slider).toHaveValue("10");
  await app.tab("Findings");
  await app.button("Show the failed command").click();
  await app.button("Errors").click();
  await expect(app.steps).toContainText([/npm test.*tests failed/]);
  await expect(app.detail).toContainText(/npm test.*exit code 1/);
  await app.detail.getByText("Source record").click();
  await expect(app.detail).toContainText(/overclaim.stream.jsonl, line \d+/);
});

test("A selection does not show a step from outside it, and plays from its own start", async ({ app }) => {
  await app.open(stream("checkout"));
  await app.task(2).click();
  await expect(app.detail).toContainText("From this selection. The playhead is at step 40.");
  await app.page.getByLabel("Speed").selectOption("0.5");
  await app.task(3).click();
  await app.press("Space");
  await expect(app.slider).toHaveValue(/^2\d$/);
  await expect(app.evidence).toContainText("#3 Test coupon totals");
});

test("A task that was never started says whose work it shows", async ({ app }) => {
  await app.open(stream("overclaim"));
  await app.task(4).click();
  await expect(app.evidence).toContainText("since the previous completion");
});

test("Repeated findings are grouped", async ({ app }) => {
  await app.open(file("run.jsonl", lines([1, 2, 3, 4, 5].map((id) => create(id, "a")))));
  await app.tab("Findings");
  await app.panel.getByText("5 tasks were still open at the end").click();
  await expect(app.panel.getByRole("button")).toHaveCount(5);
});

test("The remaining tasks can be copied as a prompt", async ({ app }) => {
  await app.open(stream("max-turns"));
  await app.button(/Copy remaining tasks/).click();
  await expect.poll(app.clipboard).toMatch(/#2 Port the grammar \(was in progress\).*#3 Port the tests/s);
  expect(await app.clipboard()).not.toContain("#1");
});

test("A subagent's steps fold under its call, and its prompt is not the user's", async ({ app }) => {
  await app.open(stream("subagents"));
  await expect(app.steps.filter({ hasText: "echo api" })).toHaveCount(0);
  await app.button("6 steps").click();
  await expect(app.steps.filter({ hasText: "echo api" })).toHaveAccessibleDescription("Subagent's command");
  await app.seek(4);
  await expect(app.detail.getByRole("heading")).toHaveText("Message");
  await expect(app.detail).toContainText("Subagent: Audit the API");
});

test("Search finds text in bodies, and steps through the matches", async ({ app }) => {
  await app.open(data("recorded/checkout.saved.jsonl"));
  await app.press("/");
  await app.page.keyboard.type("MATH.round");
  await expect(app.page.getByText("1 found")).toBeVisible();
  await app.press("Enter");
  await expect(app.detail.locator("mark")).toHaveText("Math.round");
  await expect(app.page.getByText("1 of 1")).toBeVisible();
});

test("Prose is Markdown, and nothing in it becomes markup or a request", async ({ app }) => {
  const text =
    "**Bold** <img src=x onerror=alert(1)> ![i](https://example.com/i.png) [a](javascript:alert(1))\n\n<script>alert(1)</script>";
  await app.open(file("run.jsonl", lines(create(1, "<b>subject</b>"), reply(text))));
  await expect(app.detail.locator("strong")).toHaveText("Bold");
  await expect(app.detail).toContainText("<script>alert(1)</script>");
  await expect(app.detail.locator("img, script, a")).toHaveCount(0);
  await expect(app.task(1)).toContainText("<b>subject</b>");
});

test("Long output is folded and cleaned, and can be shown whole", async ({ app }) => {
  const output = Array.from({ length: 500 }, (_, i) => `\x1b[32mline ${i}\x1b[0m`).join("\n");
  await app.open(file("run.jsonl", lines(call("Bash", { command: "make" }, output))));
  await expect(app.detail).toContainText("line 0\nline 1\n");
  await expect(app.detail).not.toContainText("line 499");
  await app.button("Show all (500 lines)").click();
  await expect(app.detail).toContainText("line 499");
});

test("A command that went on in the background claims no exit code", async ({ app }) => {
  await app.open(stream("checkout"));
  await app.steps.filter({ hasText: "sleep 6" }).click();
  await expect(app.detail.getByRole("heading", { level: 3 })).toHaveText("Output");
});

test("Names, patterns and paths in prose keep their marks", async ({ app }) => {
  const texts = [
    "Edit __init__.py",
    String.raw`See C:\me\.claude\_x and \\host, then /a\.b/`,
    "Lint src/*.ts and lib/**/*.js",
    "Lint *.ts,*.js",
    "Skip **/dist/** here",
    "Copy ~/a to x~/b",
  ];
  await app.open(file("run.jsonl", lines(reply(`${texts.join("\n\n")}\n\n_One_ **.env** **src/** *two* ~~gone~~`))));
  await expect(app.detail.locator(".prose p")).toHaveText([...texts, "One .env src/ two gone"]);
});

test("A match is shown wherever it is in a long output", async ({ app }) => {
  const across = `${"x".repeat(3997)}needle${"y".repeat(900)}`;
  const deep = `${"line\n".repeat(200_000)}a needle\n${"line\n".repeat(9000)}`;
  const outputs = [across, deep, deep.replaceAll("\n", " ")];
  await app.open(file("run.jsonl", lines(outputs.map((output, i) => call("Bash", { command: `make ${i}` }, output)))));
  await app.press("/");
  await app.page.keyboard.type("needle");
  for (const i of outputs.keys()) {
    await app.seek(i + 1);
    await expect(app.detail).toContainText(`make ${i}`);
    await expect(app.detail.locator("mark")).toBeInViewport();
  }
});
