// Getting a pull request onto the page, and sharing it from there.
import { appendFileSync, cpSync, readFileSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { expect, test } from "./app";
import { command, data, file, PAGE, stream } from "./samples";

const PATCH = data("pull/coupons.patch");
const FOLDER = data("pull/sessions");
const SESSIONS = ["coupons", "review-notes", "expiry"].map((name) => `${FOLDER}/${name}.jsonl`);
const MAILBOX = readFileSync(PATCH, "utf8");
const DIFF = MAILBOX.slice(MAILBOX.indexOf("diff --git"));
const UNRELATED = "Which Node version";

const byCommand = (...flags) => command("review", "--patch", PATCH, "--sessions", FOLDER, ...flags);
const TESTING = JSON.parse(byCommand("--json")).testing.words;

async function expectReview(app, name = "Add coupon codes") {
  await expect(app.page.getByRole("heading", { level: 1, name, exact: true })).toBeVisible();
  await expect(app.header).toContainText(TESTING);
  await app.settled();
}

const waiting = (app) => app.page.getByRole("status").filter({ hasText: "Now drop the sessions of" });

/** Chooses a format in the Share dialog, and returns what is downloaded. */
async function exported(app, format, path) {
  await app.dialog.getByRole("radio", { name: format }).check();
  await app.settled();
  return app.download(path);
}

/** The page knows a file only from the dropped folder on. */
const withoutPaths = (json) =>
  JSON.parse(json, (key, value) => (key === "path" && /\.jsonl$/.test(value) ? "" : value));

test("a patch opens with its sessions, picked or dropped as a folder", async ({ app, visit }) => {
  await app.choose([...SESSIONS, PATCH]);
  await expectReview(app);
  const other = await visit(PAGE);
  await other.drop(PATCH, FOLDER);
  await expectReview(other);
});

test("the page and the command give the same review", async ({ app }) => {
  await app.page.evaluate(() => {
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (message) {
      this.addEventListener("message", ({ data }) => {
        window.review ??= data.value?.review;
      });
      post.call(this, message);
    };
  });
  await app.drop(PATCH, FOLDER);
  await expectReview(app);
  const shown = await app.page.evaluate(() => JSON.stringify(window.review));
  expect(withoutPaths(shown)).toEqual(withoutPaths(byCommand("--json")));
});

test("a patch alone waits for its sessions, through some that are not its own", async ({ app }) => {
  await app.choose(PATCH);
  await expect(waiting(app)).toContainText("“Add coupon codes”");
  await app.expectAccessible();
  await app.choose(file("notes.txt", "Buy milk"));
  await expect(waiting(app)).toContainText("No session found: there is no transcript");
  await app.choose(data("cases/already-done.saved.jsonl"));
  await expect(waiting(app)).toContainText("No session found: 1 session searched, and none has these lines.");
  await app.chooseFolder(FOLDER);
  await expectReview(app);
  await expect(waiting(app)).toHaveCount(0);
});

test("a patch that is forgotten lets a transcript open as a run", async ({ app }) => {
  await app.choose(PATCH);
  await app.button("Forget the patch").click();
  await app.arrive(SESSIONS[0]);
});

test("a patch dropped on a table of runs uses its files, and the table stays behind", async ({ app }) => {
  await app.chooseFolder(FOLDER);
  await expect(app.page.getByText("3 runs")).toBeVisible();
  await app.drop(PATCH);
  await expectReview(app);
  await app.page.goBack();
  await expect(app.page.getByText("3 runs")).toBeVisible();
  await app.page.goForward();
  await expectReview(app);
});

test("a patch dropped on a run uses it, and more sessions can be added", async ({ app }) => {
  await app.arrive(SESSIONS[0]);
  await app.drop(PATCH);
  await expect(app.page.getByRole("heading", { level: 1, name: "Add coupon codes", exact: true })).toBeVisible();
  await expect(app.header).not.toContainText(TESTING);
  const [chooser] = await Promise.all([
    app.page.waitForEvent("filechooser"),
    app.button("Add a folder of sessions").click(),
  ]);
  await chooser.setFiles(FOLDER);
  await expectReview(app);
});

test("a patch dropped on another's run leaves it open, and waits", async ({ app }) => {
  await app.arrive(data("cases/already-done.saved.jsonl"));
  await app.drop(PATCH);
  await expect(waiting(app)).toContainText("No session found");
  await expect(app.slider).toBeVisible();
  await app.drop(FOLDER);
  await expectReview(app);
});

test("a diff is known by its start, if it is pasted, misnamed or compressed", async ({ app }) => {
  await app.paste(DIFF);
  await expect(waiting(app)).toBeVisible();
  await app.choose(SESSIONS);
  await expectReview(app, "Pasted text");
  await app.choose(file("change.txt", DIFF));
  await expectReview(app, "change.txt");
  await app.choose(file("change.patch.gz", gzipSync(MAILBOX)));
  await expectReview(app);
});

test("a folder that merely holds a patch gives the table of runs", async ({ app }) => {
  await app.drop(data("pull"));
  await expect(app.page.getByText("3 runs")).toBeVisible();
});

test("several patches, a damaged one and one with no diff each get their cause", async ({ app }) => {
  await app.choose([file("a.patch", DIFF), file("b.diff", DIFF)]);
  await expect(app.alert).toContainText("there are 2 patches, such as a.patch and b.diff");
  await app.choose(file("cut.patch", DIFF.slice(0, DIFF.indexOf("+export interface Coupon"))));
  await expect(app.alert).toContainText(/cut\.patch: the patch is cut or damaged at line \d+/);
  await app.choose(file("letter.mbox", "Dear all"));
  await expect(app.alert).toContainText("letter.mbox: there is no diff in it");
  await expect(waiting(app)).toHaveCount(0);
});

test("the first screen offers a pull request, whose address opens it again", async ({ app }) => {
  await app.button("Try a pull request").click();
  await expectReview(app);
  await app.page.reload();
  await expectReview(app);
  await app.drop(PATCH);
  await expect(waiting(app)).toBeVisible(); // the example's sessions are not the user's
  await app.choose(stream("checkout"));
  await expect(waiting(app)).toContainText("1 session searched");
});

test("a review that is being made can be cancelled, and what was open stays", async ({ app }) => {
  await app.arrive(SESSIONS[0]);
  await app.page.evaluate(() => {
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (message) {
      if (message.method !== "review") post.call(this, message);
    };
  });
  await app.drop(PATCH, FOLDER);
  await expect(app.page.getByRole("region", { name: "Loading" })).toContainText("the sessions of coupons.patch");
  await app.button("Cancel").click();
  await app.settled();
  await expect(app.slider).toBeVisible();
});

test("each session plays with its own bodies, search, diff and patch", async ({ app }) => {
  await app.drop(PATCH, FOLDER);
  await expectReview(app);
  const address = app.page.url();
  const visits = [
    ["A", SESSIONS[0], 8, "WELCOME10", "74.9925"],
    ["B", SESSIONS[1], 10, "toUpperCase", "node-version"],
    ["A", SESSIONS[0], 33, "roundToCents", "74.9925"],
  ];
  for (const [label, path, step, written, printed] of visits) {
    await app.page.goto(`${address}&session=${label}&step=${step}`);
    await app.tab("Activity");
    await expect(app.detail).toContainText(written);
    await app.page.getByRole("searchbox").fill(printed);
    await expect(app.page.locator(".search [role=status]")).toHaveText("1 found");
    await app.page.getByRole("searchbox").fill("");
    await app.slider.press("End");
    await app.tab("Changes");
    await expect(app.panel).toContainText(written);
    const [download] = await Promise.all([app.page.waitForEvent("download"), app.button("Patch").click()]);
    expect(readFileSync(await download.path(), "utf8")).toBe(command("diff", path));
    await app.button("Review").click();
    await expectReview(app);
  }
});

test("a saved review opens over a run, and its sessions play", async ({ app }) => {
  await app.arrive(SESSIONS[0]);
  await app.choose(file("saved", byCommand("--format", "html")));
  await expectReview(app);
  await app.page.goto(`${app.page.url()}&session=B&step=10`);
  await app.tab("Activity");
  await expect(app.detail).toContainText("toUpperCase");
});

test("Share gives what the command gives, and says what travels", async ({ app }, info) => {
  await app.drop(PATCH, FOLDER);
  await expectReview(app);
  await app.button("Share").click();
  await expect(app.dialog).toContainText(/Session B .*: prompt 2 of 2/);
  await expect(app.page.frameLocator("iframe").getByRole("banner")).toContainText(TESTING);
  await app.expectAccessible();
  expect(await exported(app, /^Markdown/, info.outputPath("a.md"))).toBe(byCommand("--format", "md"));
  const trace = JSON.parse(await exported(app, /^Agent Trace/, info.outputPath("trace.json")));
  expect(trace.files).toEqual(JSON.parse(byCommand("--format", "agent-trace")).files);
  const json = await exported(app, /^JSON/, info.outputPath("a.json"));
  expect(withoutPaths(json)).toEqual(withoutPaths(byCommand("--format", "json")));
  expect(json).not.toContain(UNRELATED);

  await app.dialog.getByLabel("Include the prompts that wrote no line").check();
  await app.dialog.getByLabel("More words to hide").fill("spring25");
  await expect(app.dialog).toContainText(/Session B .*: all of it/);
  await expect(app.dialog).toContainText("Hidden:");
  const whole = await exported(app, /^JSON/, info.outputPath("b.json"));
  expect(whole).toContain(UNRELATED);
  expect(whole).not.toContain("SPRING25");
});

test("a shared review plays offline, and opens on the page again", async ({ app, visit }, info) => {
  const [html, json] = [info.outputPath("a.html"), info.outputPath("a.json")];
  await app.button("Try a pull request").click();
  await app.button("Share").click();
  await exported(app, /^HTML/, html);
  const first = await exported(app, /^JSON/, json);
  await expectReview(await visit(pathToFileURL(html).href));
  for (const saved of [html, json]) {
    const again = await visit(PAGE);
    await again.choose(PATCH); // a saved review is none of a waiting patch's sessions
    await expect(waiting(again)).toBeVisible();
    await again.choose(saved);
    await expectReview(again);
    await expect(again.button("Share")).toHaveCount(0);
  }
  writeFileSync(json, first.slice(0, -100));
  await app.press("Escape");
  await app.choose(json);
  await expect(app.alert).toContainText("cut or damaged");
});

test("a session that grows after the review was made is shared as it was", async ({ app }, info) => {
  const folder = info.outputPath("sessions");
  cpSync(FOLDER, folder, { recursive: true });
  await app.choose(PATCH);
  await expect(waiting(app)).toBeVisible();
  await app.chooseFolder(folder);
  await expectReview(app);
  appendFileSync(`${folder}/expiry.jsonl`, "\n");
  await app.button("Share").click();
  expect(await exported(app, /^Markdown/, info.outputPath("a.md"))).toBe(byCommand("--format", "md"));
});
