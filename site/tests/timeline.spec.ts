import { expect, test } from "./app";
import { call, create, data, file, lines, PAGE, set, stream } from "./samples";

test("The list at a step has active forms, blockers and the changed row", async ({ app }) => {
  await app.open(stream("checkout"));
  await app.seek(31);
  await expect(app.progress).toContainText("2 of 5 · 2 active");
  await expect(app.task(3)).toHaveAccessibleName(/^in progress 3 Testing coupon totals blocked by #6.*just changed/);
  await expect(app.task(2)).toContainText("2 Add coupon codes 2 files, 11 s");
  await expect(app.steps.and(app.page.locator("[aria-current=step]"))).toContainText("Updated #3");
  await app.button("Deleted (1)").click();
  await app.button("Background (1)").click();
  await expect(app.progress).toContainText(/Migrate old orders.*Lint in the background/s);
  expect(await app.tasks()).toHaveLength(5);
});

test("A finished list that was cleared still shows and counts", async ({ app }) => {
  await app.open(data("cases/finished-list-clears.saved.jsonl"));
  await expect(app.header).toContainText("2 of 3 done");
  await expect(app.progress.getByRole("button", { name: /^completed/ })).toHaveCount(2);
});

test("Keys move the playhead, and ? lists them", async ({ app }) => {
  await app.open(stream("checkout"));
  for (const [key, step] of [
    ["Home", 0],
    ["ArrowRight", 1],
    ["]", 2],
    ["End", 40],
    ["[", 36],
    ["ArrowLeft", 35],
  ]) {
    await app.press(key);
    await expect(app.slider).toHaveValue(String(step));
  }
  await app.slider.press("ArrowLeft");
  await expect(app.slider).toHaveValue("34");
  await app.press("?");
  await expect(app.dialog).toContainText("Previous or next task change");
});

test("The arrow keys and Enter work a list", async ({ app }) => {
  await app.open(stream("checkout"));
  await app.task(1).focus();
  await app.press("ArrowDown");
  await app.press("Enter");
  await expect(app.evidence).toContainText("SAVE10 takes ten percent off");
  await app.press("Escape");
  await expect(app.evidence).toHaveCount(0);
});

test("Play from the end starts over and stops at the end", async ({ app }) => {
  await app.open(stream("checkout"));
  await app.page.getByLabel("Speed").selectOption("0.5");
  await app.button("Play").click();
  await expect(app.slider).not.toHaveValue("40");
  await app.page.getByLabel("Speed").selectOption("64");
  await expect(app.slider).toHaveValue("40");
  await expect(app.button("Play")).toBeVisible();
});

test("A mouse drags the slider, previews a step, and selects a lane", async ({ app }) => {
  await app.open(stream("checkout"));
  const { x, y, width, height } = await app.slider.boundingBox();
  const { mouse } = app.page;
  await mouse.move(x + width - 8, y + height / 2);
  await mouse.down();
  await mouse.move(x + width / 2, y + height / 2, { steps: 3 });
  await expect(app.slider).toHaveValue("20");
  await mouse.up();
  const lanes = await app.page.locator(".lanes").boundingBox();
  await mouse.move(x + width * 0.625, lanes.y + 12 + 3.5 * 16);
  await expect(app.page.locator(".preview")).toContainText(/Step 25.*#3 Test coupon totals.*cart.test.mjs/);
  await mouse.down();
  await mouse.up();
  await expect(app.evidence).toContainText("#3 Test coupon totals");
});

test("A finger drags the slider on a phone, and nothing overflows", async ({ visit }) => {
  const app = await visit(PAGE, { viewport: { width: 390, height: 800 }, hasTouch: true, isMobile: true });
  await app.open(stream("checkout"));
  const { x, y, width, height } = await app.slider.boundingBox();
  const session = await app.page.context().newCDPSession(app.page);
  for (const [type, at] of [
    ["touchStart", width - 8],
    ["touchMove", width * 0.8],
    ["touchMove", width / 2],
  ]) {
    await session.send("Input.dispatchTouchEvent", { type, touchPoints: [{ x: x + at, y: y + height / 2 }] });
  }
  await expect(app.slider).toHaveValue("20");
  expect(await app.page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
});

test("With 500 tasks only the visible rows are drawn, and both lists follow the playhead", async ({ app }) => {
  const ids = Array.from({ length: 500 }, (_, i) => i + 1);
  await app.open(
    file(
      "many.jsonl",
      lines(
        ids.map((id) => create(id, `Task ${id}`)),
        ids.map((id) => [set(id, "in_progress"), set(id, "completed")]),
      ),
    ),
  );
  await app.seek(999);
  await expect(app.task(250)).toBeInViewport();
  await expect(app.task(250)).toHaveAttribute("data-status", "in_progress");
  await expect(app.steps.filter({ hasText: "Started #250" })).toBeInViewport();
  expect((await app.tasks()).length + (await app.steps.count())).toBeLessThan(70);
  await app.task(250).hover();
  await app.page.mouse.wheel(0, -1e5);
  await expect(app.task(1)).toBeInViewport();
});

for (const [colorScheme, width] of [
  ["light", 1400],
  ["dark", 1400],
  ["light", 390],
]) {
  test(`Every view passes axe in ${colorScheme} at ${width} px`, async ({ visit }) => {
    const app = await visit(PAGE, { colorScheme, viewport: { width, height: 850 } });
    await app.expectAccessible();
    await app.open(data("recorded/checkout.saved.jsonl"));
    await app.seek(31);
    await app.task(3).click();
    for (const tab of ["Activity", "Changes", "Findings"]) {
      await app.tab(tab);
      await app.expectAccessible();
    }
    await app.button("Share").click();
    await app.settled();
    await app.expectAccessible();
  });
}

test("A long result leaves the label of the checks on one line", async ({ app }) => {
  const passed = call(
    "Bash",
    { command: "npx tsc --noEmit && npm run lint && npm test" },
    "Tests: 40 passed, 40 total",
  );
  await app.arrive(file("run.jsonl", lines(create(1, "Check"), passed)));
  const label = app.page.locator(".labels .checks");
  await expect(label).toContainText("40 tests passed");
  const rows = await label.evaluate((element) => {
    const word = document.createRange();
    word.selectNodeContents(element.firstChild);
    return word.getClientRects().length;
  });
  expect(rows).toBe(1);
});

test("Selecting a task leaves every label beside its lane", async ({ app }) => {
  await app.arrive(file("run.jsonl", lines(create(1, "First"), create(2, "Second"))));
  const labels = app.page.locator(".labels .text", { hasText: /First|Second/ });
  await expect(labels).toHaveCount(2);
  const boxes = () => Promise.all([0, 1].map((i) => labels.nth(i).boundingBox()));
  const before = await boxes();
  await labels.first().click();
  await expect(labels.first()).toHaveClass(/chosen/);
  expect(await boxes()).toEqual(before);
});
