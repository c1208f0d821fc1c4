import { expect, test } from "@playwright/test";
import puppeteer from "puppeteer-core";
import { findFirefox } from "../scripts/browser";
import { data, PAGE, stream } from "./samples";

const executablePath = findFirefox();

test("Firefox opens one transcript after another, seeks, reads a step's body and shares", async () => {
  test.skip(!executablePath, "install Firefox (Debian: firefox-esr), or set FIREFOX to its path");
  const browser = await puppeteer.launch({ browser: "firefox", executablePath });
  try {
    const page = await browser.newPage();
    const errors = [];
    page.on("pageerror", (error) => errors.push(error));
    await page.goto(PAGE);
    const text = () => page.evaluate(() => document.getElementById("app").textContent);
    const choose = async (path) => (await page.$("input[type=file]")).uploadFile(path);
    await choose(data("cases/scripts.gzipped.jsonl.gz"));
    await expect.poll(text, { timeout: 60_000 }).toContain("ホームページを作成");
    await choose(stream("checkout"));
    await expect.poll(text, { timeout: 60_000 }).toContain("4 of 5 done");
    await page.keyboard.press("ArrowLeft");
    await page.keyboard.press("ArrowLeft");
    await expect.poll(text).toContain("+## Coupons");
    await page.click("header .primary");
    await page.click("input[value=md]");
    await expect
      .poll(() => page.evaluate(() => document.querySelector("textarea")?.value), { timeout: 60_000 })
      .toContain("4 of 5 done");
    expect(errors).toEqual([]);
  } finally {
    await browser.close();
  }
});
