// The list of scenarios, searched and grouped, and the form that starts a new one.
import { address, go } from "./address.js";
import { byId, element } from "./dom.js";
import { isExample, isOwn, ownName, shortTitleOf, state, titleOf } from "./state.js";
import { forget, ownScenarios, store, stored } from "./store.js";

const MOST_LISTED = 400;
let served = [];

export function offer({ scenarios, engines }) {
  served = scenarios;
  byId("new-engine").replaceChildren(...engines.map((engine) => new Option(engine)));
}

function groupOf(scenario) {
  if (isOwn(scenario)) return "Yours, kept in this browser";
  if (isExample(scenario)) return "Examples";
  return scenario.replace(/\/?[^/]*$/, "") || "Files";
}

/** The first click asks, since the browser has the only copy. */
function deleter(scenario) {
  const button = element("button", { type: "button", className: "quiet" }, "Delete");
  button.ariaLabel = `Delete ${titleOf(scenario)}`;
  button.addEventListener("click", () => {
    if (button.classList.toggle("worse")) return button.replaceChildren("Delete for good?");
    if (scenario === state.scenario) {
      state.opened = null;
      go(served[0], "plan");
    }
    forget(scenario);
    list();
    byId("search").focus();
  });
  return button;
}

function entry(scenario) {
  const title = shortTitleOf(scenario);
  const button = element("button", { type: "button", className: "choice", value: scenario }, title);
  button.ariaCurrent = scenario === state.scenario;
  return element("li", {}, button, isOwn(scenario) ? deleter(scenario) : "");
}

function list() {
  const words = byId("search").value.toLowerCase().split(/\s+/);
  const found = [...ownScenarios(), ...served].filter((scenario) =>
    words.every((word) => `${groupOf(scenario)} ${scenario}`.toLowerCase().includes(word)),
  );
  const groups = [...Map.groupBy(found.slice(0, MOST_LISTED), groupOf)].flatMap(
    ([group, members]) => [element("h3", {}, group), element("ul", {}, ...members.map(entry))],
  );
  const more =
    found.length > MOST_LISTED ? `Search to see the other ${found.length - MOST_LISTED}.` : "";
  const note = found.length === 0 ? "No scenario has these words." : more;
  byId("scenarios").replaceChildren(...groups, element("p", { className: "note" }, note));
}

byId("scenario").addEventListener("click", () => {
  byId("search").value = "";
  list();
  byId("picker").showModal();
});

byId("search").addEventListener("input", list);

byId("picker").addEventListener("keydown", (event) => {
  const stops = [byId("search"), ...byId("scenarios").querySelectorAll(".choice")];
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  const opensFirst = event.key === "Enter" && event.target === stops[0];
  if (step || opensFirst) event.preventDefault();
  if (step) stops[stops.indexOf(event.target) + step]?.focus();
  if (opensFirst) stops[1]?.click();
});

byId("scenarios").addEventListener("click", ({ target }) => {
  if (!target.matches(".choice")) return;
  byId("picker").close();
  // Choosing one that failed to open tries it again.
  if (target.value === state.scenario) window.dispatchEvent(new Event("hashchange"));
  else go(target.value, address().tab);
});

byId("new").addEventListener("click", () => {
  let number = 1;
  while (stored(ownName(`query ${number}`))) number++;
  byId("new-name").value = `query ${number}`;
  byId("new-name").setCustomValidity("");
  byId("starter").showModal();
});

byId("new-name").addEventListener("input", ({ target }) => {
  const isTaken = stored(ownName(target.value.trim()));
  target.setCustomValidity(isTaken ? "You have a scenario of this name already." : "");
});

byId("starter").addEventListener("submit", () => {
  const scenario = ownName(byId("new-name").value.trim());
  store(scenario, { engine: byId("new-engine").value });
  go(scenario, "plan");
});
