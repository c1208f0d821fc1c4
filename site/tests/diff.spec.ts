import { execFileSync } from "node:child_process";
import { readFileSync, statSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { expect, test } from "./app";
import { command, data, stream } from "./samples";

const example = data("cases/example.stream.jsonl");
const cart = (app) => app.page.locator('.file[data-path="src/cart.ts"]');

test("Changes has one diff a file, which grows with the playhead", async ({ app }) => {
  await app.arrive(example);
  await app.tab("Changes");
  await expect(app.panel).toContainText("4 files changed");
  await expect(cart(app).locator(".add .t-keyword").first()).toHaveText("import");
  expect((await cart(app).locator(".add b").allTextContents()).join("")).toContain(', code = ""');
  await cart(app)
    .getByRole("button", { name: /Show \d+ unchanged lines/ })
    .click();
  await expect(cart(app)).toContainText("items.reduce");
  await app.expectAccessible();
  await app.seek(14);
  await expect(app.panel).toContainText("1 file changed");
});

test("Keys go from file to file, and the patch is the command's", async ({ app }, info) => {
  await app.arrive(example);
  await app.tab("Changes");
  await expect(cart(app)).toBeVisible();
  for (const key of "fff") await app.press(key);
  await expect(app.page.locator('.file[data-path="src/coupon.test.ts"] summary')).toBeInViewport();
  const [download] = await Promise.all([app.page.waitForEvent("download"), app.button("Patch").click()]);
  await download.saveAs(info.outputPath("changes.patch"));
  const patch = readFileSync(info.outputPath("changes.patch"), "utf8");
  expect(patch).toBe(command("diff", example));
  expect(execFileSync("git", ["apply", "--numstat"], { input: patch, cwd: "/", encoding: "utf8" })).toContain(
    "src/cart.ts",
  );
});

test("An export has the diff of the run and of each task, and no whole file", async ({ visit }, info) => {
  const path = info.outputPath("replay.html");
  command("export", "-o", path, stream("checkout"));
  expect(statSync(path).size).toBeLessThan(200_000);
  expect(command("export", "--format", "json", example)).not.toContain("items.reduce");
  command("export", "-o", path, example);
  const app = await visit(pathToFileURL(path).href);
  await app.tab("Changes");
  await expect(app.panel).toContainText("4 files changed");
  await app.task(4).click();
  await expect(app.panel).toContainText("1 file changed");
  await expect(cart(app).locator(".add")).toHaveText([/Math.round/]);
});
