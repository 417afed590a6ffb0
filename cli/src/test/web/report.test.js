import assert from "node:assert/strict";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { browserTest, HOSTILE_NAME, plansim, scratch, sees } from "./harness.js";

const THRESHOLD = "BROADCAST_NON_CROSS_JOIN_THRESHOLD";
const TPCH = "../../../../../scenarios/library/yql/tpch";
const DIAGRAM = ["sweep", "join.yaml", "--vary", THRESHOLD, "--vary", "scale:shops"];

async function openOffline(page, format, ...args) {
  const file = join(scratch, `report.${format}`);
  plansim(...args, "--format", format, "-o", file);
  await page.context().setOffline(true);
  await page.goto(pathToFileURL(file).href);
}

/** The texts that stick out of their step's box or their picture, or lie on another text. */
function untidyTexts(page) {
  return page.evaluate(() => {
    const texts = [...document.querySelectorAll(".picture text")]
      .map((text) => ({ text, box: text.getBoundingClientRect() }))
      .filter(({ box }) => box.width > 0);
    const overlap = (a, b) =>
      a.left + 1 < b.right && b.left + 1 < a.right && a.top + 2 < b.bottom && b.top + 2 < a.bottom;
    const isBeside = (a, b) => a !== b && a.closest(".picture") === b.closest(".picture");
    return texts
      .filter(({ text, box }) => {
        const frame = text.closest(".step, .table")?.querySelector(".frame");
        const room = (frame ?? text.closest(".picture")).getBoundingClientRect();
        const sticksOut =
          box.left < room.left || box.right > room.right || box.bottom > room.bottom;
        return (
          sticksOut || texts.some((other) => isBeside(text, other.text) && overlap(box, other.box))
        );
      })
      .map(({ text }) => text.textContent);
  });
}

browserTest("offline, a step shows its reasons and its SQL", async (page) => {
  await openOffline(page, "html", "explain", "join.yaml");
  await sees(page, ".inspector > .chosen", THRESHOLD);
  await sees(page, ".line.lit", "JOIN shops");
  await page.locator(".step").last().click();
  await sees(page, ".inspector > .chosen", "final group by city");
  await sees(page, ".line.lit", "GROUP BY");
  assert.equal(await page.locator(".inspector > :visible").count(), 1);
});

browserTest("the keyboard reaches every step", async (page) => {
  await openOffline(page, "html", "explain", "join.yaml");
  await page.locator(".listing").focus();
  await page.keyboard.press("Tab");
  await page.keyboard.press("ArrowDown");
  await sees(page, ".inspector > .chosen", "final group by city");
  await page.keyboard.press("Home");
  await sees(page, ".inspector > .chosen", "join orders");
});

browserTest("a diagram's legend shows that plan", async (page) => {
  await openOffline(page, "html", ...DIAGRAM);
  await sees(page, ".chosen .strategy", "broadcast");
  await page.locator(".legend .row", { hasText: "by a shuffle" }).first().click();
  await sees(page, ".chosen .strategy", "repartition");
});

browserTest("names stay text in a page and in a picture", async (page) => {
  await openOffline(page, "html", "explain", "markup.yaml");
  await sees(page, ".listing", HOSTILE_NAME);
  await sees(page, ".inspector", HOSTILE_NAME);
  assert.equal(await page.locator("img, main script").count(), 0);
  await openOffline(page, "svg", "explain", "markup.yaml");
  assert.ok((await page.locator("title").allTextContents()).includes(HOSTILE_NAME));
  assert.equal(await page.locator("img, script, parsererror").count(), 0);
});

for (const args of [
  ["explain", "markup.yaml"],
  ["diff", "join.yaml", "--with", `${THRESHOLD}=1`],
  ["sweep", "join.yaml", "--vary", THRESHOLD],
  ["headroom", "join.yaml"],
  DIAGRAM,
  ["explain", `${TPCH}/q09.yaml`],
  ["explain", `${TPCH}/q21.yaml`],
  ["sweep", `${TPCH}/q09.yaml`, "--vary", "yt.MapJoinLimit", "--vary", "scale:part"],
]) {
  browserTest(`nothing overlaps or is cut off: ${args.join(" ")}`, async (page) => {
    await openOffline(page, "html", ...args);
    assert.deepEqual(await untidyTexts(page), []);
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
  });
}

browserTest("a click brings what it changes into sight", async (page) => {
  const isInSight = (panel) =>
    panel.evaluate((one) => {
      const { top } = one.getBoundingClientRect();
      return top >= -1 && top < innerHeight - 100;
    });
  await openOffline(page, "html", "explain", `${TPCH}/q09.yaml`);
  await page.locator("tr[data-choice]").last().click();
  assert.ok(await isInSight(page.locator(".inspector > .chosen")));
  await openOffline(page, "html", "sweep", `${TPCH}/q09.yaml`, "--vary", "yt.MapJoinLimit");
  await page.locator(".band").nth(2).click();
  assert.ok(await isInSight(page.locator("main > .block.chosen")));
});
