// The scenario's tables and parameters, and the tables that the script still needs.
import { ask, Newest } from "./api.js";
import { byId, element } from "./dom.js";
import { openImporter } from "./importer.js";
import { change, question, state } from "./state.js";
import { editTable } from "./table-form.js";

const listing = new Newest(byId("catalog"), ({ message }) => {
  byId("catalog").replaceChildren(element("p", { className: "notice bad" }, message));
});

function tableButton(name, ...label) {
  return element("button", { type: "button", className: "table", value: name }, ...label);
}

function showTables({ tables, unlisted }) {
  const edited = new Set(state.tables.map(({ name }) => name));
  const focused = byId("catalog").contains(document.activeElement) && document.activeElement.value;
  const buttons = tables.map(({ name, size }) =>
    tableButton(
      name,
      name,
      element("span", { className: "note" }, size + (edited.has(name) ? " · entered here" : "")),
    ),
  );
  const rest = element("p", { className: "note" }, unlisted > 0 ? `and ${unlisted} more` : "");
  byId("catalog").replaceChildren(...buttons, rest);
  buttons.find(({ value }) => value === focused)?.focus();
}

function showMissing(names) {
  const hadFocus = byId("missing-tables").contains(document.activeElement);
  byId("missing").hidden = names.length === 0;
  byId("missing-tables").replaceChildren(
    ...names.map((name) => tableButton(name, `Fill in ${name}`)),
  );
  if (hadFocus) (byId("missing-tables").firstElementChild ?? byId("export")).focus();
}

/** A box that is on the page stays, so that typing in it is never disturbed. */
function showParameters(parameters) {
  const boxes = byId("parameters");
  const shown = new Map([...boxes.querySelectorAll("input")].map((box) => [box.name, box]));
  for (const [name, box] of shown) {
    if (!Object.hasOwn(parameters, name)) box.parentElement.remove();
  }
  for (const [name, saved] of Object.entries(parameters)) {
    const box = shown.get(name) ?? element("input", { type: "text", name, spellcheck: false });
    if (!shown.has(name)) boxes.append(element("label", {}, `Parameter ${name}`, box));
    box.placeholder = saved;
    if (box !== document.activeElement) box.value = state.params[name] ?? "";
  }
}

export function clearCatalog() {
  listing.stop();
  showTables({ tables: [], unlisted: 0 });
  showMissing([]);
  showParameters({});
}

export function refreshCatalog() {
  return listing.run(async (signal) => {
    const catalog = await ask("workbench/catalog", question(), { signal });
    showTables(catalog);
    showMissing(catalog.missing);
    showParameters(catalog.parameters);
  });
}

byId("parameters").addEventListener("change", () => {
  const given = [...byId("parameters").querySelectorAll("input")].filter(({ value }) => value);
  change({ params: Object.fromEntries(given.map(({ name, value }) => [name, value.trim()])) });
});

document.addEventListener("click", ({ target }) => {
  const table = target.closest("button.table");
  if (table && state.opened) editTable(table.value);
  if (target.matches("button.import") && state.opened) openImporter();
});
