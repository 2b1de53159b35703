import { defineConfig } from "@playwright/test";
import { LAUNCH } from "./scripts/chromium";

export default defineConfig({
  testDir: "tests",
  forbidOnly: true,
  reporter: "dot",
  timeout: 120_000,
  expect: { timeout: 30_000 },
  // A small phone.
  use: { launchOptions: LAUNCH, viewport: { width: 360, height: 740 }, hasTouch: true, locale: "en-US" },
});
