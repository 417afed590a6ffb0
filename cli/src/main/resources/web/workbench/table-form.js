// Edits one table: its main statistics in a form, or every one as a catalog's YAML.
import { ask, Newest } from "./api.js";
import { byId, element } from "./dom.js";
import { isOwn, putTables, question, state } from "./state.js";

const COLUMN_FIELDS = ["name", "type", "distinct", "bytes"];
const form = byId("table-form");
const boxes = [...byId("table-fields").querySelectorAll("input")];

/** What each row of the grid was made from, with the statistics that the grid does not show. */
const columnOfRow = new WeakMap();
let name = "";
let fields = {};

const asking = new Newest(form, ({ message }) => {
  // The form is sent as JSON, and a place in that would mean nothing to the user.
  tell(message.replace(/^table\.json:[\d:]+ (.*)[\s\S]*/, "$1"));
});

function tell(text) {
  Object.assign(byId("table-failure"), { textContent: text, hidden: !text });
}

function addColumn(column) {
  const cells = COLUMN_FIELDS.map((field) => {
    const box = element("input", {
      type: "text",
      name: field,
      value: column[field] ?? "",
      spellcheck: false,
    });
    box.ariaLabel = `Column's ${field}`;
    if (field === "type") box.setAttribute("list", "types");
    return box;
  });
  const remove = element(
    "button",
    { type: "button", className: "quiet", ariaLabel: "Remove the column" },
    "×",
  );
  const row = element("div", { className: "column" }, ...cells, remove);
  remove.addEventListener("click", () => {
    row.remove();
    byId("add-column").focus();
  });
  columnOfRow.set(row, column);
  byId("columns").append(row);
  return row;
}

function fill(table) {
  fields = table.fields;
  for (const box of boxes) {
    const items = [fields[box.name] ?? []].flat();
    box.defaultValue = items.map((item) => item.name ?? item).join(", ");
    box.value = box.defaultValue;
  }
  byId("columns").replaceChildren();
  for (const column of fields.columns ?? []) addColumn(column);
  byId("table-yaml").value = table.yaml ?? "";
  tell("");
}

function withBoxes(entry, inputs) {
  const values = inputs.map((box) => [box.name, box.value.trim() || undefined]);
  return { ...entry, ...Object.fromEntries(values) };
}

function fromForm() {
  const table = withBoxes(
    fields,
    boxes.filter((box) => box.value !== box.defaultValue),
  );
  if (typeof table.sortedBy === "string")
    table.sortedBy = table.sortedBy.split(/\s*,\s*/).filter(Boolean);
  table.columns = [...byId("columns").children]
    .map((row) => withBoxes(columnOfRow.get(row), [...row.querySelectorAll("input")]))
    .filter((column) => column.name);
  return JSON.stringify({ tables: [table] });
}

/** The server reads what was entered, so a bad value never gets past the form. */
async function read(signal) {
  const texts = byId("table-yaml").hidden
    ? { "table.json": fromForm() }
    : { "table.yaml": byId("table-yaml").value };
  const { tables, warnings } = await ask(
    "workbench/import",
    { ...question(), name: "catalog", texts },
    { signal },
  );
  if (warnings.length > 0) throw new Error(warnings.join("\n").replaceAll(" is ignored", ""));
  return tables;
}

function showAsYaml(asYaml) {
  byId("table-yaml").hidden = !asYaml;
  byId("table-grid").hidden = asYaml;
  byId("table-grid").disabled = asYaml;
  byId("table-mode").textContent = asYaml ? "Back to the form" : "Every statistic, as YAML";
}

/** With no name, a new table. */
export function editTable(tableName) {
  name = tableName;
  fill({ fields: { name } });
  showAsYaml(false);
  byId("table-drop").hidden = !state.tables.some((table) => table.name === name);
  byId("table-drop").textContent = isOwn(state.scenario) ? "Remove the table" : "Drop my edits";
  byId("table").showModal();
  if (!name) return;
  byId("table-grid").disabled = true;
  asking.run(async (signal) => {
    const table = await ask("workbench/table", { ...question(), name }, { signal }).finally(() =>
      showAsYaml(false),
    );
    fill(table);
    form.elements.rows.focus();
  });
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  asking.run(async (signal) => {
    const tables = await read(signal);
    byId("table").close();
    putTables(tables, name);
  });
});

byId("table-mode").addEventListener("click", () => {
  if (!form.reportValidity()) return;
  asking.run(async (signal) => {
    const tables = await read(signal);
    if (tables.length !== 1) throw new Error("The form shows one table, so save this as it is.");
    fill(tables[0]);
    showAsYaml(byId("table-yaml").hidden);
  });
});

byId("table-drop").addEventListener("click", () => {
  byId("table").close();
  putTables([], name);
});

byId("add-column").addEventListener("click", () => {
  addColumn({ type: "string" }).firstElementChild.focus();
});
