// The boxes, sliders, ranges and layout of the workbench, where they are easy to get wrong.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { browserTest, REPOSITORY, scratch, sees } from "./harness.js";
import {
  enter,
  holdBack,
  idle,
  open,
  openTab,
  pick,
  saved,
  script,
  strategy,
  THRESHOLD,
  writeScript,
} from "./workbench.js";

const box = (axis) => `[data-axis="${axis}"] .value`;
const Q09 = ["library/yql/tpch/q09.yaml", { tab: "sweep", folder: join(REPOSITORY, "scenarios") }];

browserTest("an arriving answer never rewrites a focused box", async (page) => {
  await open(page);
  await openTab(page, "Table sizes");
  const release = await holdBack(page, "controls");
  await page.fill(box("scale:orders"), "2T");
  await page.fill(box("scale:shops"), "");
  await page.keyboard.type("300");
  await sees(page, "#plan .table", "2T");
  release();
  await idle(page);
  await page.keyboard.type(" MB");
  assert.equal(await page.inputValue(box("scale:shops")), "300 MB");
  await page.keyboard.press("Enter");
  await sees(page, "#plan .table", "shops 286M");
});

browserTest("a box reads what it shows", async (page) => {
  await open(page, "example:clickhouse");
  const limit = box("max_bytes_before_external_join");
  for (const size of ["68G", "67.5G"]) {
    await enter(page, limit, size);
    await page.reload();
    await page.locator(limit).waitFor();
    assert.equal(await page.inputValue(limit), size);
  }
  await open(page);
  await enter(page, `${THRESHOLD} .value`, "1.38M");
  await strategy(page, "repartition");
  await page.keyboard.press("Tab");
  assert.equal(await page.inputValue(`${THRESHOLD} .value`), "1.38M");
});

browserTest("after a scenario fails to open, nothing of the one before is left", async (page) => {
  writeFileSync(
    join(scratch, "broken.yaml"),
    "engine: tajo\ncatalog: absent.yaml\nsql: SELECT 1\n",
  );
  await open(page, "example:tajo", { folder: scratch });
  await pick(page, "broken.yaml");
  await sees(page, "#failure", "broken.yaml did not open");
  assert.equal(await script(page), "");
  assert.equal(await page.locator(".slider, #plan .step").count(), 0);
  assert.ok(await page.isDisabled("#export"));
  assert.ok(await page.isDisabled("#report"));
  await page.goBack();
  await strategy(page, "broadcast");
});

browserTest(
  "a sweep shows every region, and says when a typed range cuts some off",
  async (page) => {
    await open(page, ...Q09);
    await page.selectOption('[name="x"]', "yt.MapJoinLimit");
    await idle(page);
    const regions = await page.locator('[data-axis="yt.MapJoinLimit"] .regions > span').count();
    assert.ok(regions >= 12);
    assert.equal(await page.locator("#view .band").count(), regions);
    await enter(page, '[name="xFrom"]', "100M");
    await sees(page, "#view .notice", /leaves out \d+ flips below 100M/);
  },
);

browserTest("a sweep's range follows a table's size", async (page) => {
  await open(page, "join.yaml", { tab: "sweep" });
  await page.selectOption('[name="x"]', "BROADCAST_NON_CROSS_JOIN_THRESHOLD");
  await openTab(page, "Table sizes");
  await enter(page, box("scale:shops"), "1G");
  await sees(page, "#view td.number", /^1G$/);
  assert.equal(
    await page.locator("#view .band").count(),
    await page.locator(`${THRESHOLD} .regions > span`).count(),
  );
});

browserTest("ClickHouse's first diagram has the present value and several plans", async (page) => {
  await open(page, "example:clickhouse", { tab: "diagram" });
  assert.ok((await page.locator(".cells > .tinted").count()) > 1);
  assert.equal(await page.locator("#view circle.now").count(), 1);
});

browserTest("no verdict on the settings shows while they load, or after an error", async (page) => {
  const verdict = () =>
    page.evaluate(() => getComputedStyle(document.querySelector("#settings"), "::before").content);
  await open(page, "markup.yaml");
  const release = await holdBack(page, "controls");
  await page.evaluate(() => {
    location.hash = "scenario=join.yaml";
  });
  await sees(page, "#controls-status", "Finding");
  assert.equal(await verdict(), "none");
  await writeScript(page, "SELECT FROM");
  await page.locator("#failure").waitFor();
  release();
  await sees(page, "#controls-status", "not up to date");
  assert.equal(await verdict(), "none");
});

browserTest("a slow tab shows progress, and leaving it cancels its work", async (page) => {
  await open(page);
  await holdBack(page, "advise");
  const [asked] = await Promise.all([
    page.waitForRequest(/advise/),
    page.getByRole("tab", { name: "Advice" }).click(),
  ]);
  await sees(page, "#progress:visible", "Trying settings");
  const ticket = new URL(asked.url()).searchParams.get("ticket");
  await Promise.all([page.waitForRequest(`**/cancel/${ticket}`), openTab(page, "Plan")]);
  await page.locator("#progress").waitFor({ state: "hidden" });
});

browserTest("a bad value stays in its box, harms nothing, and can be corrected", async (page) => {
  await open(page);
  await openTab(page, "Table sizes");
  await enter(page, box("scale:shops"), "lots");
  await sees(page, ".complaint", "'lots' is not a number");
  await enter(page, box("scale:orders"), "3G");
  await sees(page, "#plan .table", "orders 3G");
  assert.equal(await page.inputValue(box("scale:shops")), "lots");
  await enter(page, box("scale:shops"), "6M");
  await strategy(page, "repartition");
  assert.equal(await page.locator(".complaint:visible").count(), 0);
});

browserTest(
  "the Goal box takes its own suggestions, and a report has the submitted goal",
  async (page) => {
    await open(page, "join.yaml", { tab: "advice" });
    await enter(page, '[name="want"]', "cheaper");
    await sees(page, "#view .headline", /better/i);
    await enter(page, '[name="want"]', "join:shops=repartition, jobs<=1,000");
    await sees(page, "#view .headline", "at most 1,000 jobs");
    await page.fill('[name="want"]', "jobs<=7");
    const report = readFileSync(await saved(page, "#report"), "utf8");
    assert.match(report, /at most 1,000 jobs/);
    assert.doesNotMatch(report, /at most 7 jobs/);
  },
);

browserTest("no slider moves as others stop mattering, and Reset keeps the focus", async (page) => {
  await open(page, "example:yql");
  const places = () =>
    page
      .locator("#settings > .slider")
      .evaluateAll((all) => all.map((one) => [one.dataset.axis, one.offsetTop]));
  const before = await places();
  await enter(page, box("yt.MapJoinLimit"), "0");
  assert.deepEqual((await places()).slice(0, before.length), before);
  await page.press("#reset", "Enter");
  await idle(page);
  assert.equal(await page.evaluate(() => document.activeElement.id), "reset");
});

browserTest("at 800 px the plan is in sight, and Changes prints over nothing", async (page) => {
  await page.setViewportSize({ width: 800, height: 700 });
  await open(page);
  assert.ok((await page.locator("#plan .viewport").boundingBox()).y < 350);
  await enter(page, `${THRESHOLD} .value`, "1M");
  await openTab(page, "Changes");
  const parts = await page
    .locator("#view .plan > *")
    .evaluateAll((all) => all.map((one) => one.getBoundingClientRect().toJSON()));
  assert.equal(parts.length, 6);
  for (const [at, part] of parts.slice(1).entries()) assert.ok(part.top >= parts[at].bottom - 1);
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
});

browserTest("a big graph opens with text that can be read", async (page) => {
  await open(page, ...Q09);
  const scale = await page.locator("#plan .viewport > svg").evaluate((svg) => svg.getScreenCTM().a);
  assert.ok(11 * scale >= 10, `the smallest text has ${11 * scale} px`);
});

browserTest("an unstable stretch is hatched, and lists its plans", async (page) => {
  await open(page, "library/clickhouse/lazy-final.yaml", Q09[1]);
  await page.selectOption('[name="x"]', "scale:state");
  await page.locator("#view .band.unstable .hatch").waitFor();
  assert.ok((await page.locator("#view tr", { hasText: "unstable" }).locator(".chip").count()) > 1);
  assert.equal(await page.locator('[data-axis="scale:state"] .regions > .unstable').count(), 1);
});
