// What the tests do with the page, as a person would. Any request, script error or refusal by the policy fails a test.

import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { test as base, expect } from "@playwright/test";
import axe from "axe-core";
import { PAGE } from "../scripts/chromium";

export { expect, PAGE };

export const WORDS = "crane slate trace react caret cater crate stare tears rates plant spilt world would light".split(
  " ",
);
export const KEY = "mastermind-lab.v1.";

export const test = base.extend({
  page: async ({ page }, use) => {
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on("request", (request) => {
      if (!request.isNavigationRequest() && !/^(blob|data):/.test(request.url())) faults.push(request.url());
    });
    await use(page);
    expect(faults).toEqual([]);
  },
});

/** Runs the command line: the program that `MASTERMIND` names, or else the release build. */
export function mastermind(...args) {
  const built = fileURLToPath(new URL("../../target/release/mastermind", import.meta.url));
  return execFileSync(process.env.MASTERMIND ?? built, args, { encoding: "utf8", stdio: "pipe" });
}

export function button(page, name) {
  return page.getByRole("button", { name, exact: true });
}

export function picture(page, name) {
  return page.getByRole("img", { name, exact: true });
}

export async function tapCode(page, code) {
  for (const peg of code) await page.locator(".palette button").filter({ hasText: peg }).tap();
}

export async function tapCounts(page, black, white) {
  await page
    .getByRole("group", { name: /^Black/ })
    .getByLabel(String(black))
    .tap();
  await page
    .getByRole("group", { name: /^White/ })
    .getByLabel(String(white))
    .tap();
}

export async function useWords(page, words = WORDS) {
  await page.getByLabel("Words that can be the secret", { exact: true }).fill(words.join("\n"));
  await button(page, "Use these words").click();
}

/** Opens the page with this in the browser's storage. */
export async function openWith(page, stored, screen) {
  await page.goto(PAGE + screen);
  for (const [name, value] of Object.entries(stored)) {
    const text = typeof value === "string" ? value : JSON.stringify(value);
    await page.evaluate(([key, text]) => localStorage.setItem(key, text), [KEY + name, text]);
  }
  await page.reload();
}

export async function expectAccessible(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate("axe.run()");
  expect(violations.map(({ id, nodes }) => [id, nodes.map((node) => node.html + node.failureSummary)])).toEqual([]);
  expect(await page.evaluate("document.documentElement.scrollWidth <= innerWidth")).toBe(true);
}
