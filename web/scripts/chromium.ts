// How the tests and the benchmark start a browser, and where they find the page.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import type { LaunchOptions } from "@playwright/test";

export const PAGE = new URL("../dist/index.html", import.meta.url).href;

const folders = (process.env.PATH ?? "").split(delimiter);

/** The browser that `CHROMIUM` names; else one on the path; else Playwright's own. */
export const LAUNCH: LaunchOptions = {
  executablePath: process.env.CHROMIUM ?? folders.map((folder) => join(folder, "chromium")).find(existsSync),
  args: ["--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync"],
};
