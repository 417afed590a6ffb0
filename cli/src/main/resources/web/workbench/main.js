// Opens the scenario that the address names, and keeps every part of the page in step with the state.
import "../report/listing.js";
import { address, linkTo } from "./address.js";
import { ask, download, Newest } from "./api.js";
import { clearAxes } from "./axes.js";
import { clearCatalog, refreshCatalog } from "./catalog.js";
import { clearControls, discardTyping, pauseControls, refreshControls } from "./controls.js";
import { byId, showFailure } from "./dom.js";
import { flush, load, replace } from "./editor.js";
import { offer } from "./picker.js";
import { clearPlan, refreshPlan } from "./plan.js";
import {
  change,
  hasScript,
  isExample,
  isOwn,
  onChange,
  question,
  reference,
  shortTitleOf,
  state,
  titleOf,
  untouched,
} from "./state.js";
import { setPlace, stored, storeState } from "./store.js";
import { followState, isView, openView, shownReport } from "./views.js";

const opening = new Newest(document.querySelector(".inputs"), (failure) => {
  showFailure(new Error(`${titleOf(state.scenario)} did not open. ${failure.message}`));
});

let files = [];

/** What the last Reset took away, until something else changes. */
let beforeReset = null;

function showTab() {
  const hasFolder = files.length > 1 && files.includes(state.scenario);
  const tab = isView(address().tab, hasFolder) ? address().tab : "plan";
  history.replaceState(null, "", linkTo(state.scenario, tab));
  document.title = `${titleOf(state.scenario)} · ${tab} · plansim`;
  openView(tab, hasFolder);
}

/** Nothing of the scenario before may stay, in case this one fails to open. */
function close(next) {
  flush();
  byId("scenario").textContent = (isExample(next) ? "Example: " : "") + shortTitleOf(next);
  byId("scenario").title = `${titleOf(next)}; open another`;
  byId("version").parentElement.hidden = true;
  load(null);
  clearAxes();
  clearCatalog();
  change({ scenario: next, opened: null, ...untouched() });
}

function open(scenario) {
  close(scenario);
  showTab();
  opening.run(async (signal) => {
    const { engine, ...work } = stored(scenario) ?? {};
    if (isOwn(scenario) && !engine) throw new Error("This browser has no scenario of that name.");
    const opened = await ask(
      "workbench/open",
      { scenario: reference(scenario, engine) },
      { signal },
    );
    // Sliders and versions mean nothing to another engine, which the file may name by now.
    const kept =
      engine === opened.engine ? work : { ...work, hold: {}, engineVersion: "", options: {} };
    load(kept.sql ?? opened.sql);
    showVersions(opened);
    change({ opened, ...untouched(opened.sql), ...kept });
    showTab();
  });
}

function showVersions({ version, versions }) {
  const saved = versions.find(({ value }) => value === version);
  const others = versions.filter((other) => other !== saved);
  byId("version").replaceChildren(
    new Option(saved ? `${saved.label}, as saved` : "the default", ""),
    ...others.map(({ label, value }) => new Option(label, value)),
  );
  byId("version").parentElement.hidden = versions.length < 2;
}

/** A scenario of one's own has no file to go back to, so it keeps its script and tables. */
function asSaved() {
  const { options, ...saved } = untouched(state.opened.sql);
  return isOwn(state.scenario) ? { hold: {} } : saved;
}

function isEdited() {
  const differs = ([field, saved]) => JSON.stringify(state[field]) !== JSON.stringify(saved);
  return state.opened !== null && Object.entries(asSaved()).some(differs);
}

/** The buttons are never truly disabled, since that would take the focus from them. */
function showActions() {
  byId("reset").textContent = beforeReset ? "Undo reset" : "Reset";
  byId("reset").ariaDisabled = !beforeReset && !isEdited();
  byId("export").ariaDisabled = !hasScript();
  byId("start").hidden = state.opened === null || hasScript();
  byId("version").value = state.engineVersion;
}

function reset() {
  flush();
  discardTyping();
  if (!beforeReset && !isEdited()) return;
  const target = beforeReset ?? asSaved();
  const undo = beforeReset
    ? null
    : Object.fromEntries(Object.keys(target).map((field) => [field, state[field]]));
  replace(target.sql ?? state.sql);
  change(target);
  beforeReset = undo;
  showActions();
}

function save(ending, route, asked) {
  const name = shortTitleOf(state.scenario).replace(/\.(ya?ml|[sy]ql)$/gi, "");
  document.body.classList.add("saving");
  download(`${name}-${ending}`, route, asked)
    .catch(showFailure)
    .finally(() => document.body.classList.remove("saving"));
}

onChange((changed, settled) => {
  if (state.opened && settled) byId("unsaved").hidden = storeState();
  if (Object.keys(changed).join() === "options") return;
  beforeReset = null;
  showActions();
  const isNewScript = ["sql", "tables", "params"].some((field) => field in changed);
  if (state.opened && isNewScript) refreshCatalog();
  if (!hasScript()) {
    clearPlan();
    clearControls();
  } else {
    refreshPlan(isNewScript);
    if (settled) refreshControls(isNewScript);
    else pauseControls();
  }
  if (settled && !("opened" in changed)) followState();
});

function follow() {
  const { scenario } = address();
  if (scenario && (scenario !== state.scenario || !state.opened)) open(scenario);
  else showTab();
}

byId("reset").addEventListener("click", reset);
byId("version").addEventListener("change", ({ target }) => change({ engineVersion: target.value }));

byId("export").addEventListener("click", () => {
  flush();
  if (hasScript()) save("what-if.yaml", "api/export", question());
});

byId("report").addEventListener("click", () => {
  const report = shownReport();
  if (report) save(`${report.name}.html`, report.route, report.question);
});

document.addEventListener("click", ({ target }) => {
  if (target.matches("dialog .close")) target.closest("dialog").close();
});

window.addEventListener("pagehide", flush);

try {
  const shelf = await ask("workbench/shelf");
  setPlace(shelf.place);
  offer(shelf);
  files = shelf.scenarios.filter((scenario) => !isExample(scenario));
  if (!address().scenario) {
    const tab = shelf.projects.includes("") ? "overview" : "plan";
    history.replaceState(null, "", linkTo(shelf.scenarios[0], tab));
  }
  window.addEventListener("hashchange", follow);
  follow();
} catch (failure) {
  showFailure(failure);
}
