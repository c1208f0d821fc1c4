import { expect, test } from "./app";
import { call, data, file, lines, PAGE } from "./samples";

const example = data("cases/example.stream.jsonl");

test("The page opens on the Summary, whose lines lead to their steps", async ({ app }) => {
  await app.arrive(example);
  await expect(app.header).toContainText("2 tests failed");
  await expect(app.panel).toContainText("Contradicted: 2 tests failed.");
  await expect(app.panel).toContainText(/4 files, \+\d+ −\d/);
  await app.expectAccessible();
  await app.button(/2 failed, 10 passed/).click();
  await expect(app.detail.getByRole("list", { name: "Failing tests" })).toContainText("ignores an expired code");
  await app.button("Errors").click();
  await expect(app.steps).toHaveText([/1 test failed/, /2 tests failed/]);
});

test("The Summary gives way to a scrub, and the lane of checks follows the playhead", async ({ app }) => {
  await app.arrive(example);
  await app.seek(26);
  await expect(app.page.getByRole("tab", { name: "Activity" })).toHaveAttribute("aria-selected", "true");
  await expect(app.page.locator(".labels .checks")).toContainText("12 tests passed");
});

test("On a phone, Back returns from a step to the Summary", async ({ visit }) => {
  const app = await visit(PAGE, { viewport: { width: 390, height: 800 }, hasTouch: true });
  await app.arrive(example);
  await app.button(/2 failed, 10 passed/).tap();
  await expect(app.detail).toBeInViewport();
  await app.button("Back").tap();
  await expect(app.button(/2 failed, 10 passed/)).toBeInViewport();
});

test("Failing tests of one suite name it once", async ({ app }) => {
  const failures = ["cart > adds", "cart > sums", "stock > counts"].map((name) => ` FAIL  a.test.ts > ${name}`);
  await app.arrive(file("run.jsonl", lines(call("Bash", { command: "npx vitest | tail" }, failures.join("\n")))));
  await expect(app.panel.locator(".name")).toHaveText(["cart > adds", "… sums", "stock > counts"]);
});

test("A lint that is left failing shows in the header, and each suite leads to its run", async ({ app }) => {
  const run = (command, output) => call("Bash", { command }, output);
  const steps = [
    run("npm run test:integration", "Tests: 3 passed, 3 total"),
    call("Write", { file_path: "cart.js", content: "a" }),
    run("npm run test:unit", "Tests: 9 passed, 9 total"),
    run("npx eslint . | tail", "✖ 1 problem (1 error, 0 warnings)"),
  ];
  await app.arrive(file("run.jsonl", lines(steps)));
  await expect(app.header.locator(".verdict")).toHaveText([/lint failed/, /9 tests passed/]);
  await app.button(/integration: 3 passed, 1 edit ago/).click();
  await expect(app.detail).toContainText("npm run test:integration");
});
