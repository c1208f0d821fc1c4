import { defineConfig } from "@playwright/test";
import { findChromium } from "./scripts/browser";

export default defineConfig({
  testDir: "tests",
  fullyParallel: true,
  forbidOnly: true,
  workers: 2,
  timeout: 120_000,
  expect: { timeout: 20_000 },
  reporter: "dot",
  use: { viewport: { width: 1400, height: 900 }, launchOptions: { executablePath: findChromium() } },
});
