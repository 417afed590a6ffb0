// The lists of sliders, and the catalog under them.

import { choose } from "../report/choose.js";
import { byId, element } from "./dom.js";
import { Slider } from "./slider.js";

const GROUPS = ["settings", "tables", "others"];
const sliders = new Map();

export function clearControls() {
  for (const slider of sliders.values()) slider.root.remove();
  sliders.clear();
}

/** A slider that stays keeps its place and its focus, whatever order the server gives. */
export function showControls(controls) {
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
      slider.update(track);
      const isInUse = slider.root.matches(":focus-within, :hover");
      if (slider.root.parentElement !== byId(group) && !isInUse) byId(group).append(slider.root);
    }
  }
}

export function showCatalog({ tables, unlisted }) {
  const entries = tables.map(({ name, size, columns }) =>
    element(
      "details",
      {},
      element("summary", {}, `${name} `, element("span", { className: "note" }, size)),
      element("pre", {}, columns.join("\n")),
    ),
  );
  const rest = element("p", { className: "note" }, unlisted > 0 ? `and ${unlisted} more` : "");
  byId("catalog").replaceChildren(...entries, rest);
}

choose(byId("controls"), "group:settings");
