import { writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { expect, test } from "./app";
import { call, command, data, file, lines, PAGE, reply } from "./samples";

const prompt = (content) => ({ type: "user", message: { role: "user", content } });
const write = (path, content) => call("Write", { file_path: path, content }, "", { type: "create" });
const tests = (output) => call("Bash", { command: "npm test | tail" }, output);

function refused(command, words) {
  const [use, result] = call(
    "Bash",
    { command },
    "The user doesn't want to proceed with this tool use. The tool use was rejected (eg. if it was a file edit, " +
      `the new_string was NOT written to the file). To tell you how to proceed, the user said:\n${words}`,
  );
  result.message.content[0].is_error = true;
  return [use, result];
}

const TABLE = "Totals are **rounded**.\n\n| Cart | Total |\n|---|---|\n| empty | 0.00 |\n| full | 9.99 |";
const LONG = `${Array.from({ length: 12 }, (_, i) => `- Point ${i + 1}`).join("\n")}\n\n[The docs](https://example.com)`;

const SESSION = lines(
  prompt("Round totals to cents\n\nHalf a cent goes up."),
  write("cart.js", "export const total = 1;\n"),
  tests("Tests: 2 failed, 7 passed, 9 total"),
  reply("All tests pass."),
  prompt("They fail here."),
  refused("npm run e2e", "it takes too long"),
  write("round.js", "export const round = 2;\n"),
  tests("Tests: 9 passed, 9 total"),
  reply(LONG),
  prompt("Sum it up."),
  reply(`${TABLE}\n\nI could not run the browser suite.`),
);

const story = (app) => app.page.getByRole("region", { name: "Story" });
const standing = (app) => app.page.getByRole("region", { name: "How it stands" });
const opening = (app, name) => story(app).getByRole("button", { name, exact: true });
const chapter = (app, title) => story(app).locator(".chapter", { has: app.page.getByRole("heading", { name: title }) });

function exported(info, ...flags) {
  const [from, to] = [info.outputPath("run.jsonl"), info.outputPath("run.html")];
  writeFileSync(from, SESSION);
  command("export", ...flags, "-o", to, from);
  return pathToFileURL(to).href;
}

const SCREENS = {
  "a wide screen": {},
  "a dark phone": { viewport: { width: 390, height: 800 }, colorScheme: "dark" },
};

for (const [screen, options] of Object.entries(SCREENS)) {
  for (const where of ["the page", "an export"]) {
    test(`In ${where} on ${screen}, the story tells each prompt and leads to its steps`, async ({ visit }, info) => {
      const app = await visit(where === "the page" ? PAGE : exported(info, "--detail=full"), options);
      if (where === "the page") await app.arrive(file("run.jsonl", SESSION));
      await expect(story(app).getByRole("heading", { level: 3 })).toHaveText([
        "1 Round totals to cents",
        "2 They fail here.",
        "3 Sum it up.",
      ]);
      const [first, second] = [chapter(app, "Round totals"), chapter(app, "They fail")];
      await expect(first.locator(".opening .said")).toHaveText("Half a cent goes up.");
      await expect(first.locator(".stood")).toHaveText("2 tests failed");
      await expect(first.locator(".claim")).toContainText(/“All tests pass.”.*2 tests failed/);
      await expect(second.locator(".remark")).toContainText("You refused npm run e2e: “it takes too long”");
      await expect(standing(app)).toContainText("Asked 3 prompts");
      await expect(standing(app).locator(".loose-end")).toContainText("I could not run the browser suite.");
      await expect(standing(app)).not.toContainText(/Round totals|Sum it up|Replied/);
      await app.button(/^Asked 3 prompts/).press("Enter");
      await expect(opening(app, "3 Sum it up.")).toBeFocused();
      await expect(story(app).getByRole("cell")).toHaveText(["empty", "0.00", "full", "9.99"]);
      expect(await app.page.locator(".sheet").evaluate((sheet) => sheet.scrollWidth - sheet.clientWidth)).toBe(0);
      await app.expectAccessible();

      const back = () => app.button(/^Back( to Summary)?$/).press("Enter");
      await second.getByRole("button", { name: /^1 file/ }).press("Enter");
      await expect(app.panel.locator(".file")).toHaveText([/round\.js/]);
      await back();
      await opening(app, "2 They fail here.").press("Enter");
      await expect(app.detail).toContainText("They fail here.");
      await back();
      await second.locator(".remark").press("Enter");
      await expect(app.detail).toContainText("npm run e2e");
      await back();
      await second.getByRole("button", { name: /^Replied/ }).press("Enter");
      await expect(app.detail).toContainText("Point 12");
    });
  }
}

test("A long reply is folded, unfolds by key, and stays so after Back", async ({ app }) => {
  await app.arrive(file("run.jsonl", SESSION));
  const said = chapter(app, "They fail").locator(".reply");
  await said.scrollIntoViewIfNeeded();
  await expect(said.getByText("Point 2")).toBeInViewport();
  await expect(said.getByText("Point 4")).not.toBeInViewport();
  await expect(chapter(app, "Round totals").getByRole("button", { name: "Show all" })).toHaveCount(0);
  await said.getByRole("button", { name: "Show all" }).press("Enter");
  await expect(said.getByRole("button", { name: "Show less" })).toBeFocused();
  await opening(app, "2 They fail here.").click();
  await app.button("Back to Summary").click();
  await said.getByRole("button", { name: "Show less" }).press("Enter");
  await expect(said.getByRole("button", { name: "Show all" })).toBeFocused();
  await app.press("Shift+Tab");
  await expect(said.getByRole("link", { name: "The docs" })).toBeFocused();
  await expect(said.getByRole("button", { name: "Show less" })).toBeVisible();
});

test("An export without prose has the story, with the first lines of its replies", async ({ visit }, info) => {
  const app = await visit(exported(info, "--detail=activity"));
  await expect(chapter(app, "Sum it up").locator(".reply")).toContainText("Totals are rounded.");
  await expect(chapter(app, "Round totals").locator(".claim")).toContainText("2 tests failed");
  await expect(story(app)).not.toContainText(/it takes too long|Half a cent/);
});

test("A prompt goes on under its heading, without saying the heading again", async ({ app }) => {
  const prompts = [
    "Implement the following plan:\n\n# Add coupons\n\nThey never stack.",
    "**Fix** the `cart`\nand then the till",
    `${"Make it faster ".repeat(30)}at last`,
    "Thanks",
  ];
  await app.arrive(file("run.jsonl", lines(prompts.map((words) => [prompt(words), reply("Yes.")]))));
  await expect(story(app).locator(".opening .prose")).toHaveText([
    "They never stack.",
    "and then the till",
    /^… (Make|it|faster) .* at last$/,
    "",
  ]);
});

test("A run of one prompt has no story, and the table in its reply is a table", async ({ app }) => {
  await app.arrive(file("run.jsonl", lines(prompt("Sum it up."), reply(TABLE))));
  await expect(app.panel.getByRole("columnheader")).toHaveText(["Cart", "Total"]);
  await expect(app.panel).toContainText("Asked Sum it up.");
  await expect(story(app)).toHaveCount(0);
});

test("The words beside a line of the diff are Markdown", async ({ app }) => {
  await app.arrive(file("run.jsonl", lines(prompt("Round"), reply(TABLE), write("cart.js", "const total = 1;\n"))));
  await app.tab("Changes");
  await expect(app.panel).toContainText("const total");
  await app.press("o");
  const origin = app.page.getByRole("region", { name: "Where this line came from" });
  await expect(origin.locator("strong")).toHaveText("rounded");
  await app.expectAccessible();
  await app.button(/^Said before/).click();
  await expect(app.detail.getByRole("table")).toBeVisible();
});

test("A comparison shows each run's reply as Markdown", async ({ app }) => {
  const run = (id, words) => lines([prompt("Sum it up."), reply(words)].map((one) => ({ ...one, sessionId: id })));
  await app.choose([file("a.jsonl", run("a", TABLE)), file("b.jsonl", run("b", "All is **well**."))]);
  await app.settled();
  for (const n of [0, 1]) await app.page.getByRole("checkbox").nth(n).check();
  await app.button(/^Compare/).click();
  await expect(app.dialog.getByRole("columnheader")).toHaveText(["Cart", "Total"]);
  await expect(app.dialog.locator(".reply strong", { hasText: "well" })).toBeVisible();
});

test("The header has the run's title, and marks a cost that is an estimate", async ({ app }) => {
  const answer = reply("Done.");
  const usage = { input_tokens: 1_000_000, output_tokens: 0 };
  Object.assign(answer.message, { id: "m1", model: "claude-opus-4-5-20251101", usage });
  await app.arrive(file("0f3a.jsonl", lines(prompt("Round totals to cents"), answer)));
  await expect(app.header.getByRole("heading")).toHaveText("Round totals to cents");
  await expect(app.header.getByRole("heading")).toHaveAttribute("title", /0f3a\.jsonl/);
  await expect(app.page).toHaveTitle("Round totals to cents · 0f3a.jsonl · taskreplay");
  await expect(app.header).not.toContainText("No task list");
  await expect(app.header.getByTitle(/list prices/)).toHaveText("≈$5.00");
});

test("A story of 1,000 prompts draws and reads only what is near, and Back returns to the place", async ({ app }) => {
  const turn = (_, i) => [prompt(`Step ${i + 1} of the job`), write(`f${i}.js`, "a\nb\n"), reply(`**Made** ${i + 1}`)];
  await app.arrive(file("run.jsonl", lines(Array.from({ length: 1000 }, turn))));
  await expect(standing(app)).toContainText("1,000 prompts");
  await expect(story(app).locator(".reply strong").first()).toHaveText("Made");
  expect(await story(app).locator(".chapter").count()).toBeLessThan(60);
  expect(await story(app).locator(".reply strong").count()).toBeLessThan(40);

  await app.page.locator(".sheet").evaluate((sheet) => sheet.scrollTo(0, sheet.scrollHeight / 2));
  const middle = opening(app, /^\d+ Step [45]\d\d of the job/).nth(5);
  const heading = opening(app, await middle.textContent());
  await heading.evaluate((button) => button.scrollIntoView({ block: "center" }));
  await expect(heading).toBeInViewport();
  await heading.click();
  await app.button("Back to Summary").click();
  await expect(heading).toBeInViewport();

  // A long run gets the counts of its lines when its diff is first shown.
  await app.tab("Changes");
  await app.tab("Summary");
  await expect(chapter(app, "1 Step 1 of").first()).toContainText("1 file, +2 −0");
  await app.button(/^Asked 1,000 prompts/).click();
  await expect(opening(app, "1,000 Step 1000 of the job")).toBeInViewport();
});

test("A replay of an earlier release has its Summary, and no story", async ({ app }) => {
  await app.arrive(data("formats/v1.json"));
  await app.tab("Summary");
  await expect(app.panel).toContainText("What the evidence shows");
  await expect(story(app)).toHaveCount(0);
});

test("A very long session gets the claims of its early chapters after it has opened", async ({ app }) => {
  const talk = (_, i) => [prompt(`Explain part ${i}`), reply("It rounds to cents. ".repeat(3000))];
  const first = [prompt("Round totals"), write("cart.js", "a\n"), reply("All tests pass.")];
  await app.arrive(file("run.jsonl", lines([first, ...Array.from({ length: 3 }, talk)])));
  await expect(chapter(app, "1 Round totals")).toContainText("Unbacked");
});

test("A folded prompt takes no room for the headings that it hides", async ({ app }) => {
  const sections = Array.from({ length: 8 }, (_, i) => `## Part ${i + 1}\n\nDo part ${i + 1}.`);
  const plan = prompt(["Round totals", ...sections].join("\n\n"));
  await app.arrive(file("run.jsonl", lines(plan, reply("Done."), prompt("Thanks"), reply("Welcome."))));
  const said = chapter(app, "Round totals").locator(".opening .said");
  await expect(said.getByRole("button", { name: "Show all" })).toBeVisible();
  expect((await said.boundingBox()).height).toBe((await said.locator(".said-lines").boundingBox()).height);
});
