// The live plan. Redrawing it keeps the zoom, the scroll and the step that the user chose.
import { choose } from "../report/choose.js";
import { setScale } from "../report/zoom.js";
import { ask, oneAtATime } from "./api.js";
import { byId, show, showFailure } from "./dom.js";
import { showProblems, showStep } from "./editor.js";
import { hasScript, hold, question } from "./state.js";

const container = byId("plan");
let asking = new AbortController();
let choice = null;
let chosenAmong = 0;

export function clearPlan() {
  asking.abort();
  container.replaceChildren();
  showFailure(null);
  choice = null;
}

function stepCount() {
  return container.querySelectorAll("[data-panel]").length;
}

function showPlan(markup) {
  const old = container.querySelector(".viewport");
  const place = old && { left: old.scrollLeft, top: old.scrollTop };
  show(container, markup, () => {
    const viewport = container.querySelector(".viewport");
    if (old?.dataset.scale) setScale(viewport, old.dataset.scale);
    if (old) viewport.scrollTo(place);
    // Among other steps the number means another one, and the server's choice shows what changed.
    if (choice && chosenAmong === stepCount()) choose(container.firstElementChild, choice);
  });
  showStep(container.querySelector(".inspector > .chosen"));
}

function fail(failure) {
  // The script no longer reads a table that a slider holds.
  if (failure.held) return hold({ [failure.held]: null });
  showFailure(failure);
  showProblems(failure.mark ? [failure.mark] : []);
  container.classList.add("stale");
}

const replan = oneAtATime(container, async () => {
  if (!hasScript()) return;
  asking = new AbortController();
  const { signal } = asking;
  try {
    showPlan(await ask("workbench/explain", question(), { signal }));
    showFailure(null);
    container.classList.remove("stale");
  } catch (failure) {
    if (!signal.aborted) fail(failure);
  }
});

/** The plan for an earlier value of a slider is still worth showing; that of an old script is not. */
export function refreshPlan(isNewScript) {
  if (isNewScript) asking.abort();
  replan();
}

container.addEventListener("chosen", ({ target }) => {
  choice = target.dataset.panel;
  chosenAmong = stepCount();
  showStep(target);
});
