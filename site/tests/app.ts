// The page, in a user's verbs. Any page error, policy violation or network request fails the test.
import { readFileSync } from "node:fs";
import { test as base, expect } from "@playwright/test";
import axe from "axe-core";
import { PAGE } from "./samples";

class App {
  problems = [];

  constructor(page) {
    this.page = page;
    this.slider = page.getByRole("slider", { name: "Timeline" });
    this.header = page.getByRole("banner");
    this.steps = page.getByRole("list", { name: "Steps" }).locator(".row");
    this.detail = page.getByRole("region", { name: "Step", exact: true });
    this.progress = page.getByRole("region", { name: "Progress" });
    this.evidence = page.getByRole("region", { name: /^Selected (task|prompt)$/ });
    this.prompts = page.getByRole("list", { name: "Prompts" }).locator(".row");
    this.panel = page.getByRole("tabpanel");
    this.dialog = page.getByRole("dialog");
    this.alert = page.getByRole("alert");
    page.on("pageerror", (error) => this.problems.push(String(error)));
    page.on("console", (message) => message.type() === "error" && this.problems.push(message.text()));
    page.on("request", (request) => /^(file|blob|data):/.test(request.url()) || this.problems.push(request.url()));
  }

  button = (name) => this.page.getByRole("button", { name, exact: typeof name === "string" });
  task = (key) => this.page.locator(`[data-task-id="${key}"]`);
  tab = (name) => this.page.getByRole("tab", { name }).click();
  seek = (step) => this.slider.fill(String(step));
  press = (key) => this.page.keyboard.press(key);
  clipboard = () => this.page.evaluate(() => navigator.clipboard.readText());
  choose = (files) => this.page.locator("input[type=file]").first().setInputFiles(files);
  chooseFolder = (path) => this.page.locator("input[webkitdirectory]").setInputFiles(path);
  settled = () => expect(this.page.locator("[aria-busy=true]")).toHaveCount(0);

  /** The header shows the run's title, and has the name of its file as a tooltip. */
  expectFile = (name) => expect(this.header.getByTitle(name)).toBeVisible();

  /** Opens files, and stays on the Summary. */
  async arrive(files) {
    await this.choose(files);
    await this.settled();
    await expect(this.slider).toBeVisible();
  }

  /** Opens files, and goes on to the list and the steps. */
  async open(files) {
    await this.arrive(files);
    await this.page
      .getByRole("tab", { name: /^(Tasks|Prompts|Activity)$/ })
      .first()
      .click();
    await this.page.evaluate(() => document.activeElement.blur());
  }

  /** Drops files and folders as the system does. */
  async drop(...files) {
    const session = await this.page.context().newCDPSession(this.page);
    for (const type of ["dragEnter", "dragOver", "drop"]) {
      await session.send("Input.dispatchDragEvent", {
        type,
        x: 300,
        y: 300,
        data: { items: [], files, dragOperationsMask: 1 },
      });
    }
  }

  paste = (text) =>
    this.page.evaluate((text) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", text);
      document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    }, text);

  /** Returns the current tasks as "key status". */
  tasks = () =>
    this.page
      .locator("[data-task-id][data-status]")
      .evaluateAll((rows) => rows.map(({ dataset }) => `${dataset.taskId} ${dataset.status}`));

  async download(path) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.button("Download").click()]);
    await download.saveAs(path);
    return readFileSync(path, "utf8");
  }

  async expectAccessible() {
    await this.page.evaluate(axe.source);
    const { violations } = await this.page.evaluate(() => axe.run({ iframes: false }));
    expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`)).toEqual([]);
  }
}

export const test = base.extend({
  /** Opens an address in a fresh context that has no network. */
  visit: async ({ browser }, use) => {
    const apps = [];
    await use(async (url, options = {}) => {
      const context = await browser.newContext({
        offline: true,
        permissions: ["clipboard-read", "clipboard-write"],
        ...options,
      });
      const app = new App(await context.newPage());
      apps.push(app);
      await app.page.goto(url);
      return app;
    });
    for (const app of apps) await app.page.context().close();
    expect(apps.flatMap((app) => app.problems)).toEqual([]);
  },
  app: async ({ visit }, use) => use(await visit(PAGE)),
});

export { expect };
