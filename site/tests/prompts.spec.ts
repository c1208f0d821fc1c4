// Prompts in the list and on the timeline, and what Activity makes of reads, thinking and the user's words.
import { readFileSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { expect, test } from "./app";
import { call, command, create, file, lines, PAGE, reply, set, stream } from "./samples";

const PHONE = { viewport: { width: 390, height: 800 }, hasTouch: true, isMobile: true, colorScheme: "dark" };

const prompt = (content) => ({ type: "user", message: { content } });
const think = (thinking) => ({ type: "assistant", message: { content: [{ type: "thinking", thinking }] } });
const write = (path) => call("Write", { file_path: path, content: "one\n" }, `File created successfully at: ${path}`);
const read = (path, content = "nothing much") => call("Read", { file_path: path }, content);

function failed(...args) {
  const [asked, answered] = call(...args);
  answered.message.content[0].is_error = true;
  return [asked, answered];
}

const REFUSAL = "The user doesn't want to proceed with this tool use. To tell you how to proceed, the user said:\n";
const refused = (tool, input, words) => failed(tool, input, REFUSAL + words);

/** Its prompts are at steps 1, 5 and 9. */
const conversation = [
  [prompt("Round the totals"), write("round.js")],
  [failed("Bash", { command: "npm test" }, "Exit code 1\n# pass 1\n# fail 2"), reply("Rounded.")],
  [prompt("They fail here"), write("cents.js")],
  [call("Bash", { command: "npm test" }, "# pass 3\n# fail 0"), reply("Mended.")],
  [prompt("Thanks"), reply("Any time.")],
];
const talk = file("talk.jsonl", lines(conversation));

/** Steps 2 to 5 only look. */
const looking = lines(
  prompt("Find the total"),
  read("src/cart.js"),
  think("Perhaps it is rounded elsewhere"),
  call("Grep", { pattern: "round" }, "src/needle.js"),
  call("Bash", { command: "git log --oneline | head" }, "abc123 Start"),
  failed("Read", { file_path: "gone.js" }, "File does not exist."),
  read("src/tax.js"),
  reply("Found it."),
);

function exported(info, transcript, ...flags) {
  const [from, to] = [info.outputPath("run.jsonl"), info.outputPath("run.html")];
  writeFileSync(from, transcript);
  writeFileSync(to, command("export", ...flags, from));
  return pathToFileURL(to).href;
}

test("Without tasks the prompts lead, each with its number and mark, wherever the playhead is", async ({ app }) => {
  await app.open(talk);
  await expect(app.progress).toHaveText(/^Prompts.*Thanks.*There is no task list/);
  await app.steps.nth(1).click();
  await expect(app.prompts).toHaveText([/^1 Round the totals/, /^2 They fail here/, /^3 Thanks/]);
  await expect(app.prompts.nth(0)).toHaveAttribute("aria-current", "true");
  await expect(app.prompts.nth(0).getByRole("img", { name: "bad" })).toBeVisible();
  await expect(app.prompts.nth(1).getByRole("img", { name: "good" })).toBeVisible();
  await expect(app.prompts.nth(2).getByRole("img")).toHaveCount(0);
  await app.expectAccessible();
});

test("Prompts are listed beside tasks, unless there is only one", async ({ app }) => {
  const tasks = [create(1, "Tidy up"), set(1, "in_progress"), write("tidy.js"), set(1, "completed")];
  await app.open(file("both.jsonl", lines(conversation, tasks)));
  await expect(app.task("1")).toBeVisible();
  await expect(app.prompts).toHaveCount(3);
  await app.open(stream("checkout"));
  await expect(app.task("3")).toBeVisible();
  await expect(app.progress).not.toContainText("Prompts");
  await expect(app.page.locator(".labels")).not.toContainText("Prompt");
});

test("A selected prompt narrows Activity, Changes and the patch, and is in the address", async ({ app }) => {
  await app.open(talk);
  await app.prompts.nth(1).click();
  await expect(app.steps).toHaveText([/They fail here/, /cents.js/, /npm test/, /Mended/]);
  await expect(app.page).toHaveURL(/task=~2/);
  await app.tab("Changes");
  await expect(app.panel).toContainText("1 file changed");
  const [download] = await Promise.all([app.page.waitForEvent("download"), app.button("Patch").click()]);
  expect(readFileSync(await download.path(), "utf8").match(/^\+\+\+ .*/gm)).toEqual(["+++ b/cents.js"]);
  await app.button("The closing reply").click();
  await expect(app.detail).toContainText("Mended.");
});

test("Keys move between prompts, and take a selection along", async ({ app }) => {
  await app.open(talk);
  for (const [key, step] of ["{9", "{5", "{1", "{1", "}5", "}9", "}9"]) {
    await app.press(key);
    await expect(app.slider).toHaveValue(step);
  }
  await app.prompts.nth(2).focus();
  for (const key of ["ArrowUp", "Enter"]) await app.press(key);
  await expect(app.evidence).toContainText("They fail here");
  await app.press("{");
  await expect(app.evidence).toContainText("Round the totals");
  await expect(app.slider).toHaveValue("1");
  await app.press("?");
  await expect(app.dialog).toContainText("Previous or next prompt{}");
});

test("A click in the timeline's row of prompts selects one", async ({ app }) => {
  await app.open(talk);
  const { x, y, width } = await app.page.locator(".lanes").boundingBox();
  await app.page.mouse.click(x + width * 0.7, y + 20);
  await expect(app.page.locator(".preview")).toContainText("Prompt 2: They fail here");
  await expect(app.evidence).toContainText("They fail here");
  await expect(app.page.locator(".labels")).toContainText("Prompt 2 of 3");
});

test("A prompt that the user went back on is marked", async ({ app }) => {
  const records = [
    [prompt("Begin"), null],
    [reply("Begun."), "0"],
    [prompt("Use floats"), "1"],
    [reply("Floats it is."), "2"],
    [prompt("Use cents"), "1"],
    [reply("Cents it is."), "4"],
  ].map(([record, parentUuid], i) => ({ ...record, uuid: `${i}`, parentUuid, sessionId: "session" }));
  await app.open(file("rewound.jsonl", lines(records)));
  await expect(app.prompts).toHaveCount(3);
  await expect(app.prompts.filter({ hasText: "rewound" })).toHaveText([/Use floats/]);
});

test("Of a thousand prompts only those in view are drawn, and they leave the tasks their room", async ({ app }) => {
  const turns = Array.from({ length: 1000 }, (_, i) => [prompt(`Request ${i + 1}`), reply("Done.")]);
  await app.open(file("long.jsonl", lines(turns, create(1, "First"), create(2, "Second"))));
  await expect(app.prompts.last()).toHaveText(/Request 1000/);
  await expect(app.task("1")).toBeInViewport({ ratio: 1 });
  await expect(app.task("2")).toBeInViewport({ ratio: 1 });
  await app.seek(999);
  await expect(app.prompts.filter({ hasText: "Request 500" })).toBeInViewport();
  expect(await app.prompts.count()).toBeLessThan(40);
});

test("What the user said at a call is shown as their words", async ({ app }) => {
  const questions = [{ question: "Do coupons stack?" }];
  const transcript = lines(
    prompt("Add coupons"),
    refused("ExitPlanMode", { plan: "# Rewrite the cart" }, "keep the cart"),
    call("AskUserQuestion", { questions }, "Answered", { questions, answers: { "Do coupons stack?": "Best one" } }),
    refused("Write", { file_path: `${"deep/".repeat(20)}cart.js`, content: "x" }, "not there"),
    refused("Bash", { command: "npm run e2e" }, "it takes too long"),
  );
  await app.open(file("said.jsonl", transcript));
  await expect(app.steps).toHaveText([
    /Add coupons/,
    /You sent back the plan: “keep the cart”/,
    /You answered “Best one”/,
    /You refused an edit of cart.js: “not there”/,
    /You refused npm run e2e: “it takes too long”/,
  ]);
  await expect(app.steps.getByText("“not there”")).toBeInViewport({ ratio: 1 });
  await expect(app.detail.getByRole("blockquote")).toHaveText("You refused npm run e2e: “it takes too long”");
  await app.steps.nth(2).click();
  await expect(app.detail.getByRole("blockquote")).toHaveText("Do coupons stack?You answered “Best one”");
});

test("Reads and searches in a row are one line, which opens by keyboard", async ({ app }) => {
  await app.open(file("looking.jsonl", looking));
  const closed = [/Find the total/, /3 reads and searches cart.js, round, git log/, /gone.js/, /tax.js/, /Found it/];
  await expect(app.steps).toHaveText(closed);
  await app.steps.nth(1).focus();
  await app.press("Enter");
  await expect(app.steps).toContainText([/3 reads/, /src.cart.js/, /Perhaps it is rounded/, /Grep/, /git log/]);
  await app.expectAccessible();
  await app.press("Enter");
  await expect(app.steps).toHaveText(closed);
  await app.button("Commands").click();
  await expect(app.steps).toHaveText([/^5 git log/]);
});

test("The playhead and a search reach a folded step, also after its line was closed", async ({ app }) => {
  await app.open(file("looking.jsonl", looking));
  const current = app.page.locator("[aria-current=step]");
  await app.seek(2);
  await expect(current).toHaveText(/Read src.cart.js/);
  await app.steps.nth(1).click();
  await expect(current).toHaveText(/3 reads and searches/);
  await app.page.locator("#search").fill("needle");
  await expect(app.page.locator(".matched")).toHaveText([/3 reads and searches/]);
  await app.press("Enter");
  await expect(current).toHaveText(/Grep round/);
  await expect(app.detail.locator("mark")).toHaveText("needle");
});

test("An export has a row for thinking only if it has its words", async ({ visit }, info) => {
  for (const [detail, rows] of Object.entries({ activity: 0, full: 1 })) {
    const app = await visit(`${exported(info, looking, `--detail=${detail}`)}#step=3`);
    await expect(app.steps.filter({ hasText: "Grep" })).toBeVisible();
    await expect(app.steps.filter({ hasText: /Thinking|Perhaps/ })).toHaveCount(rows);
  }
  expect(command("export", "--format=json", "--detail=activity", info.outputPath("run.jsonl"))).not.toContain(
    "Perhaps",
  );
});

test("An export opens at a prompt, with its own changes", async ({ visit }, info) => {
  const app = await visit(`${exported(info, lines(conversation))}#task=~2`);
  await expect(app.prompts).toHaveCount(3);
  await app.tab("Changes");
  await expect(app.panel).toContainText("cents.js");
  await expect(app.panel).not.toContainText("round.js");
});

test("On a phone in the dark, a prompt leads to its steps and back", async ({ visit }) => {
  const app = await visit(PAGE, PHONE);
  await app.open(talk);
  await app.expectAccessible();
  await app.prompts.nth(1).tap();
  await expect(app.evidence).toContainText("After prompt 2");
  await app.expectAccessible();
  await app.button("Show its steps").tap();
  await expect(app.steps).toHaveCount(4);
  expect(await app.page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
  await app.button("Back").tap();
  await app.button("Back").tap();
  await expect(app.prompts.nth(2)).toBeVisible();
});
