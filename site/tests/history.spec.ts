// What was opened is what is shown, also after Back, a reload, or a change to the file.
import { appendFileSync, copyFileSync } from "node:fs";
import { expect, test } from "./app";
import { command, data, file, lines, PAGE, reply, stream } from "./samples";

test("Back and Forward go between the start and the runs that were opened", async ({ app }) => {
  await app.open(stream("checkout"));
  await app.seek(7);
  await expect(app.page).toHaveURL(/step=7/);
  await app.open(stream("refused"));
  await app.expectFile("refused.stream");
  await app.page.goBack();
  await app.expectFile("checkout.stream");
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
  await app.expectFile("subagents.saved.jsonl");
});

test("Subagents that were opened first join their main file", async ({ app }) => {
  await app.drop(data("recorded/subagents.subagents"));
  await expect(app.page.getByRole("complementary")).toContainText("only the work of subagents");
  await app.drop(data("recorded/subagents.saved.jsonl"));
  await app.expectFile("subagents.saved.jsonl");
  await expect(app.page.getByRole("complementary")).toHaveCount(0);
});

test("Runs that begin alike have addresses of their own", async ({ app, visit }) => {
  const run = (sessionId, last) =>
    file("run.jsonl", lines(["One", "Two", "Three", last].map((text) => ({ ...reply(text), sessionId }))));
  const runs = [run("a", "First"), run("a", "A longer copy"), run("b", "Other session")];
  for (const [i, last] of ["First", "A longer copy", "Other session"].entries()) {
    await app.arrive(runs[i]);
    await expect(app.panel).toContainText(last);
  }
  const address = app.page.url().replace("#", "#step=2&");
  for (const last of ["A longer copy", "First"]) {
    await app.page.goBack();
    await expect(app.panel).toContainText(last);
  }
  // An address that names only the beginning fits each of them.
  for (const [url, opened, step] of [
    [address, runs[2], "2"],
    [address, runs[0], "4"],
    [address.replace(/-\w+$/, ""), runs[0], "2"],
  ]) {
    const other = await visit(url);
    await other.arrive(opened);
    await expect(other.slider).toHaveValue(step);
  }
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
