// The tabs. Each asks one command, and most show its answer with the live plan.

import "../report/listing.js";
import { ask, oneAtATime } from "./api.js";
import { cellAt, rangesOf } from "./axes.js";
import { byId, element, show } from "./dom.js";
import { hold, isAnyHeld, state } from "./state.js";

const goals = () =>
  byId("want")
    .value.split(",")
    .filter((goal) => goal.trim());

/** `plan` says where the live plan stands. */
const VIEWS = {
  plan: { plan: "under", command: "explain", fields: () => ({}) },
  changes: { plan: "none", command: "diff", fields: () => ({ hold: {}, with: state.hold }) },
  sweep: { plan: "beside", command: "sweep", fields: () => ({ vary: rangesOf("x") }) },
  diagram: { plan: "beside", command: "sweep", fields: () => ({ vary: rangesOf("x", "y") }) },
  headroom: { plan: "under", command: "headroom", fields: () => ({}) },
  advice: { plan: "under", command: "advise", fields: () => ({ want: goals() }) },
};

const container = byId("view");
let current = "plan";

/** The name, command and question of the view that is open. */
export function currentView() {
  const { command, fields } = VIEWS[current];
  return { name: current, command, question: { ...state, ...fields() } };
}

export const refreshView = oneAtATime(container, async () => {
  const { name, command, question } = currentView();
  if (name === "plan") return container.replaceChildren();
  if (name === "changes" && !isAnyHeld()) {
    return tell(
      "notice",
      "Move a slider, and this shows the plans before and after, side by side.",
    );
  }
  try {
    const markup = await (await ask(`workbench/${command}`, question)).text();
    if (name === current) show(container, markup);
  } catch (failure) {
    if (name === current) tell("notice bad", failure.message);
  }
});

function tell(className, text) {
  container.replaceChildren(element("p", { className }, text));
}

export function openView(name) {
  current = name;
  for (const tab of byId("tabs").children) {
    tab.ariaSelected = tab.dataset.view === name;
    tab.tabIndex = tab.dataset.view === name ? 0 : -1;
  }
  const options = [...byId("options").children];
  for (const option of options) option.hidden = !option.dataset.for.split(" ").includes(name);
  byId("options").hidden = options.every((option) => option.hidden);
  byId("plan").hidden = VIEWS[name].plan === "none";
  container.parentElement.className = VIEWS[name].plan;
  container.replaceChildren();
  refreshView();
}

byId("tabs").addEventListener("click", ({ target }) => {
  if (target.dataset.view) openView(target.dataset.view);
});
byId("x").addEventListener("change", refreshView);
byId("y").addEventListener("change", refreshView);
byId("options").addEventListener("submit", (event) => {
  event.preventDefault();
  refreshView();
});

container.addEventListener("click", (event) => {
  const cells = event.target.closest(".cells");
  const values = event.target.closest("[data-hold]")?.dataset.hold;
  if (cells) hold(cellAt(cells, event));
  else if (values) hold(JSON.parse(values));
  // The advice is spent, and its button with it; what matters now is the new plan.
  if (event.target.matches(".apply")) {
    openView("plan");
    byId("tabs").firstElementChild.focus();
  }
});
