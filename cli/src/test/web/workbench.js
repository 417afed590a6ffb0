// What a user does in the workbench, for its tests.
import { join } from "node:path";
import { scratch, sees, serverAddress } from "./harness.js";

export const THRESHOLD = '[data-axis="BROADCAST_NON_CROSS_JOIN_THRESHOLD"]';

export function idle(page) {
  return page.waitForFunction(
    () =>
      document.querySelector("#scenario").textContent &&
      !document.querySelector('[aria-busy="true"]'),
  );
}

export async function open(page, scenario = "join.yaml", { tab = "plan", folder } = {}) {
  await page.goto(`${await serverAddress(folder)}#scenario=${scenario}&tab=${tab}`);
  await sees(page, "#scenario", scenario.replace(/^.*[:/]/, ""));
  await idle(page);
}

export async function openTab(page, name) {
  await page.getByRole("tab", { name, exact: true }).click();
  await page.getByRole("tab", { name, exact: true, selected: true }).waitFor();
  await idle(page);
}

export async function pick(page, words) {
  await page.click("#scenario");
  await page.fill("#search", words);
  await page.press("#search", "Enter");
  await sees(page, "#scenario", words);
  await idle(page);
}

export async function writeScript(page, sql) {
  await page.click("#editor");
  await page.keyboard.press("Control+A");
  await page.keyboard.insertText(sql);
}

export function script(page) {
  return page.evaluate(() => window.ace.edit("editor").getValue());
}

export async function enter(page, selector, text) {
  await page.fill(selector, text);
  await page.press(selector, "Enter");
  await idle(page);
}

export function strategy(page, name) {
  return sees(page, "#plan .strategy", name);
}

export async function saved(page, button) {
  const [download] = await Promise.all([page.waitForEvent("download"), page.click(button)]);
  const file = join(scratch, download.suggestedFilename());
  await download.saveAs(file);
  return file;
}

/** Keeps the requests of a route from the server until the function that it returns is called. */
export async function holdBack(page, route) {
  let release;
  const released = new Promise((resolve) => {
    release = resolve;
  });
  await page.route(`**/workbench/${route}?*`, (request) => released.then(() => request.continue()));
  return release;
}
