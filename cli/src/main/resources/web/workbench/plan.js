// The live plan. Redrawing it keeps the zoom, the scroll and the step that the user chose.

import { choose } from "../report/choose.js";
import { setScale } from "../report/zoom.js";
import { byId, show } from "./dom.js";
import { showStep } from "./editor.js";

const container = byId("plan");
let choice = null;
let chosenAmong = 0;

export function clearPlan() {
  container.replaceChildren();
  choice = null;
}

function stepCount() {
  return container.querySelectorAll("[data-panel]").length;
}

export function showPlan(markup) {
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

container.addEventListener("chosen", ({ target }) => {
  choice = target.dataset.panel;
  chosenAmong = stepCount();
  showStep(target);
});
