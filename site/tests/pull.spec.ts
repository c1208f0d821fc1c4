// The view of a pull request, in the file that `review -o` writes.
import { readFileSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { expect, test } from "./app";
import { call, command, data, lines, reply } from "./samples";

const PHONE = { viewport: { width: 390, height: 800 }, hasTouch: true };
const COUPONS = ["--patch", data("pull/coupons.patch"), "--sessions", data("pull/sessions")];

const reasons = (app) => app.page.getByRole("region", { name: "Where this line came from" });
const sheet = (app) => app.page.getByRole("region", { name: "Diff" });
const contents = (app) => app.page.getByRole("navigation", { name: "Sessions and files" });
const fileOf = (app, path) => app.page.locator(`.review .file[data-path="${path}"]`);
const rowOf = (app, text) => app.page.locator(".review .add", { hasText: text });
const gutterOf = (app, text) => rowOf(app, text).locator(".origin");
const asked = (app) => app.page.locator(".review .origin[aria-current=true]");
const topOf = async (locator) => Math.round((await locator.boundingBox()).y);
const paths = (app) => app.page.locator(".review .file .path");

function exported(info, args = COUPONS) {
  command("review", ...args, "-o", info.outputPath("review.html"));
  return pathToFileURL(info.outputPath("review.html")).href;
}

const added = (path, texts) =>
  `diff --git a/${path} b/${path}\nnew file mode 100644\n--- /dev/null\n+++ b/${path}\n` +
  `@@ -0,0 +1,${texts.length} @@\n${texts.map((text) => `+${text}\n`).join("")}`;

/** Exports a patch with one session, which wrote some files whole. */
function madeUp(info, patch, written) {
  const writes = Object.entries(written).map(([path, texts]) =>
    call("Write", { file_path: `/shop/${path}`, content: `${texts.join("\n")}\n` }, "", { type: "create" }),
  );
  const prompt = { type: "user", cwd: "/shop", message: { content: "Add the <b>tables</b>" } };
  writeFileSync(info.outputPath("change.patch"), patch);
  writeFileSync(info.outputPath("session.jsonl"), lines(prompt, writes, reply("Done.")));
  return exported(info, ["--patch", info.outputPath("change.patch"), "--sessions", info.outputPath("session.jsonl")]);
}

const table = (name, length) =>
  Array.from({ length }, (_, i) => `export const ${name}Price${i} = lookUp("${name}", ${i});`);

test("A review opens on its answer, its sessions and its diff", async ({ visit }, info) => {
  const app = await visit(exported(info));
  const { testing, answer } = JSON.parse(command("review", ...COUPONS, "--json"));
  await expect(app.header).toContainText("Add coupon codes6 files +67 −3 · 96% from 3 sessions");
  await expect(app.header).toContainText(testing.words);
  const top = app.page.getByRole("region", { name: "What to know" });
  for (const { text } of answer) await expect(top).toContainText(text);
  await expect(top.getByRole("listitem").last()).toContainText(/Loose end.*A step 37/);
  await expect(contents(app).locator(".session")).toHaveText([
    /^A Add coupon codes.*13 tests passed 1 loose end 67%$/,
    /^B .*14 tests passed +18%$/,
    /^C Let coupons expire.*no test run +10%$/,
    "– No session found 3 lines 4%",
  ]);
  await expect(gutterOf(app, "import { rateFor }")).toHaveAttribute("data-label", "A1");
  await app.expectAccessible();
  await top.getByRole("button", { name: /^Tested/ }).click();
  await expect(app.slider).toHaveValue("12");
  await expect(app.detail).toContainText("npm test");
});

for (const [name, options] of [
  ["a wide screen", {}],
  ["a phone, in the dark", { ...PHONE, colorScheme: "dark" }],
]) {
  test(`A line leads to its reasons, to the replay and back, on ${name}`, async ({ visit }, info) => {
    const app = await visit(exported(info), options);
    await fileOf(app, "src/cart.ts").evaluate((file) => file.scrollIntoView());
    const gutter = gutterOf(app, "import { rateFor }");
    const top = await topOf(gutter);
    // A locator's own click would scroll first.
    await app.page.mouse.click((await gutter.boundingBox()).x + 20, top + 10);
    await expect(reasons(app)).toContainText(/Session A, prompt 1.*Add coupon codes to the cart.*Next check/);
    await expect(gutter).toBeFocused();
    expect(Math.abs((await topOf(gutter)) - top)).toBeLessThan(2);
    await app.expectAccessible();
    expect(await app.page.evaluate(() => document.documentElement.scrollWidth - innerWidth)).toBe(0);

    for (const back of [() => app.page.goBack(), () => app.button("Review").click()]) {
      await app.button("Replay from here").click();
      await expect(app.detail).toContainText("import { rateFor }");
      await expect(app.page).toHaveURL(/#step=\d+&session=A$/);
      await expect(sheet(app)).toBeHidden();
      await app.press("ArrowRight");
      await back();
      await expect(reasons(app)).toContainText("cart.ts:1");
      expect(Math.abs((await topOf(gutter)) - top)).toBeLessThan(2);
      await expect(app.page).not.toHaveURL(/session=/);
    }
    await app.page.goForward();
    await expect(app.slider).toBeVisible();
  });
}

test("The page's Back leaves a replay from any depth, and one that a link opened", async ({ visit }, info) => {
  const address = exported(info);
  const app = await visit(address);
  await contents(app).locator(".session").first().click();
  await app.button("Replay").click();
  await app.panel
    .getByRole("button", { name: /^Tests/ })
    .first()
    .click();
  await expect(app.detail).toBeVisible();
  await app.button("Review").click();
  await expect(app.page).toHaveURL(address);
  await expect(app.button("Show all")).toBeVisible();

  const linked = await visit(`${address}#session=B&step=12`);
  await expect(linked.slider).toHaveValue("12");
  await linked.button("Review").click();
  await expect(sheet(linked)).toBeVisible();
  await linked.page.goBack();
  await expect(linked.slider).toHaveValue("12");
});

test("Untested lines are marked, and visited in turn", async ({ visit }, info) => {
  const app = await visit(exported(info));
  await app.button("Next untested lines").click();
  await expect(reasons(app)).toContainText(/checkout.ts:7.*No session found.*not known whether/);
  await expect(asked(app)).toHaveAccessibleName("No session found. Not known to be tested");
  await expect(app.button("Replay from here")).toHaveCount(0);
  for (const line of [4, 9, 17, 22]) {
    await app.press("u");
    await expect(reasons(app)).toContainText(`coupon.ts:${line}`);
    await expect(asked(app)).toBeInViewport();
  }
  await expect(reasons(app)).toContainText("written after the last test run that passed");
  await expect(app.page.locator(".visiting")).toContainText("5 of 5");
  await expect(app.page.locator(".origin.untested")).toHaveCount(9);
  await app.press("u");
  await expect(reasons(app)).toContainText("checkout.ts:7");
  // A folded file opens for its line.
  await fileOf(app, "src/coupon.ts").locator("summary").click();
  await app.press("U");
  await expect(reasons(app)).toContainText("coupon.ts:22");
  await expect(asked(app)).toBeInViewport();
});

test("A session, a prompt or the lines with no session narrow the diff", async ({ visit }, info) => {
  const app = await visit(exported(info));
  await app.button(/^A2 Coupons must not stack/).click();
  await expect(paths(app)).toHaveText(["src/cart.ts", "src/coupon.ts", "test/coupon.test.ts"]);
  await expect(app.page.locator(".choice-bar")).toContainText("16 lines");
  await expect(rowOf(app, "function roundToCents")).toBeVisible();
  await expect(rowOf(app, "import { rateFor }")).toHaveCount(0);
  await app.button(/No session found 3 lines/).click();
  await expect(paths(app)).toHaveText(["src/checkout.ts"]);
  await expect(app.page.locator("button.origin:not(.other)")).toHaveCount(3);
  await app.press("Escape");
  await expect(paths(app)).toHaveCount(6);
  await app.press("S");
  await expect(paths(app)).toHaveText(["src/coupon.ts"]);
});

test("The keyboard reaches a line's reasons and its replay, and has help", async ({ visit }, info) => {
  const app = await visit(exported(info));
  await expect(sheet(app)).toBeVisible();
  await app.press("?");
  await expect(app.dialog).toContainText("Previous or next untested lines");
  await app.press("Escape");
  await expect(app.dialog).toHaveCount(0);
  await app.press("o");
  await expect(reasons(app)).toContainText(/README.md:5.*Session B, prompt 2/);
  await expect(asked(app)).toBeFocused();
  await app.press("r");
  await expect(app.detail).toContainText("README.md");
  await app.page.goBack();
  await expect(asked(app)).toBeFocused();
  await app.press("Escape");
  await expect(reasons(app)).toHaveCount(0);
  await app.press("f");
  await expect(app.page.locator(".file summary:focus")).toBeInViewport();
});

test("What a shared file leaves out of a session is said to be not shared", async ({ visit }, info) => {
  const app = await visit(`${exported(info)}#session=B&step=2`);
  await expect(app.prompts.first()).toHaveText(/1 Not shared/);
  await expect(app.detail).toContainText("Step 2 is not shared");
  await app.button(/^Go on to step/).click();
  await expect(app.detail).toContainText("codes should work in any letter case");
  await app.prompts.first().click();
  await expect(app.evidence).toContainText("It wrote no line of the change");
  await app.tab("Changes");
  await expect(app.panel).toHaveText("What this prompt changed is not shared.");
});

test("Binary and generated files are listed and not counted, and text stays text", async ({ visit }, info) => {
  const code = [...table("tea", 8), "const html = '<img src=x onerror=alert(1)>';"];
  const picture =
    "diff --git a/logo.png b/logo.png\nnew file mode 100644\nBinary files /dev/null and b/logo.png differ\n";
  const patch = added("tea.js", code) + picture + added("package-lock.json", ["{", "}"]);
  const app = await visit(madeUp(info, patch, { "tea.js": code }));
  await expect(app.header).toContainText("3 files +9 · 100% from 1 session");
  await expect(fileOf(app, "logo.png")).toContainText("binary, not counted");
  await expect(fileOf(app, "package-lock.json")).toContainText("generated, not counted");
  await app.button(/^package-lock.json/).click();
  await expect(fileOf(app, "package-lock.json")).toContainText("It is generated, so its lines are not counted.");
  await expect(rowOf(app, "<img src=x")).toBeVisible();
  await expect(contents(app)).toContainText("Add the <b>tables</b>");
});

test("Of 20,000 lines only those near the screen are drawn, and the keys reach the end", async ({ visit }, info) => {
  const files = Object.fromEntries(Array.from({ length: 20 }, (_, i) => [`t${10 + i}.js`, table(`item${i}`, 1000)]));
  const patch = Object.entries(files).map(([path, texts]) => added(path, texts));
  const app = await visit(madeUp(info, patch.join(""), files));
  await expect(app.header).toContainText("+20,000");
  await app.press("O");
  await expect(reasons(app)).toContainText("t29.js:1");
  await expect(asked(app)).toBeInViewport();
  await expect(fileOf(app, "t10.js").locator(".add")).toHaveCount(0);
  expect(await app.page.locator(".review .add").count()).toBeLessThan(600);
  const top = await topOf(asked(app));
  await app.press("r");
  await app.button("Review").click();
  await expect(asked(app)).toBeFocused();
  expect(await topOf(asked(app))).toBe(top);
});

test("An exported run has no view of a review, and an exported review has one script", () => {
  const ids = (path) =>
    Array.from(readFileSync(path, "utf8").matchAll(/<(?:script|style) id="(r[^"]+)"/g), (m) => m[1]);
  const info = test.info();
  command("export", data("cases/example.stream.jsonl"), "-o", info.outputPath("run.html"));
  exported(info);
  expect(ids(info.outputPath("run.html"))).toEqual(["run"]);
  expect(ids(info.outputPath("review.html"))).toEqual(["review-style", "review"]);
});
