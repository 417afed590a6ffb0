// Takes a catalog, or the text that `plansim import` reads, pasted or dropped as files.
import { ask, Newest } from "./api.js";
import { byId, element } from "./dom.js";
import { putTables, question, state } from "./state.js";

const KIND_BY_ENGINE = { yql: "yt", chyt: "yt", tajo: "tajo", clickhouse: "clickhouse" };
const importing = new Newest(byId("import-form"), ({ message }) => tell("bad", [message]));
let files = {};

function tell(kind, lines) {
  byId("import-result").replaceChildren(
    ...lines.map((line) => element("pre", { className: `notice ${kind}` }, line)),
  );
}

function texts() {
  const pasted = byId("import-text").value;
  return pasted.trim() ? { ...files, pasted } : files;
}

function likelyKind() {
  const all = Object.values(texts());
  if (all.some((text) => /(^|[{,]\s*)"?tables"?\s*:/m.test(text))) return "catalog";
  if (all.some((text) => /^\s*create\s[\w\s]*table\s/im.test(text))) return "ddl";
  return KIND_BY_ENGINE[state.opened.engine] ?? "catalog";
}

/** PowerShell saves a command's output as UTF-16. */
async function textOf(file) {
  const bytes = new Uint8Array(await file.arrayBuffer());
  const encoding = { "255,254": "utf-16le", "254,255": "utf-16be" }[bytes.slice(0, 2)];
  return new TextDecoder(encoding).decode(bytes);
}

async function take(chosen) {
  for (const file of [...chosen]) files[file.name] = await textOf(file);
  byId("import-files").textContent = Object.keys(files).join(", ");
  byId("import-kind").value = likelyKind();
}

export function openImporter() {
  files = {};
  byId("import-form").reset();
  tell("", []);
  take([]);
  byId("importer").showModal();
}

byId("import-text").addEventListener("input", () => take([]));
byId("import-file").addEventListener("change", ({ target }) => take(target.files));

byId("import-form").addEventListener("submit", (event) => {
  event.preventDefault();
  importing.run(async (signal) => {
    const asked = { ...question(), name: byId("import-kind").value, texts: texts() };
    const { tables, warnings } = await ask("workbench/import", asked, { signal });
    putTables(tables);
    if (warnings.length === 0) byId("importer").close();
    else tell("caution", ["The tables are imported, with these warnings.", ...warnings]);
  });
});

for (const type of ["dragover", "drop"]) {
  const onFiles = (event) => {
    if (!event.dataTransfer.types.includes("Files") || !state.opened) return;
    event.preventDefault();
    event.stopPropagation();
    if (type === "dragover") return;
    if (!byId("importer").open) openImporter();
    take(event.dataTransfer.files);
  };
  document.addEventListener(type, onFiles, true);
}
