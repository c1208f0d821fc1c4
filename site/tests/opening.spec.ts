import { readFileSync, statSync, writeFileSync } from "node:fs";
import { expect, test } from "./app";
import { command, create, data, file, lines, PAGE, recordings, reply, root, stream } from "./samples";

const current = (...args) =>
  JSON.parse(command("tasks", "--json", ...args))
    .filter((task) => !task.removed && !task.list)
    .map((task) => `${task.key} ${task.status}`);

test("The first screen says how to get a transcript, and one click opens the example", async ({ app }) => {
  await expect(app.page.getByRole("main")).toContainText("--output-format stream-json --verbose");
  await expect(app.page.getByRole("main")).toContainText("Nothing leaves your browser");
  await app.button("Try the example").click();
  await expect(app.header).toContainText("5 of 5 done · finished · 2 min 36 s · $0.21");
  await expect(app.slider).toHaveValue("37");
  await app.page.reload();
  await expect(app.slider).toHaveValue("37");
});

test("The page is one file under 7 MB whose policy stops a request", async ({ page }) => {
  expect(statSync(root("dist/index.html")).size).toBeLessThan(7e6);
  await page.goto(`file://${root("dist/index.html")}`);
  const violated = page.evaluate(
    () =>
      new Promise((resolve) => {
        addEventListener("securitypolicyviolation", (event) => resolve(event.effectiveDirective));
        fetch("data:,").catch(() => {});
      }),
  );
  expect(await violated).toBe("connect-src");
});

test("Every recording shows the command's list, at the end and halfway", async ({ app }) => {
  for (const name of recordings) {
    await app.open(stream(name));
    await app.expectFile(`${name}.stream.jsonl`);
    expect(await app.tasks(), name).toEqual(current(stream(name)));
    const half = Number(await app.slider.inputValue()) >> 1;
    await app.seek(half);
    expect(await app.tasks(), name).toEqual(current("--at", String(half), stream(name)));
  }
});

test("Gzip, UTF-16 and logs open, and their steps have bodies", async ({ app }) => {
  for (const name of ["gzipped.jsonl.gz", "powershell-utf16.jsonl", "actions-log.txt"]) {
    await app.open(data(`cases/scripts.${name}`));
    await app.steps.filter({ hasText: "Created #1" }).click();
    await expect(app.detail).toContainText("Task #1 created successfully: ホームページを作成");
  }
});

test("A drop and a paste each replace the open replay", async ({ app }) => {
  await app.drop(stream("checkout"));
  await expect(app.header).toContainText("4 of 5 done");
  await app.paste(readFileSync(stream("max-turns"), "utf8"));
  await expect(app.header).toContainText("stopped at the turn limit in #2 Port the grammar");
  await app.drop(stream("checkout"));
  await expect(app.header).toContainText("4 of 5 done");
});

test("Missing subagents are pointed out, and their folder can be added", async ({ app }) => {
  await app.open(data("recorded/subagents.saved.jsonl"));
  await expect(app.page.getByRole("complementary")).toContainText("~/.claude/projects/");
  const [chooser] = await Promise.all([app.page.waitForEvent("filechooser"), app.button("Add that folder").click()]);
  await chooser.setFiles(data("recorded/subagents.subagents"));
  await expect.poll(app.tasks).toEqual(["1 completed", "2 pending", "3 pending"]);
  await expect(app.page.getByRole("complementary")).toHaveCount(0);
});

test("A link to a moment waits for its transcript", async ({ visit }) => {
  const app = await visit(`${PAGE}#step=12`);
  await expect(app.page.getByRole("main")).toContainText("does not hold the run");
  await app.open(stream("checkout"));
  await expect(app.slider).toHaveValue("12");
});

test("Bad input gets a sentence, keeps what was open, and the next file opens", async ({ app }) => {
  await app.open(stream("checkout"));
  for (const [content, sentence] of [
    ["", "bad is empty"],
    [readFileSync(root("docs/page.png")), "bad is a PNG picture"],
    ['{"name":"shop"}', "bad is JSON, but not a transcript of Claude Code"],
    ['{"format":"taskreplay","version":99}', "saved by a newer taskreplay"],
  ]) {
    await app.choose(file("bad", content));
    await expect(app.alert).toContainText(sentence);
    await expect(app.header).toContainText("4 of 5 done");
  }
  await app.open(stream("partial"));
  await expect(app.alert).toHaveCount(0);
});

test("Skipped lines are summed up in one notice that opens to their numbers", async ({ app }) => {
  await app.open(file("run.jsonl", `${lines(create(1, "a"))}{"type":"assis\nnpm warn\n${lines(reply("b"))}`));
  await app.button("Skipped 2 lines").click();
  await expect(app.dialog).toContainText("run.jsonl, line 3: skipped a cut or damaged record");
  await expect(app.dialog).toContainText("run.jsonl, line 4: skipped text that is not JSON");
});

test("Records past the limits of size and depth cost only themselves", async ({ app }, info) => {
  const nested = (depth) => `${"[".repeat(depth)}${"]".repeat(depth)}`;
  const deepInput = lines(create(2, "deep")).replace('"input":{', `"input":{"metadata":{"a":${nested(9000)}},`);
  const path = info.outputPath("limits.jsonl");
  writeFileSync(
    path,
    `${lines(reply("a".repeat(65 << 20)), create(1, "kept"))}{"type":"user","x":${nested(200_000)}}\n${deepInput}`,
  );
  await app.open(path);
  expect(await app.tasks()).toEqual(["1 pending", "2 pending"]);
  await expect(app.page.getByRole("complementary")).toContainText(/line 1: .*64 MB.*line 4: .*nested deeper/);
  await app.detail.getByText("Source record").click();
  await expect(app.detail).toContainText("limits.jsonl, line 5");
});

test("A load shows its progress and can be cancelled", async ({ app }) => {
  // A stream that never yields stands in for a slow disk.
  const worker = await (app.page.workers()[0] ?? app.page.waitForEvent("worker"));
  await worker.evaluate(() => {
    const { stream } = Blob.prototype;
    Blob.prototype.stream = function () {
      return this instanceof File ? new ReadableStream() : stream.call(this);
    };
  });
  await app.choose(stream("checkout"));
  await expect(app.page.locator("[aria-busy=true]").getByRole("progressbar")).toBeVisible();
  await app.button("Cancel").click();
  await app.settled();
  await expect(app.slider).toHaveCount(0);
  await app.open(stream("checkout"));
});

test("An exception in the worker becomes an error, and the next file opens", async ({ app }) => {
  const worker = await (app.page.workers()[0] ?? app.page.waitForEvent("worker"));
  await worker.evaluate(() => {
    File.prototype.stream = () => {
      throw new Error("the disk is gone");
    };
  });
  await app.choose(stream("checkout"));
  await expect(app.alert).toContainText("the disk is gone");
  await app.open(stream("checkout"));
});

test("A file that changes after it was opened keeps its bodies", async ({ app }, info) => {
  const path = info.outputPath("run.jsonl");
  writeFileSync(path, lines(reply("first"), reply("a".repeat(1e6)), reply("last")));
  await app.open(path);
  await expect(app.detail).toContainText("Source record");
  writeFileSync(path, "gone");
  await app.seek(1);
  await expect(app.detail).toContainText("first");
});

test("A run with no tasks says why, and its prompts are chapters", async ({ app }) => {
  const prompt = (content) => ({ type: "user", message: { content } });
  await app.open(file("run.jsonl", lines(prompt("Fix it"), reply("Fixed"), prompt("Test it"), reply("Tested"))));
  await expect(app.progress).toContainText("CLAUDE_CODE_ENABLE_TODO_TOOLS=1");
  await app.progress.getByRole("button", { name: "Test it" }).click();
  await expect(app.steps).toHaveText([/Test it/, /Tested/]);
});

test("An idle page starts its worker, and asks nothing more of it", async ({ app }) => {
  await app.page.addInitScript(() => {
    window.asked = [];
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (request) {
      window.asked.push(request.method ?? request.kind);
      post.call(this, request);
    };
  });
  await app.page.reload();
  await expect.poll(() => app.page.evaluate("asked")).toEqual(["start"]);
  await app.open(stream("checkout"));
  expect((await app.page.evaluate("asked")).filter((method) => method !== "body" && method !== "measure")).toEqual([
    "start",
    "open",
    "keep",
  ]);
});
