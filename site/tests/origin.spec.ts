// Asking where a line came from, and reading a diff by keyboard.
import { pathToFileURL } from "node:url";
import { expect, test } from "./app";
import { call, command, data, file, lines, PAGE, reply } from "./samples";

const example = data("cases/example.stream.jsonl");
const PHONE = { viewport: { width: 390, height: 800 }, hasTouch: true };
const answer = (app) => app.page.getByRole("region", { name: "Where this line came from" });
const sheet = (app) => app.page.getByRole("region", { name: "Diff" });
const scrolled = (app) => sheet(app).evaluate((element) => element.scrollTop);
const topOf = async (locator) => Math.round((await locator.boundingBox()).y);

/** A run that rewrites every other line of eight long files. */
function longRun() {
  const text = (word) => Array.from({ length: 60 }, (_, i) => `const v${i} = "${i % 2 ? word : "same"}";\n`).join("");
  const rewrite = (i) =>
    call("Write", { file_path: `f${i}.js`, content: text("new ".repeat(14)) }, "", {
      type: "update",
      originalFile: text("old"),
    });
  return file("run.jsonl", lines([0, 1, 2, 3, 4, 5, 6, 7].map(rewrite), reply("Done.")));
}

async function openDiff(app, files) {
  await app.arrive(files);
  await app.tab("Changes");
  await expect(app.page.locator(".origin.first").first()).toBeAttached();
}

test("A line's origin shows beside the diff, in the page and in an export", async ({ app, visit }, info) => {
  const path = info.outputPath("replay.html");
  command("export", "--detail", "full", "-o", path, example);
  await app.arrive(example);
  for (const one of [app, await visit(pathToFileURL(path).href)]) {
    await one.tab("Changes");
    await one.button(/Written at .*#4 Round totals/).click();
    await expect(answer(one)).toContainText(/Add coupon codes.*#4 Round totals.*Now I will round the total/);
    await expect(answer(one)).toContainText(/Next check.*2 tests failed/);
    await expect(one.slider).toHaveValue("37");
    await expect(one.panel).toContainText("4 files changed");
    await one.expectAccessible();
    await one.button("Replay from here").click();
    await expect(one.detail).toContainText("Math.round");
    await one.button("Back to Changes").click();
    await expect(one.slider).toHaveValue("37");
    await expect(answer(one)).toBeVisible();
  }
});

for (const [screen, options] of Object.entries({ "a large screen": {}, "a phone": PHONE })) {
  test(`On ${screen}, a line stays put as its origin opens, is replayed, and closes`, async ({ visit }) => {
    const app = await visit(PAGE, options);
    await openDiff(app, longRun());
    await app.button(/^f4\.js/).click();
    const line = app.page.locator('[data-path="f4.js"] [data-index="1"]');
    await expect(line).toBeInViewport();
    const top = await topOf(line);
    const expectUnmoved = () => expect.poll(async () => Math.abs((await topOf(line)) - top)).toBeLessThan(2);
    await line.click();
    await expect(answer(app)).toContainText("f4.js:4");
    await expectUnmoved();
    await app.button("Replay from here").click();
    await expect(app.slider).toHaveValue("5");
    await app.page.goBack();
    await expectUnmoved();
    await app.press("Escape");
    await expect(answer(app)).toBeHidden();
    await expectUnmoved();
    await expect(line).toBeFocused();
  });
}

test("A line's origin has the check that its own step ran", async ({ app }) => {
  const writeAndTest = "cat > a.js <<'EOF'\none\nEOF\nnpx jest";
  await openDiff(app, file("run.jsonl", lines(call("Bash", { command: writeAndTest }, "Tests: 3 passed, 3 total"))));
  await app.press("o");
  await expect(answer(app)).toContainText(/Checked in the same step.*3 tests passed/);
  await expect(answer(app)).not.toContainText("None");
});

test("Keys scroll the diff, and leave the playhead alone", async ({ app }) => {
  await openDiff(app, longRun());
  await app.press("ArrowDown");
  expect(await scrolled(app)).toBe(40);
  await app.press("PageDown");
  expect(await scrolled(app)).toBeGreaterThan(400);
  await app.press("f");
  await expect(app.page.locator('[data-path="f1.js"] summary')).toBeFocused();
  await app.press("Home");
  expect(await scrolled(app)).toBe(0);
  await expect(app.slider).toHaveValue("9");
});

test("Choosing a file moves the focus, and Tab passes the gutter by", async ({ app }) => {
  await openDiff(app, longRun());
  await app.button(/^f2\.js/).press("Enter");
  await expect(app.page.locator('[data-path="f2.js"] summary')).toBeFocused();
  await expect(app.page.locator('[data-path="f2.js"] .origin.first').first()).toBeInViewport();
  await app.press("Tab");
  await expect(app.page.locator('[data-path="f3.js"] summary')).toBeFocused();
});

test("Keys go from one origin to the next, also through lines that are not drawn yet", async ({ app }) => {
  const write = (name) => call("Write", { file_path: name, content: "line\n".repeat(90) }, "File created");
  await openDiff(app, file("run.jsonl", lines(["a.js", "b.js", "c.js"].map(write))));
  for (const [key, name] of ["oa", "ob", "oc", "Ob"]) {
    await app.press(key);
    await expect(answer(app)).toContainText(`${name}.js:1`);
    await expect(app.page.locator(".origin[aria-current=true]")).toBeInViewport();
  }
});
