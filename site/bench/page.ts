// Measures the page in Chromium. Every measurement has a browser of its own, so none inherits compiled code or memory.
import { execFileSync } from "node:child_process";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { type Browser, chromium, type Page } from "@playwright/test";
import { findChromium } from "../scripts/browser";

/** How long a page is open before it gets a file, in milliseconds. */
const WAIT = 2000;
const IDLE = 10_000;
const PLACES = 50;
const PASSES = 5;
/** The top of the table of runs is about a screen of it. */
const TOP_ROWS = 15;

// These run in the page. They are strings because the TypeScript loader adds helpers to functions.
const BASELINE = `new Promise((resolve) => {
  document.querySelector("input").onchange = async (event) => {
    const start = performance.now();
    const text = await event.target.files[0].text();
    for (const line of text.split("\\n")) if (line) JSON.parse(line);
    resolve(performance.now() - start);
  };
})`;

const LOAD = `new Promise((resolve, reject) => {
  let start, longestTask = 0;
  addEventListener("change", () => (start = performance.now()), true);
  new PerformanceObserver((list) => {
    for (const task of list.getEntries()) longestTask = Math.max(longestTask, task.duration);
  }).observe({ type: "longtask" });
  const watcher = new MutationObserver(() => {
    if (document.querySelector("[role=alert]")) reject(new Error(document.querySelector("[role=alert]").textContent));
    if (!document.querySelector("input[type=range]")) return;
    watcher.disconnect();
    // The first frame has the lists, and the lanes are painted by the third.
    const frame = () => new Promise(requestAnimationFrame);
    frame().then(frame).then(frame).then(() => setTimeout(() => {
      const ms = performance.now() - start;
      setTimeout(() => resolve({ ms, longestTask }), 300);
    }));
  });
  watcher.observe(document.body, { childList: true, subtree: true });
})`;

// A seek begins with a frame, and its time ends once that frame has been laid out and painted.
const SEEK = `(async () => {
  const slider = document.querySelector("input[type=range]");
  const times = [];
  for (let i = 1; i <= ${PLACES}; i++) {
    await new Promise(requestAnimationFrame);
    const start = performance.now();
    slider.value = Math.round(((i * 0.618034) % 1) * slider.max);
    slider.dispatchEvent(new Event("input", { bubbles: true }));
    await new Promise((done) => scheduler.postTask(done, { priority: "user-blocking" }));
    times.push(performance.now() - start);
    await new Promise((done) => setTimeout(done, 60));
  }
  return times;
})()`;

async function inBrowser<T>(use: (page: Page, browser: Browser) => Promise<T>): Promise<T> {
  const browser = await chromium.launch({ executablePath: findChromium() });
  try {
    return await use(await browser.newPage({ viewport: { width: 1400, height: 900 } }), browser);
  } finally {
    await browser.close();
  }
}

async function choose<T>(page: Page, script: string, path: string): Promise<T> {
  await page.evaluate(`void (window.measured = ${script})`);
  await page.locator("input[type=file]").first().setInputFiles(path);
  return page.evaluate("window.measured");
}

const BUILT = "../dist/index.html";

async function openPage(page: Page, wait = WAIT, html = BUILT): Promise<void> {
  await page.goto(pathToFileURL(resolve(html)).href);
  await page.waitForTimeout(wait);
}

export const baseline = (path: string): Promise<number> =>
  inBrowser(async (page) => {
    await page.setContent("<input type=file>");
    await page.waitForTimeout(WAIT);
    return choose(page, BASELINE, path);
  });

export interface Load {
  ms: number;
  /** 0 if no task reached the 50 ms from which the browser reports them. */
  longestTask: number;
}

export const load = (path: string, html = BUILT): Promise<Load> =>
  inBrowser(async (page) => {
    await openPage(page, WAIT, html);
    return choose(page, LOAD, path);
  });

/** Returns the time of each seek, in a few passes over the run. */
export const seeks = (path: string): Promise<number[]> =>
  inBrowser(async (page) => {
    await openPage(page);
    await choose(page, LOAD, path);
    const passes: number[][] = [];
    while (passes.length < PASSES) passes.push(await page.evaluate(SEEK));
    return passes.flat();
  });

/** Returns the renderer's resident megabytes, worker included: with the empty page, and at its peak in a load. */
export const memory = (path: string): Promise<{ empty: number; peak: number }> =>
  inBrowser(async (page, browser) => {
    // The compiler's memory would flatter the empty page, and takes a while to be given back.
    await openPage(page, IDLE);
    const { processInfo } = await (await browser.newBrowserCDPSession()).send("SystemInfo.getProcessInfo");
    const renderers = processInfo.filter(({ type }) => type === "renderer").map(({ id }) => id);
    const sizes = new Map<string, { empty: number; peak: number }>();
    const sample = () => {
      const table = execFileSync("ps", ["-o", "pid=,rss=", "-p", renderers.join()], { encoding: "utf8" });
      for (const [, id = "", kibibytes] of table.matchAll(/(\d+) +(\d+)/g)) {
        const now = (Number(kibibytes) * 1024) / 1e6;
        const { empty = now, peak = now } = sizes.get(id) ?? {};
        sizes.set(id, { empty, peak: Math.max(peak, now) });
      }
    };
    sample();
    const sampler = setInterval(sample, 40);
    await choose(page, LOAD, path).finally(() => clearInterval(sampler));
    // The browser has other renderers, which sit still.
    return [...sizes.values()].reduce((a, b) => (a.peak - a.empty > b.peak - b.empty ? a : b));
  });

/** Returns the seconds of CPU that the page and its worker use in their first ten, with no file. */
export const idleCost = (): Promise<number> =>
  inBrowser(async (page, browser) => {
    const session = await browser.newBrowserCDPSession();
    const used = async () => {
      const { processInfo } = await session.send("SystemInfo.getProcessInfo");
      return processInfo.reduce((sum, { type, cpuTime }) => sum + (type === "renderer" ? cpuTime : 0), 0);
    };
    const before = await used();
    await openPage(page, IDLE);
    return (await used()) - before;
  });

/** Returns when the first screen was painted and when the worker was started, in milliseconds. */
export const start = (): Promise<{ paint: number; worker: number }> =>
  inBrowser(async (page) => {
    await page.addInitScript(
      `Worker = class extends Worker { constructor(url) { super(url); window.workerAt ??= performance.now(); } }`,
    );
    await openPage(page);
    return page.evaluate(
      `({ paint: performance.getEntriesByName("first-contentful-paint")[0].startTime, worker: workerAt })`,
    );
  });

const TABLE = `new Promise((resolve) => {
  let start, firstRows, top, settled, longestTask = 0, handover = 0;
  addEventListener("change", () => (start = performance.now()), true);
  new PerformanceObserver((list) => {
    for (const { startTime, duration } of list.getEntries()) {
      // The browser makes its list of files in the task that then hands them to the page.
      if (startTime + duration > start) handover = Math.max(handover, start - startTime);
      longestTask = Math.max(longestTask, startTime + duration - Math.max(start, startTime) || 0);
    }
  }).observe({ type: "longtask" });
  new MutationObserver(() => {
    if (!document.querySelector(".row.run")) return;
    firstRows ??= performance.now() - start;
    const ms = performance.now() - start;
    const now = Array.from(document.querySelectorAll(".row.run"), (row) => row.title).slice(0, ${TOP_ROWS}).join();
    if (now !== top) [top, settled] = [now, ms];
    if (!document.querySelector("[aria-busy=true]")) resolve({ firstRows, settled, ms, longestTask, handover });
  }).observe(document.body, { childList: true, subtree: true, attributeFilter: ["title", "aria-busy"] });
})`;

export interface Table extends Load {
  firstRows: number;
  /** When its top rows changed for the last time. */
  settled: number;
  handover: number;
}

/** Returns the times that the table of a folder's runs takes to fill. */
export const table = (folder: string, html = BUILT): Promise<Table> =>
  inBrowser(async (page) => {
    await openPage(page, WAIT, html);
    await page.evaluate(`void (window.measured = ${TABLE})`);
    // Playwright's own way reads every file's name in the page, which would count as the page's work.
    const session = await page.context().newCDPSession(page);
    const { result } = await session.send("Runtime.evaluate", {
      expression: `document.querySelector("[webkitdirectory]")`,
    });
    await session.send("DOM.setFileInputFiles", { objectId: result.objectId, files: [resolve(folder)] });
    return page.evaluate("window.measured");
  });
