import { cpSync, readFileSync } from "node:fs";
import { expect, test } from "./app";
import { data, file } from "./samples";

for (const [name, facts] of [
  ["copilot-rough.saved.jsonl", "1 of 4 done"],
  ["pi-rough.saved.jsonl", "finished"],
  ["qwen-rough.stream.jsonl", "1 of 3 done"],
  ["vscode-made-up-rough.saved.jsonl", "1 of 2 done"],
  ["atif-codex-rough.saved.json", "· codex ·"],
]) {
  test(`${name} opens on its failure, which leads to the test's output`, async ({ app }) => {
    await app.arrive(data(`agents/${name}`));
    await expect(app.header).toContainText(facts);
    await expect(app.header).toContainText("1 test failed");
    await app.button(/1 failed, 1 passed/).click();
    await expect(app.detail).toContainText("# fail 1");
  });
}

test("A list says from which step it is uncertain, and only from there", async ({ app }) => {
  const followed = readFileSync(data("agents/copilot-rough.saved.jsonl"), "utf8");
  await app.arrive(file("events.jsonl", followed.replaceAll("WHERE id = 'port-the-old'", "WHERE rowid = 3")));
  const doubt = app.progress.getByText("The list is uncertain from step 13 on");
  await expect(doubt).toBeVisible();
  await expect(app.page.getByText("1 of 4 done, but uncertain from step 13")).toBeVisible();
  await app.expectAccessible();
  await app.seek(12);
  await expect(doubt).toBeHidden();
});

test("A folder of trials is a table of their agents", async ({ app }, info) => {
  for (const trial of ["atif-codex-rough.saved", "atif-opencode-checkout.stream"])
    cpSync(data(`agents/${trial}.json`), `${info.outputDir}/job/${trial}/agent/trajectory.json`);
  await app.drop(`${info.outputDir}/job`);
  const rows = app.page.getByRole("list", { name: "Runs" }).locator(".row");
  await expect(rows).toHaveText([/atif-opencode-checkout.*opencode.*2 tests passed/, /codex.*1 test failed/]);
});

test("OpenCode's store is sent to the command", async ({ app }) => {
  await app.choose(data("store/opencode.db"));
  await expect(app.alert).toContainText("The taskreplay command reads OpenCode's store");
});
