// The overview of a project. Its rows come one by one, so it shows at once and has no time limit.
import { linkTo } from "./address.js";
import { ask } from "./api.js";
import { element, show } from "./dom.js";

function sortBy(table, column) {
  const key = (row) => Number(row.cells[column]?.dataset.order ?? -Number.MAX_VALUE);
  const byName = (a, b) => a.cells[0].textContent.localeCompare(b.cells[0].textContent);
  const rows = [...table.tBodies[0].rows].sort((a, b) => key(a) - key(b) || byName(a, b));
  table.tBodies[0].append(...rows);
  for (const header of table.tHead.rows[0].cells) {
    header.ariaSort = header.cellIndex === column ? "other" : null;
  }
}

function sharedFolder(paths) {
  let folder = paths[0]?.replace(/[^/]*$/, "") ?? "";
  while (!paths.every((path) => path.startsWith(folder))) folder = folder.replace(/[^/]*\/$/, "");
  return folder;
}

export async function showOverview(container, question, { signal, onProgress }) {
  const { markup, scenarios } = await ask("workbench/overview", question, { signal });
  show(container, markup);
  const table = container.querySelector("table");
  const folder = sharedFolder(scenarios);
  for (const header of table.tHead.rows[0].cells) {
    const button = element(
      "button",
      { type: "button", title: "Sort by this, the worst first" },
      header.textContent,
    );
    button.addEventListener("click", () => sortBy(table, header.cellIndex));
    header.replaceChildren(button);
  }
  for (const [done, name] of scenarios.entries()) {
    onProgress(`${done} of ${scenarios.length} queries`);
    const row = await ask("workbench/row", name, { signal }).catch((failure) => {
      if (signal.aborted) throw failure;
      const cells = [
        element("td"),
        element("td", { colSpan: 6, className: "worse" }, failure.message),
      ];
      return element("tr", {}, ...cells).outerHTML;
    });
    table.tBodies[0].insertAdjacentHTML("beforeend", row);
    const link = element("a", { href: linkTo(name, "plan") }, name.slice(folder.length));
    table.tBodies[0].lastElementChild.cells[0].replaceChildren(link);
  }
}
