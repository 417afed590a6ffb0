// Starts plansim and Chromium for the tests. PLANSIM and CHROMIUM name other programs to use.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const PLANSIM = process.env.PLANSIM ?? here("../../../../plansim");
const CHROMIUM =
  process.env.CHROMIUM ??
  ["chromium", "chromium-browser", "google-chrome"]
    .flatMap((name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name)))
    .find(existsSync);

export const SERVED = here("../resources/served");
export const REPOSITORY = here("../../../..");
export const HOSTILE_NAME = "</script><img src=x onerror=alert(1)>";
export const scratch = mkdtempSync(join(tmpdir(), "plansim-"));

let browser;
const servers = new Map();

after(async () => {
  for (const server of servers.values()) server.process.kill();
  await browser?.close();
  rmSync(scratch, { recursive: true });
});

/** Runs a command in the served folder, and fails unless it exits with 0. */
export function plansim(...args) {
  return execFileSync(PLANSIM, args, { cwd: SERVED, encoding: "utf8" });
}

export async function serverAddress(folder = SERVED) {
  if (!servers.has(folder)) {
    const options = { stdio: ["ignore", "pipe", "inherit"] };
    const process = spawn(PLANSIM, ["serve", folder, "--port", "0"], options);
    const [line] = await Promise.race([once(process.stdout, "data"), once(process, "exit")]);
    servers.set(folder, { process, address: /http:\S+/.exec(line)[0] });
  }
  return servers.get(folder).address;
}

/** A test on a fresh page. It also fails if a script throws or alerts, or asks another site. */
export function browserTest(name, body) {
  test(name, { skip: !CHROMIUM && "Chromium is not installed" }, async () => {
    browser ??= await chromium.launch({ executablePath: CHROMIUM });
    const page = await browser.newPage({ viewport: { width: 1366, height: 768 } });
    page.setDefaultTimeout(60_000);
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("dialog", (dialog) => faults.push(dialog.message()) && dialog.dismiss());
    page.on("console", (line) => /Security Policy/.test(line.text()) && faults.push(line.text()));
    page.on("request", (request) => {
      const own = [
        "file:",
        "data:",
        "blob:",
        ...[...servers.values()].map(({ address }) => address),
      ];
      if (!own.some((start) => request.url().startsWith(start))) faults.push(request.url());
    });
    try {
      await body(page);
      assert.deepEqual(faults, []);
    } finally {
      await page.close();
    }
  });
}

/** Waits until an element that matches has this text. */
export function sees(page, selector, hasText) {
  return page.locator(selector, { hasText }).first().waitFor();
}
