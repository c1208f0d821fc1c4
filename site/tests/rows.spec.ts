import { PATHS } from "../src/viewer/Icon";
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
    await expect(app.steps).toHaveCount(11);
    await expect(app.steps.nth(9)).toContainText(/…[a-z/]+\/cart\.mjs\+2/);
    await expect(app.steps.nth(1)).toContainText(/Rewrite the importer so .*…$/);
    await expect(app.task(1)).toContainText(TITLES[0]);
    await expect(app.task(2)).toContainText(TITLES[1]);
    const spilt = await app.page.locator(".rows .row").evaluateAll((rows) =>
      rows
        .filter((row) => {
          const text = new Range();
          text.selectNodeContents(row);
          const end = row.querySelector(".lines, .tag");
          if (end) text.setEndBefore(end);
          const [inner, outer] = [text, row].map((one) => one.getBoundingClientRect());
          const limit = end ? end.getBoundingClientRect().left : outer.right - 8;
          return inner.bottom > outer.bottom || (inner.right > limit && !row.matches(".cut"));
        })
        .map((row) => row.textContent),
    );
    expect(spilt).toEqual([]);
  });
}

test("A list draws each status in its own shape, beside its row", async ({ app }) => {
  await app.open(file("run.jsonl", lines(create(1, "a"), create(2, "b"), set(2, "in_progress"), set(2, "completed"))));
  const icon = app.progress.locator(".tone-good");
  await expect(icon).toHaveAttribute("d", new RegExp(`${PATHS.completed.split("M").at(-1)}$`));
  const [mark, row] = await Promise.all([icon.boundingBox(), app.task(2).boundingBox()]);
  expect(mark.y).toBeGreaterThan(row.y);
  expect(mark.y + mark.height).toBeLessThan(row.y + row.height);
});

test("Only an icon's moves are absolute", () => {
  expect(Object.values(PATHS).filter((path) => /[A-LN-Z]/.test(path))).toEqual([]);
});

test("Each step's number stands beside its row, wherever the list has jumped to", async ({ app }) => {
  await app.open(file("run.jsonl", lines(Array.from({ length: 1200 }, (_, i) => reply(`Reply ${i + 1}`)))));
  for (const step of [7, 998, 1200]) {
    await app.seek(step);
    const row = await app.steps.filter({ hasText: new RegExp(`^Reply ${step}$`) }).boundingBox();
    const middle = await app.page.locator(".margin").evaluate(({ firstChild: numbers }, step) => {
      const number = new Range();
      number.setStart(numbers, `\n${numbers.data}`.indexOf(`\n${step}\n`));
      number.setEnd(numbers, number.startOffset + 1);
      const { top, bottom } = number.getBoundingClientRect();
      return (top + bottom) / 2;
    }, step);
    expect(Math.abs(middle - row.y - row.height / 2)).toBeLessThan(2);
  }
});

test("A subagent's subagent is set in further", async ({ app }) => {
  const under = ([{ message }], records) => records.map((r) => ({ ...r, parent_tool_use_id: message.content[0].id }));
  const [outer, inner] = ["Outer", "Inner"].map((description) => call("Agent", { description }));
  const nested = under(outer, [inner[0]]).concat(under(inner, [reply("Deep")]), under(outer, [inner[1]]));
  await app.open(file("run.jsonl", lines(outer[0], nested, outer[1])));
  await expect(app.steps).toContainText(["Outer", "Inner", "Deep"]);
  const [a, b, c] = await app.steps.evaluateAll((rows) =>
    rows.map((row) => Number.parseFloat(getComputedStyle(row).paddingLeft)),
  );
  expect([b - a, c - a]).toEqual([20, 40]);
});
