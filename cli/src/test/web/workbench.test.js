import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { browserTest, HOSTILE_NAME, plansim, sees } from "./harness.js";
import { enter, idle, open, openTab, saved, strategy, THRESHOLD } from "./workbench.js";

browserTest("the plan follows a slider across a flip, before it is let go", async (page) => {
  await open(page);
  await strategy(page, "broadcast");
  const mark = page.locator(`${THRESHOLD} .regions > span`).nth(1);
  await mark.scrollIntoViewIfNeeded();
  const { x, y, height } = await mark.boundingBox();
  await page.mouse.move(x + 15, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x - 15, y + height / 2, { steps: 10 });
  await strategy(page, "repartition");
  await sees(page, ".effect", "broadcast became repartition");
  await page.mouse.up();
  await page.click("#reset");
  await strategy(page, "broadcast");
});

browserTest("from the keyboard, a slider stops on both sides of the exact flip", async (page) => {
  await open(page);
  const value = page.locator(`${THRESHOLD} .value`);
  await page.locator(`${THRESHOLD} [type="range"]`).focus();
  await page.keyboard.press("PageDown");
  await strategy(page, "repartition");
  await idle(page);
  assert.equal(await value.inputValue(), "4,193,280");
  await page.keyboard.press("ArrowRight");
  await strategy(page, "broadcast");
  assert.equal(await value.inputValue(), "4M");
});

browserTest("Tab passes the editor, and reaches the sliders and the steps", async (page) => {
  await open(page);
  const reached = new Set();
  for (let presses = 0; presses < 90 && !reached.has("step"); presses++) {
    await page.keyboard.press("Tab");
    const place = () => document.activeElement.closest(".step, .slider, #editor, #tabs");
    reached.add(
      await (await page.evaluateHandle(place)).evaluate((at) => at?.id || at?.classList[0]),
    );
  }
  assert.deepEqual([...reached].filter(Boolean), ["tabs", "editor", "slider", "step"]);
});

browserTest("an error is marked in the editor until it is mended", async (page) => {
  await open(page);
  await page.click("#editor");
  await page.keyboard.press("Control+A");
  await page.keyboard.insertText("SELECT id\nFROM shopz\nORDER BY id");
  await sees(page, "#failure", "shopz");
  await sees(page, "#editor .ace_error", "2");
  await page.locator("#editor .mark.error").waitFor();
  await page.keyboard.press("Control+A");
  await page.keyboard.insertText("SELECT id FROM shops ORDER BY id");
  await sees(page, "#plan .inspector", "sort by id");
  await page.locator("#editor .mark.error").waitFor({ state: "detached" });
});

browserTest("a click on a diagram shows the plan there", async (page) => {
  await open(page);
  await openTab(page, "Diagram");
  await page.selectOption('[name="x"]', "BROADCAST_NON_CROSS_JOIN_THRESHOLD");
  await page.selectOption('[name="y"]', "scale:shops");
  await idle(page);
  const { x, y, width, height } = await page.locator(".cells").boundingBox();
  await page.mouse.click(x + 5, y + 5);
  await strategy(page, "repartition");
  await idle(page);
  await page.mouse.click(x + width - 5, y + height - 5);
  await strategy(page, "broadcast");
});

browserTest("advice applies with a click, and the state exports as a scenario", async (page) => {
  await open(page);
  await openTab(page, "Advice");
  await enter(page, '[name="want"]', "join:shops=repartition");
  await sees(page, "#view .headline", "Wanted");
  await page.getByRole("button", { name: "Apply" }).first().click();
  await strategy(page, "repartition");
  const { facts } = JSON.parse(
    plansim("explain", await saved(page, "#export"), "--format", "json"),
  );
  assert.deepEqual(facts.joins, ["repartition"]);
  await page.getByRole("tab", { name: "Changes" }).click();
  await sees(page, "#view .headline", "broadcast became repartition");
  assert.match(readFileSync(await saved(page, "#report"), "utf8"), /broadcast became repartition/);
});

browserTest("names stay text in every view", async (page) => {
  await open(page, "markup.yaml");
  await sees(page, "#plan .inspector", HOSTILE_NAME);
  await page.getByRole("tab", { name: "Catalog" }).click();
  await sees(page, "#catalog", HOSTILE_NAME);
  await page.getByRole("tab", { name: "Table sizes" }).click();
  await page
    .locator(".slider", { hasText: HOSTILE_NAME })
    .last()
    .locator('[type="range"]')
    .press("End");
  for (const tab of await page.locator("#tabs > button").allTextContents()) {
    await openTab(page, tab);
    assert.equal(await page.locator("img, body script, .notice.bad:visible").count(), 0);
  }
});

browserTest("every bundled example shows in every view", async (page) => {
  for (const engine of ["yql", "chyt", "tajo", "clickhouse", "worker"]) {
    await open(page, `example:${engine}`);
    for (const tab of (await page.locator("#tabs > button:visible").allTextContents()).reverse()) {
      await openTab(page, tab);
      assert.deepEqual(await page.locator(".notice.bad:visible").allTextContents(), []);
    }
    assert.ok((await page.locator("#plan .step").count()) > 0);
  }
});
