// Opens a scenario, and keeps every part of the page in step with the state.

import { ask, download, oneAtATime } from "./api.js";
import { clearAxes, offerAxes } from "./axes.js";
import { clearControls, showCatalog, showControls } from "./controls.js";
import { byId } from "./dom.js";
import { load, showProblems } from "./editor.js";
import { clearPlan, showPlan } from "./plan.js";
import { change, isAnyHeld, onChange, state } from "./state.js";
import { currentView, openView, refreshView } from "./views.js";

/** What the user has done to each scenario, so that looking at another loses nothing. */
const visited = new Map();

function showFailure(failure) {
  Object.assign(byId("failure"), { hidden: !failure, textContent: failure?.message ?? "" });

  if (failure) showProblems(failure.mark ? [failure.mark] : []);
}

const refreshPlan = oneAtATime(byId("plan"), async () => {
  try {
    showPlan(await (await ask("workbench/explain", state)).text());
    showFailure(null);
    byId("plan").classList.remove("stale");
  } catch (failure) {
    showFailure(failure);
    byId("plan").classList.add("stale");
  }
});

const refreshControls = oneAtATime(byId("controls"), async () => {
  const asked = JSON.stringify(state);
  try {
    const controls = await (await ask("workbench/controls", state)).json();
    // A slider that has moved on must not be pulled back.
    if (asked !== JSON.stringify(state)) return;
    showControls(controls);
    showProblems(controls.marks);
    offerAxes(controls);
  } catch (failure) {
    if (asked === JSON.stringify(state)) showFailure(failure);
  }
  refreshView();
});

const openChosen = oneAtATime(document.querySelector(".inputs"), async () => {
  const scenario = byId("scenario").value;
  visited.set(state.scenario, { ...state });
  history.replaceState(null, "", `#${encodeURI(scenario)}`);
  try {
    const opened = await (await ask("workbench/open", { scenario })).json();
    const start = visited.get(scenario) ?? { scenario, sql: opened.sql, hold: {} };
    clearPlan();
    clearControls();
    clearAxes();
    showCatalog(opened);
    load(start.sql);
    change(start);
  } catch (failure) {
    showFailure(failure);
  }
});

function save(ending, route, question) {
  const name = state.scenario.replace(/^.*[/:]|\.ya?ml$/gi, "");
  download(`${name}-${ending}`, route, question).catch(showFailure);
}

onChange((settled) => {
  byId("reset").disabled = !isAnyHeld();
  refreshPlan();
  if (settled) refreshControls();
});
byId("scenario").addEventListener("change", openChosen);
byId("reset").addEventListener("click", () => change({ hold: {} }));
byId("export").addEventListener("click", () => save("what-if.yaml", "api/export", state));
byId("report").addEventListener("click", () => {
  const { name, command, question } = currentView();
  save(`${name}.html`, `api/${command}?format=html`, question);
});

try {
  const { scenarios } = await (await ask("api/scenarios")).json();
  const linked = scenarios.find((name) => `#${encodeURI(name)}` === location.hash);
  byId("scenario").append(
    ...scenarios.map((name) => new Option(name.replace(/^example:/, "Example: "), name)),
  );
  byId("scenario").value = linked ?? scenarios[0];
  openView("plan");
  openChosen();
} catch (failure) {
  showFailure(failure);
}
