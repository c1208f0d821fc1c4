// What leads from a comparison into its runs, and back.
import { cpSync, mkdirSync, writeFileSync } from "node:fs";
import { expect, test } from "./app";
import { call, create, data, lines, set } from "./samples";

const write = (file_path, content) =>
  call("Write", { file_path, content }, `File created successfully at: ${file_path}`);

function attempt(folder, sessionId, rate) {
  const records = [
    { type: "user", message: { content: `Attempt ${sessionId}` } },
    create(1, "Round totals"),
    set(1, "in_progress"),
    write("a-long.js", "const line = 1;\n".repeat(200)),
    write("cart.js", `const unit = "cent";\nconst rate = ${rate};\n`),
    write(`only-${sessionId}.js`, "const alone = true;\n".repeat(60)),
    call("Bash", { command: "npm test" }, `Tests: ${rate} passed, ${rate} total`),
    set(1, "completed"),
  ];
  mkdirSync(folder, { recursive: true });
  writeFileSync(`${folder}/${sessionId}.jsonl`, lines(records.flat().map((record) => ({ ...record, sessionId }))));
}

async function compare(app, folder) {
  await app.drop(folder);
  await expect(app.page.getByRole("contentinfo")).toContainText("2 runs");
  await app.settled();
  for (const box of await app.page.getByRole("checkbox").all()) await box.check();
  await app.button("Compare").click();
  await expect(app.button("Open A")).toBeVisible();
}

test("A task, a file and a check each lead into their run, and Back returns", async ({ app }, { outputDir }) => {
  attempt(outputDir, "x", 5);
  attempt(outputDir, "y", 5_000);
  await app.page.setViewportSize({ width: 1400, height: 520 });
  await compare(app, outputDir);

  await app.dialog.getByRole("button", { name: "cart.js" }).click();
  await expect(app.dialog.locator(".remove")).toHaveText(/^const rate = 5(000)?;$/);
  await expect(app.dialog.locator(".add")).toHaveText(/^const rate = 5(000)?;$/);
  await app.expectAccessible();

  const file = app.dialog.getByTitle("Open cart.js in B");
  await file.press("Enter");
  await expect(app.panel.locator('.file[data-path="cart.js"]')).toBeInViewport();
  await app.page.goBack();
  await expect(file).toBeFocused();
  await expect(file).toBeInViewport();
  await expect(app.dialog.locator(".add")).toBeVisible();

  await app.dialog.getByTitle("Open Round totals in A").click();
  await expect(app.evidence).toBeVisible();
  await app.header.getByRole("button", { name: "Compare" }).click();

  await app.dialog.getByText("1 check, 0 failed").first().click();
  await app.dialog.locator(".checks-of-run .row").click();
  await expect(app.detail).toContainText("npm test");
  await app.page.goBack();
  await app.button("Close").click();
  await expect(app.dialog).toHaveCount(0);
  await expect(app.page.getByRole("list", { name: "Runs" })).toBeVisible();
});

test("A file that one run changed shows that change", async ({ app }, { outputDir }) => {
  attempt(outputDir, "x", 5);
  attempt(outputDir, "y", 5);
  await compare(app, outputDir);
  await app.dialog.getByRole("button", { name: "only-x.js" }).click();
  await expect(app.dialog).toContainText(/did not change it.*const alone = true;/);
  await expect(app.dialog).toContainText("2 other files ended alike.");
});

test("A part of a run is said to be one", async ({ app }, { outputDir }) => {
  for (const name of ["checkout.subagents", "subagents.saved.jsonl"])
    cpSync(data(`recorded/${name}`), `${outputDir}/${name}`, { recursive: true });
  attempt(outputDir, "x", 5);
  await compare(app, outputDir);
  // A subagent without its session has no row, so it cannot be compared as a run.
  await expect(app.page.locator("footer.totals")).toContainText("1 file passed over");
  await expect(app.dialog).toContainText(/Not the whole run. The work of \d subagents? is in other files/);
});
