// The page's own Patch download: git takes it, and the page says what it lacks.
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "./app";
import { call, command, data, file, lines } from "./samples";

const example = data("cases/example.stream.jsonl");
const report = (app) => app.page.getByRole("region", { name: "About the patch" });

async function downloadPatch(app) {
  const [download] = await Promise.all([app.page.waitForEvent("download"), app.button("Patch").click()]);
  return readFileSync(await download.path(), "utf8");
}

/** Makes a repository that holds some files. */
function repository(folder, files) {
  mkdirSync(folder, { recursive: true });
  const env = { PATH: process.env.PATH, HOME: folder, GIT_CONFIG_NOSYSTEM: "1" };
  const git = (args, input) => execFileSync("git", args, { cwd: folder, env, input, stdio: "pipe" });
  git(["init"]);
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
  return {
    // A transcript does not always show that a file's lines end in CRLF.
    apply: (patch) => git(["apply", "--ignore-whitespace"], patch),
    read: (name) => (existsSync(join(folder, name)) ? readFileSync(join(folder, name), "utf8") : undefined),
  };
}

const withLF = (text) => text?.replaceAll("\r\n", "\n");

for (const name of ["edits-1", "edits-2", "shell-diff"]) {
  const transcript = data(`changes/${name}.jsonl`);
  const { before, after } = JSON.parse(readFileSync(data(`changes/${name}.files.json`), "utf8"));

  test(`The patch of ${name} makes each file as it ended, or says why not`, async ({ app }, info) => {
    await app.arrive(transcript);
    await app.tab("Changes");
    const files = repository(info.outputPath("run"), before);
    files.apply(await downloadPatch(app));
    for (const path of Object.keys({ ...before, ...after })) {
      if (withLF(files.read(path)) !== withLF(after[path])) await expect(report(app)).toContainText(path);
    }
  });

  test(`The patch of each scope of ${name} applies to the files as the scope found them`, async ({ app }, info) => {
    const { tasks = [], chapters = [], unassigned } = JSON.parse(command("export", "--format", "json", transcript));
    const scopes = [
      ...tasks.map(({ key, work }) => [key, work]),
      ...chapters.map(({ work }, i) => [`~${i + 1}`, work]),
      ["~none", unassigned],
    ].filter(([, work]) => work?.files);
    expect(scopes.length).toBeGreaterThan(0);
    await app.arrive(transcript);
    await app.tab("Changes");
    for (const [i, [key, { spans }]] of scopes.entries()) {
      const files = repository(info.outputPath(`scope-${i}`), before);
      const earlier = command("diff", "--at", `${spans[0][0] - 1}`, transcript);
      if (earlier) files.apply(earlier);
      await app.page.goto(`${app.page.url().split("#")[0]}#task=${key}`);
      await expect(app.evidence).toBeVisible();
      await expect(app.button("Patch")).toBeEnabled();
      const patch = await downloadPatch(app);
      expect(patch).toBe(command("diff", "--task", key, transcript));
      files.apply(patch);
    }
  });
}

const written = call("Write", { file_path: "new.js", content: "one\n" }, "File created");
const unplaced = call("Edit", { file_path: "unseen.js", old_string: "one", new_string: "two" });

test("Patch says which files it leaves out, and why", async ({ app }) => {
  await app.arrive(file("run.jsonl", lines(written, unplaced)));
  await app.tab("Changes");
  expect(await downloadPatch(app)).not.toContain("unseen.js");
  await expect(report(app)).toContainText(/unseen\.js.*left out\W+\w+/);
  await app.expectAccessible();
  await app.press("Escape");
  await expect(report(app)).toBeHidden();
});

test("An empty patch is not handed over", async ({ app }) => {
  app.page.on("download", () => app.problems.push("a download"));
  await app.arrive(file("run.jsonl", lines(unplaced)));
  await app.tab("Changes");
  await app.button("Patch").click();
  await expect(report(app)).toContainText(/Nothing was downloaded.*unseen\.js/);
});

test("A patch that is cut at the playhead says so", async ({ app }) => {
  await app.arrive(example);
  await app.seek(14);
  await app.tab("Changes");
  await downloadPatch(app);
  await expect(report(app)).toContainText("only the changes up to step 14");
});

test("A patch of a redacted replay warns of its placeholders", async ({ app }) => {
  await app.arrive(file("saved.json", command("export", "--format", "json", example)));
  await app.tab("Changes");
  await downloadPatch(app);
  await expect(report(app)).toContainText("holds placeholders");
});
