// What was opened is what is shown, also after Back, a reload, or a change to the file.
import { appendFileSync, copyFileSync } from "node:fs";
import { expect, test } from "./app";
import { command, data, PAGE, stream } from "./samples";

test("Back and Forward go between the start and the runs that were opened", async ({ app }) => {
  await app.open(stream("checkout"));
  await app.seek(7);
  await expect(app.page).toHaveURL(/step=7/);
  await app.open(stream("refused"));
  await expect(app.header).toContainText("refused.stream");
  await app.page.goBack();
  await expect(app.header).toContainText("checkout.stream");
  await expect(app.slider).toHaveValue("7");
  await app.page.goBack();
  await expect(app.button("Choose files")).toBeInViewport();
});

test("A moment waits for its own run, and is not applied to another", async ({ app, visit }) => {
  await app.open(stream("checkout"));
  await app.seek(3);
  await expect(app.page).toHaveURL(/step=3/);
  const [same, other] = [await visit(app.page.url()), await visit(app.page.url())];
  await same.open(stream("checkout"));
  await expect(same.slider).toHaveValue("3");
  await other.open(stream("refused"));
  await expect(other.slider).toHaveValue(await other.slider.getAttribute("max"));
});

test("A link opens with punctuation after it, and Back returns to its moment", async ({ visit }) => {
  const link = command("export", stream("checkout"), "--format", "link", "--base-url", PAGE, "--at", "12").trim();
  const app = await visit(`${link}).`);
  await expect(app.slider).toHaveValue("12");
  await app.seek(20);
  await expect(app.page).toHaveURL(/step=20/);
  await app.page.goBack();
  await expect(app.slider).toHaveValue("12");
});

test("Unrelated sessions are a choice, and a dropped folder of subagents joins its session", async ({ app }) => {
  await app.choose([data("recorded/subagents.saved.jsonl"), data("recorded/refused.saved.jsonl")]);
  await expect(app.button("Open them as one run")).toBeInViewport();
  await app.page.locator('.run[title^="subagents.saved.jsonl"]').click();
  await expect(app.button("Add that folder")).toBeVisible();
  await app.drop(data("recorded/subagents.subagents"));
  await expect(app.button("Add that folder")).toBeHidden();
  await expect(app.header).toContainText("subagents.saved.jsonl");
});

test("A file that has grown keeps its bodies and Share", async ({ app }, { outputDir }) => {
  const path = test.info().outputPath("run.jsonl");
  copyFileSync(stream("checkout"), path);
  await app.open(path);
  await app.tab("Changes");
  await expect(app.page.locator(".hunk").first()).toBeVisible();
  appendFileSync(path, "\n");
  await app.button("Share").click();
  expect(await app.download(`${outputDir}/out.html`)).toContain('id="replay"');
});

test("An export can be cancelled and made again, and the words to hide are remembered", async ({ app }) => {
  const path = test.info().outputPath("long.jsonl");
  const record = {
    type: "assistant",
    message: { content: [{ type: "text", text: "the token is a key. ".repeat(500) }] },
  };
  appendFileSync(path, `${JSON.stringify(record)}\n`.repeat(2000));
  await app.open(path);
  await app.button("Share").click();
  await expect.poll(() => app.dialog.getByRole("progressbar").evaluate((bar) => bar.value)).toBeGreaterThan(0);
  await app.button("Cancel").click();
  await expect(app.button("Try again")).toBeInViewport();
  await app.dialog.getByLabel("More words").fill("acme");
  await app.button("Close").click();
  await app.seek(5);
  await expect(app.detail).toContainText("the token is a key");
  await app.button("Share").click();
  await expect(app.dialog.getByLabel("More words")).toHaveValue("acme");
});
