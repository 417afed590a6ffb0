// The lists of sliders.
import { choose } from "../report/choose.js";
import { ask, Newest } from "./api.js";
import { offerAxes } from "./axes.js";
import { byId } from "./dom.js";
import { showProblems } from "./editor.js";
import { Slider } from "./slider.js";
import { question } from "./state.js";

const GROUPS = ["settings", "tables", "others"];
const sliders = new Map();

/** While the script stays the same, no slider goes, so that none moves under the pointer. */
let keepsAll = false;

const finding = new Newest(byId("controls"), ({ message }) => {
  setStatus("failed", `The sliders are not up to date: ${message.split("\n")[0]}`);
});

function setStatus(status, text) {
  byId("controls").dataset.status = status;
  byId("controls-status").textContent = text;
  byId("controls-status").title = text;
}

export function clearControls() {
  finding.stop();
  for (const slider of sliders.values()) slider.root.remove();
  sliders.clear();
  setStatus("none", "");
}

export function discardTyping() {
  for (const slider of sliders.values()) slider.discardTyping();
}

/** A slider moves only up from the others, and nothing does while the user is among those. */
function place({ root }, group) {
  const isAmongOthers = byId("others").matches(":focus-within, :hover");
  const list = byId(group === "settings" && isAmongOthers ? "others" : group);
  const mayMove = list.id === "settings" || !(keepsAll || root.matches(":focus-within"));
  if (!root.parentElement || (root.parentElement !== list && mayMove)) list.append(root);
}

function showControls(controls) {
  const names = new Set(GROUPS.flatMap((group) => controls[group].map(({ name }) => name)));
  for (const [name, slider] of sliders) {
    if (!names.has(name)) {
      slider.root.remove();
      sliders.delete(name);
    }
  }
  for (const group of GROUPS) {
    for (const track of controls[group]) {
      const slider = sliders.get(track.name) ?? new Slider();
      sliders.set(track.name, slider);
      slider.update(track, group !== "others");
      place(slider, group);
    }
  }
}

/** An answer that comes during a drag would pull the slider back. */
export function pauseControls() {
  finding.stop();
}

export function refreshControls(isNewScript) {
  if (isNewScript) keepsAll = false;
  setStatus("loading", "Finding the flips…");
  return finding.run(async (signal) => {
    const shown = keepsAll ? [...sliders.keys()] : [];
    const controls = await ask("workbench/controls", { ...question(), shown }, { signal });
    showControls(controls);
    keepsAll = true;
    showProblems(controls.marks);
    offerAxes(GROUPS.flatMap((group) => controls[group]));
    setStatus("ready", "");
  });
}

choose(byId("controls"), "group:settings");
