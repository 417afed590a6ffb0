import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { browserTest, plansim, REPOSITORY, sees } from "./harness.js";
import {
  enter,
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

const SQL = `PRAGMA yt.MapJoinLimit = '8G';
SELECT u.city, SUM(e.amount) AS revenue
FROM events AS e JOIN users AS u ON e.user_id = u.id
GROUP BY u.city;
`;

async function start(page, engine, sql) {
  await open(page);
  await page.click("#new");
  await page.selectOption("#new-engine", engine);
  await page.getByRole("button", { name: "Start" }).click();
  await sees(page, "#start:visible", "Paste your SQL");
  await writeScript(page, sql);
}

async function fillIn(page, table, rows, bytes) {
  await page.getByRole("button", { name: `Fill in ${table}` }).click();
  await page.fill('#table-fields [name="rows"]', rows);
  await enter(page, '#table-fields [name="bytes"]', bytes);
}

browserTest("a new scenario goes from nothing to an export that passes check", async (page) => {
  await start(page, "yql", SQL);
  await fillIn(page, "users", "many", "1G");
  await sees(page, "#table-failure", /^rows: 'many' is not a number/);
  const offered = page.locator('#columns [name="name"]');
  assert.deepEqual((await offered.evaluateAll((boxes) => boxes.map(({ value }) => value))).sort(), [
    "city",
    "id",
  ]);
  await enter(page, '#table-fields [name="rows"]', "25M");
  await fillIn(page, "events", "1bn", "100G");
  await strategy(page, /^map$/);

  await enter(page, '[data-axis="yt.MapJoinLimit"] .value', "100M");
  await strategy(page, "common");
  await page.reload();
  await strategy(page, "common");

  const file = await saved(page, "#export");
  assert.match(plansim("check", file), /1 passed/);
  assert.deepEqual(JSON.parse(plansim("explain", file, "--format", "json")).facts.joins, [
    "common",
  ]);
  assert.match(
    readFileSync(file, "utf8"),
    /^sql: \|\n {2}PRAGMA yt.MapJoinLimit = '8G';\n {2}SELECT/m,
  );
});

browserTest("a dropped catalog, or pasted CREATE TABLE, gives the tables", async (page) => {
  await start(page, "tajo", "SELECT count(*) FROM orders o JOIN shops s ON o.shop_id = s.id");
  await sees(page, "#missing", "Fill in shops");
  const text = readFileSync(join(REPOSITORY, "cli/src/test/resources/served/shop.yaml"), "utf8");
  const bytes = [...Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`, "utf16le")];
  const dataTransfer = await page.evaluateHandle((content) => {
    const dropped = new DataTransfer();
    dropped.items.add(new File([new Uint8Array(content)], "shop.yaml"));
    return dropped;
  }, bytes);
  await page.dispatchEvent("main", "drop", { dataTransfer });
  await sees(page, "#import-files", "shop.yaml");
  await page.getByRole("button", { name: "Import", exact: true }).click();
  await strategy(page, "broadcast");

  await openTab(page, "Catalog");
  await page.locator("#controls .import").click();
  await page.fill("#import-text", "CREATE TABLE cities (id BIGINT, name TEXT);");
  const sizes = {
    name: "sizes.csv",
    mimeType: "text/csv",
    buffer: Buffer.from("table,rows,bytes\ncities,5000,64K\n"),
  };
  await page.setInputFiles("#import-file", sizes);
  await sees(page, "#import-files", "sizes.csv");
  await page.getByRole("button", { name: "Import", exact: true }).click();
  await sees(page, "#catalog", /cities5,000 rows · 64K/);
});

browserTest("any statistic of a saved table can be edited, and a report says so", async (page) => {
  await open(page);
  await openTab(page, "Catalog");
  await page.locator("#catalog button", { hasText: "shops" }).click();
  await idle(page);
  await page.click("#table-mode");
  await idle(page);
  const yaml = await page.inputValue("#table-yaml");
  await page.fill(
    "#table-yaml",
    yaml.replace("4194304", "6M").replace("type: string", "type: string, topShare: 0.5"),
  );
  await page.getByRole("button", { name: "Save", exact: true }).click();
  await strategy(page, "repartition");
  const report = readFileSync(await saved(page, "#report"), "utf8");
  assert.match(report, /table shops<\/td><td>4M, 40,000 rows<\/td><td><b>6M/);
  assert.match(report, /topShare 0.5/);
});

browserTest("work survives a reload, Back and a switch, until Reset", async (page) => {
  await open(page);
  const original = await script(page);
  await enter(page, `${THRESHOLD} .value`, "1M");
  await openTab(page, "Headroom");
  await writeScript(page, `-- mine\n${original}`);
  const isAsLeft = async () => {
    await strategy(page, "repartition");
    await idle(page);
    assert.match(page.url(), /#scenario=join.yaml&tab=headroom$/);
    assert.match(await script(page), /^-- mine/);
    assert.equal(await page.inputValue(`${THRESHOLD} .value`), "1M");
    await sees(page, "#view", "flips");
  };
  await page.reload();
  await isAsLeft();
  await pick(page, "markup.yaml");
  assert.doesNotMatch(await script(page), /mine/);
  await page.goBack();
  await isAsLeft();

  await page.click("#reset");
  await strategy(page, "broadcast");
  assert.equal(await script(page), original);
  await page.getByRole("button", { name: "Undo reset" }).click();
  await isAsLeft();
});

browserTest("Changes compares two versions of an engine", async (page) => {
  await open(page, "example:worker", { tab: "changes" });
  await page.selectOption("#version", "2.0");
  await sees(page, "#view", /engine version.*DuckDB 2.0/);
});

browserTest(
  "a project opens on its overview, is searched by folder, and is tuned",
  async (page) => {
    const folder = join(REPOSITORY, "examples/pipelines");
    await open(page, "finance/net_revenue.sql", { tab: "overview", folder });
    assert.equal(await page.locator(".overview tbody tr").count(), 20);
    await page.getByRole("button", { name: "least headroom" }).click();
    await sees(page, ".overview tbody tr:first-child", "becomes");
    await page.getByRole("link", { name: "finance/seller_payouts.sql" }).click();
    await sees(page, "#plan .table", "7 tables");

    await page.click("#scenario");
    await page.fill("#search", "stag cli");
    assert.deepEqual(await page.locator("#scenarios h3, #scenarios .choice").allTextContents(), [
      "staging",
      "clicks.sql",
    ]);
    await page.keyboard.press("Escape");

    await page.getByRole("tab", { name: "Tune" }).click();
    await enter(page, '[name="tuned"]', "yt.MapJoinLimit");
    await sees(page, "#view h2", "Along yt.MapJoinLimit");
    assert.match(readFileSync(await saved(page, "#report"), "utf8"), /Along yt.MapJoinLimit/);
  },
);
