// Finds the browsers that the tests and the benchmark drive.
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "@playwright/test";

function onPath(names: string[]): string | undefined {
  const folders = process.env.PATH?.split(delimiter) ?? [];
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

export function findChromium(): string {
  const found =
    process.env.CHROMIUM || onPath(["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"]);
  if (found) return found;
  const own = chromium.executablePath();
  if (!existsSync(own)) spawnSync("npx", ["playwright", "install", "--no-shell", "chromium"], { stdio: "inherit" });
  if (existsSync(own)) return own;
  throw new Error(
    "There is no Chromium on PATH, and Playwright could not fetch its own. " +
      "Install one (Debian: apt-get install chromium), or set CHROMIUM to the program's path.",
  );
}

export const findFirefox = (): string | undefined => process.env.FIREFOX || onPath(["firefox-esr", "firefox"]);
