import { expect, test } from "./app";
import { call, create, file, lines, PAGE, reply, set } from "./samples";

const TITLES = [
  "Rewrite the importer so that WIDE WORDS and illicit little ones both stay inside their row at every width",
  "ホームページを作成して、すべての記事の一覧と検索と問い合わせのフォームを追加し、表示を確認する",
  "👩‍👩‍👧 tabs\tand\nnew lines 😀".repeat(4),
  "x".repeat(150),
];

const long = () =>
  file(
    "long.jsonl",
    lines(
      TITLES.map((title, i) => [create(i + 1, title), reply(title)]),
      set(1, "in_progress"),
      call("Write", { file_path: `/${"deep/".repeat(14)}cart.mjs`, content: "a\nb\n" }),
      call(`mcp__${"server_".repeat(12)}_find`, { query: TITLES[0] }),
    ),
  );

for (const width of [1400, 390]) {
  test(`Long titles keep to their rows at ${width} px`, async ({ visit }) => {
    const app = await visit(PAGE, { viewport: { width, height: 900 } });
    await app.open(long());
    await app.tab("Activity");
    await expect(app.steps).toHaveCount(11);
    // The document has all of the text, for find-in-page and screen readers.
    await expect(app.steps.nth(9)).toHaveAccessibleName(`10 /${"deep/".repeat(14)}cart.mjs +2`);
    await expect(app.steps.nth(1)).toContainText(TITLES[0]);
    await expect(app.task(1)).toContainText(TITLES[0]);
    await expect(app.task(2)).toContainText(TITLES[1]);
    const spilt = await app.page.locator(".rows .row > *").evaluateAll((parts) =>
      parts
        .filter((part) => {
          const [inner, outer] = [part, part.closest("li")].map((one) => one.getBoundingClientRect());
          return inner.bottom > outer.bottom || inner.right > outer.right;
        })
        .map((part) => part.textContent),
    );
    expect(spilt).toEqual([]);
    const nameIsShown = await app.steps
      .nth(9)
      .locator("bdi")
      .evaluate((path) => {
        const [text, box] = [path, path.parentElement].map((one) => one.getBoundingClientRect());
        return text.left < box.left && text.right <= box.right + 1;
      });
    expect(nameIsShown).toBe(true);
  });
}

test("A row has its own number and status, and its text can be selected without pressing it", async ({ app }) => {
  await app.open(file("run.jsonl", lines(create(1, "Round the totals"), set(1, "in_progress"), set(1, "completed"))));
  await expect(app.task(1).getByRole("img")).toHaveAccessibleName("completed");
  await expect(app.steps.locator(".number")).toHaveText(["1", "2", "3"]);
  const { x, y, height } = await app.task(1).getByText("Round the totals").boundingBox();
  await app.page.mouse.move(x + 1, y + height / 2);
  await app.page.mouse.down();
  await app.page.mouse.move(x + 200, y + height / 2, { steps: 4 });
  await app.page.mouse.up();
  expect(await app.page.evaluate("getSelection().toString()")).toBe("Round the totals");
  await expect(app.task(1)).toHaveAttribute("aria-expanded", "false");
});

test("A subagent's subagent is set in further", async ({ app }) => {
  const under = ([{ message }], records) => records.map((r) => ({ ...r, parent_tool_use_id: message.content[0].id }));
  const [outer, inner] = ["Outer", "Inner"].map((description) => call("Agent", { description }));
  const nested = under(outer, [inner[0]]).concat(under(inner, [reply("Deep")]), under(outer, [inner[1]]));
  await app.open(file("run.jsonl", lines(outer[0], nested, outer[1])));
  await expect(app.steps).toContainText(["Outer", "Inner", "Deep"]);
  const [a, b, c] = await app.steps.evaluateAll((rows) =>
    rows.map((row) => row.querySelector(".icon").getBoundingClientRect().left),
  );
  expect([b - a, c - a]).toEqual([20, 40]);
});
