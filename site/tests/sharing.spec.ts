import { execFileSync } from "node:child_process";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { gunzipSync } from "node:zlib";
import { expect, test } from "./app";
import { command, create, data, file, lines, PAGE, root, stream } from "./samples";

const AT_29 = ["1 completed", "2 completed", "3 in_progress", "5 pending", "6 pending"];
const url = (path) => pathToFileURL(path).href;

async function shareStep29(app) {
  await app.drop(stream("checkout"));
  await app.seek(29);
  await app.task(3).click();
  await app.button("Share").click();
}

async function expectStep29(app) {
  await expect(app.slider).toHaveValue("29");
  expect(await app.tasks()).toEqual(AT_29);
  await expect(app.evidence).toContainText("#3 Test coupon totals");
}

test("An exported file plays offline at the author's moment, and opens in the page again", async ({
  app,
  visit,
}, info) => {
  await shareStep29(app);
  await expect(app.page.frameLocator("iframe").getByRole("slider")).toHaveValue("29");
  const path = info.outputPath("replay.html");
  const html = await app.download(path);
  expect(Buffer.byteLength(html)).toBeLessThan(230_000);
  expect(html).not.toContain("WebAssembly");
  expect(html).toBe(command("export", "--at=29", "--task=3", stream("checkout")));

  const reviewer = await visit(url(path));
  await expectStep29(reviewer);
  await reviewer.tab("Changes");
  await expect(reviewer.panel).toContainText("Math.round");
  await expect(reviewer.button("Share")).toHaveCount(0);
  await reviewer.expectAccessible();

  const again = await visit(PAGE);
  await again.open(path);
  await expectStep29(again);
});

test("A link plays in a fresh context, and one that is cut says so", async ({ app, visit }) => {
  await shareStep29(app);
  await app.dialog.getByRole("radio", { name: /^Link/ }).check();
  await expect(app.dialog).toContainText("needs the address of a hosted copy");
  await app.dialog.getByLabel("Address of a hosted copy").fill(PAGE);
  await app.button("Copy").click();
  await expect.poll(app.clipboard).toContain("#replay=");
  const link = await app.clipboard();
  expect(link.length).toBeLessThan(2000);

  const reviewer = await visit(link);
  await expectStep29(reviewer);
  await reviewer.page.goto(link.slice(0, -10));
  await expect(reviewer.alert).toContainText("link is cut");
  await expect(reviewer.slider).toHaveCount(0);
});

test("The address carries the moment, in the page and in an export", async ({ visit }) => {
  for (const start of [`${PAGE}#example`, url(data("formats/v1.html"))]) {
    const app = await visit(start);
    await app.seek(12);
    await app.task(2).click();
    await expect(app.page).toHaveURL(/#step=12&task=2/);
    await app.button(/Copy link/).click();
    await expect.poll(app.clipboard).toContain("#step=12&task=2");
    const other = await visit(await app.clipboard());
    await expect(other.slider).toHaveValue("12");
    await other.page.goto(other.page.url().replace("step=12&task=2", "step=29&task=3"));
    await expectStep29(other);
  }
});

test("Files and links of format version 1 open", async ({ app, visit }) => {
  for (const name of ["v1.json", "v1.html"]) {
    await app.open(data(`formats/${name}`));
    await expectStep29(app);
  }
  await expectStep29(await visit(PAGE + new URL(readFileSync(data("formats/v1.link"), "utf8")).hash));
});

test("The dialog lists what it hid, takes more words, and exports none of them", async ({ app }, info) => {
  const token = `gh${"p_"}${"a1B2".repeat(9)}`;
  await app.open(file("run.jsonl", lines(create(1, `Ship Falcon with ${token}`))));
  await app.button("Share").click();
  await app.dialog.getByLabel("More words to hide").fill("falcon");
  await expect(app.dialog.locator(".hidden-list .tag")).toHaveText([/token ghp_a1…/, /word Falcon/]);
  const html = await app.download(info.outputPath("replay.html"));
  const json = gunzipSync(Buffer.from(/id="replay">([^<]*)/.exec(html)[1], "base64")).toString();
  expect(json).toContain("Ship [hidden word] with [hidden token]");
  expect(json).not.toMatch(/falcon|ghp_/i);
  await app.dialog.getByRole("radio", { name: /^Markdown/ }).check();
  await expect(app.dialog.getByLabel("Preview")).toHaveValue(/- \[ \] .*Ship/);
  await app.dialog.getByRole("radio", { name: /^SVG/ }).check();
  await expect(app.dialog.getByAltText("The exported lanes")).toHaveJSProperty("naturalWidth", 880);
});

test("A comment and a picture lead with the verdict", async ({ app }) => {
  await app.open(data("cases/example.stream.jsonl"));
  await app.button("Share").click();
  await app.dialog.getByRole("radio", { name: /^Markdown/ }).check();
  await expect(app.dialog.getByLabel("Preview")).toHaveValue(/^### ❌ 2 tests failed.* · ⚠️ \d warning/);
  await app.dialog.getByRole("radio", { name: /^SVG/ }).check();
  await app.page.goto(await app.dialog.getByAltText("The exported lanes").getAttribute("src"));
  await expect(app.page.locator("text").first()).toHaveText(/^✕ 2 tests failed.* · ▲ \d warning/);
  await expect(app.page.locator("tspan").first()).toHaveCSS("fill", "rgb(196, 48, 43)");
});

test("The dialog says what travels unquoted, which word matched nothing, and all that a link holds", async ({
  app,
}) => {
  await app.drop(stream("checkout"));
  await app.button("Share").click();
  const firstLines = app.dialog.getByText("the first line of each prompt and reply is included");
  await expect(firstLines).toBeVisible();
  await app.dialog.getByLabel("More words to hide").fill("cóupon, falcon");
  await expect(app.dialog.getByRole("alert")).toHaveText(["“falcon” matches nothing in this export."]);

  await app.dialog.getByRole("radio", { name: /^Link/ }).check();
  await app.dialog.getByLabel("Address of a hosted copy").fill(PAGE);
  await expect(firstLines).toHaveCount(0);
  const held = app.dialog.getByLabel("What the link holds");
  await expect(held).toHaveValue(/Task description\n- \w/);
  await expect(held).not.toHaveValue(/coupon/i);
});

test("A subject that closes a script stays text in an export, and a cut export says so", async ({ visit }, info) => {
  const path = info.outputPath("replay.html");
  const html = command("export", stream("scripts"));
  writeFileSync(path, html);
  await expect((await visit(url(path))).task(4)).toContainText("</script><b>bold</b>");
  writeFileSync(path, html.slice(0, -200));
  await expect((await visit(url(path))).alert).toContainText("cut or damaged");
});

test("A crafted replay cannot break the page", async ({ app }) => {
  const task = {
    key: "__proto__",
    id: "<i>",
    list: "~current",
    revisions: [{ step: 1, status: "pending", blockedBy: ["x"], metadata: { a: null } }],
  };
  const replay = {
    format: "taskreplay",
    version: 1,
    steps: [{ kind: "constructor", title: "a", agent: 1, fault: "x", body: { diff: "@@ -x", input: [null] } }],
    agents: [{ id: "a", step: 1 }],
    tasks: [task],
    findings: [{ kind: "toString", level: "note", task: "none" }],
  };
  await app.open(file("crafted.json", JSON.stringify(replay)));
  await expect(app.detail).toContainText("Subagent 1");
  await app.tab("Findings");
  await app.panel.getByRole("button").click();
  await expect(app.slider).toHaveValue("0");
});

test("taskreplay open hands the browser a file at full detail, and prints nothing", async ({ visit }, info) => {
  const browser = info.outputPath("browser");
  writeFileSync(browser, '#!/bin/sh\nprintf %s "$1" > "$0.path"\n', { mode: 0o755 });
  const printed = execFileSync(root("dist/taskreplay"), ["open", stream("checkout")], {
    env: { ...process.env, BROWSER: browser },
  });
  expect(printed).toHaveLength(0);
  const path = readFileSync(`${browser}.path`, "utf8");
  const app = await visit(url(path));
  await app.seek(39);
  await expect(app.detail.getByRole("listitem").first()).toBeVisible();
  await app.page.getByRole("searchbox").fill("5397.3");
  await expect(app.page.getByText(/[2-9] found/)).toBeVisible();
  rmSync(path);
});
