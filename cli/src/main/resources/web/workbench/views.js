// The tabs. Each asks one question, and most show its answer with the live plan.
import { go } from "./address.js";
import { ask, Newest } from "./api.js";
import { askedRanges, cellAt, notesOn, showAxes } from "./axes.js";
import { byId, element, show } from "./dom.js";
import { showOverview } from "./overview.js";
import { change, hasScript, hold, question, state } from "./state.js";

/** A comma parts two items, unless it stands inside a number such as 1,000. */
const items = (text = "") => text.split(/;|,(?!\d{3}\b)/).filter((item) => item.trim());

const command = (name, fields) => ({
  ask: (options) => ({ ...question(), ...fields(options) }),
  route: `workbench/${name}`,
  report: `api/${name}?format=html`,
});

/** These are about the saved files, so edits do not reach them. */
const ofFolder = (name, fields) => ({
  ask: (options) => ({ scenario: state.scenario, ...fields(options) }),
  route: `workbench/${name}`,
  report: `workbench/${name}.html`,
  plan: "none",
  isOfFolder: true,
});

const chart = (count) => ({
  ...command("sweep", (options) => ({ vary: askedRanges(options, count) })),
  draw: drawChart,
  plan: "beside",
});

const beforeAndAfter = () => ({
  hold: {},
  engineVersion: null,
  with: state.hold,
  withEngineVersion: state.engineVersion || null,
});

/** `plan` says where the live plan stands, if not under the answer. */
const VIEWS = {
  plan: command("explain", () => ({})),
  changes: { ...command("diff", beforeAndAfter), plan: "none", doing: "Comparing the plans" },
  sweep: { ...chart(1), doing: "Finding the regions" },
  diagram: { ...chart(2), doing: "Drawing the diagram" },
  headroom: {
    ...command("headroom", ({ growth }) => ({ growth: growth || null })),
    doing: "Growing each table",
  },
  advice: { ...command("advise", ({ want }) => ({ want: items(want) })), doing: "Trying settings" },
  overview: {
    ...ofFolder("overview", () => ({})),
    draw: (asked, how) => showOverview(container, asked, how),
    doing: "Planning",
  },
  tune: {
    ...ofFolder("tune", ({ tuned, maxMemory }) => ({
      vary: items(tuned),
      maxMemory: maxMemory || null,
    })),
    doing: "Tuning",
  },
};

const container = byId("view");
const form = byId("options");
const answering = new Newest(container, ({ message }) => tell("notice bad", message));
let current = "plan";

/** The question behind what is on the screen, as its report asks it; null if there is no answer. */
let answered = null;

function tell(className, text) {
  container.replaceChildren(element("p", { className }, text));
}

function setAnswered(asked) {
  answered = asked;
  byId("report").ariaDisabled = asked === null;
}

/** What Save report asks for: what was submitted and is shown, not what stands in a box. */
export function shownReport() {
  return answered && { name: current, route: VIEWS[current].report, question: answered };
}

async function drawChart(asked, how) {
  const { markup, axes, vary } = await ask("workbench/chart", asked, how);
  show(container, markup);
  container.prepend(...notesOn(axes));
  // The axes stay as chosen when a click moves the query; only their ranges follow it.
  state.options = { ...state.options, [current]: { ...state.options[current], ...showAxes(axes) } };
  return { ...asked, vary };
}

async function answer(view, signal) {
  const asked = view.ask(state.options[current] ?? {});
  const onProgress = (text) => {
    byId("progress-text").textContent = `${view.doing}… ${text}`;
  };
  onProgress("");
  if (view.draw) return (await view.draw(asked, { signal, onProgress })) ?? asked;
  show(container, await ask(view.route, asked, { signal, onProgress }));
  return asked;
}

export function refreshView() {
  const view = VIEWS[current];
  answering.stop();
  setAnswered(null);
  if (!state.opened || !(view.isOfFolder || hasScript())) return container.replaceChildren();
  if (current === "plan") return setAnswered(question());
  if (current === "changes" && Object.keys(state.hold).length === 0 && !state.engineVersion) {
    return tell(
      "notice",
      "Move a slider, and this shows the plans before and after, side by side.",
    );
  }
  answering.run(async (signal) => setAnswered(await answer(view, signal)));
}

export function followState() {
  if (!VIEWS[current].isOfFolder) refreshView();
}

export function isView(name, hasFolder) {
  return Object.hasOwn(VIEWS, name) && (hasFolder || !VIEWS[name].isOfFolder);
}

export function openView(name, hasFolder) {
  current = name;
  for (const tab of byId("tabs").children) {
    tab.hidden = !isView(tab.dataset.view, hasFolder);
    tab.ariaSelected = tab.dataset.view === name;
    tab.tabIndex = tab.dataset.view === name ? 0 : -1;
  }
  const groups = [...form.children];
  for (const group of groups) group.hidden = !group.dataset.for.split(" ").includes(name);
  form.hidden = groups.every((group) => group.hidden);
  for (const field of form.querySelectorAll("[name]")) {
    Object.assign(field, { value: state.options[name]?.[field.name] ?? "", disabled: false });
  }
  byId("stage").className = VIEWS[name].plan ?? "under";
  container.replaceChildren();
  refreshView();
}

function submit() {
  const shown = [...form.querySelectorAll("[name]")].filter((field) => !field.closest("[hidden]"));
  const values = Object.fromEntries(shown.map(({ name, value }) => [name, value.trim()]));
  change({ options: { ...state.options, [current]: values } });
  refreshView();
}

byId("tabs").addEventListener("click", ({ target }) => {
  if (target.dataset.view) go(state.scenario, target.dataset.view);
});

form.addEventListener("change", ({ target }) => {
  if (!target.matches("select")) return;
  for (const end of target.closest("[data-for]").querySelectorAll("input")) end.value = "";
  submit();
});

form.addEventListener("submit", (event) => {
  event.preventDefault();
  submit();
});

container.addEventListener("click", (event) => {
  const cells = event.target.closest(".cells[data-axes]");
  const values = event.target.closest("[data-hold]")?.dataset.hold;
  if (event.target.matches(".exact-value")) return;
  if (cells) hold(cellAt(cells, event));
  else if (values) hold(JSON.parse(values));
  // The advice is spent, and its button with it; what matters now is the new plan.
  if (event.target.matches(".apply")) {
    go(state.scenario, "plan");
    byId("tabs").firstElementChild.focus();
  }
});
