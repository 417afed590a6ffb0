// The axes of the sweep and of the plan diagram. The server chooses whatever is left open.
import { byId, element } from "./dom.js";

const fields = byId("options").elements;
const SIDES = ["x", "y"];

export function clearAxes() {
  for (const side of SIDES) fields[side].replaceChildren();
}

export function offerAxes(axes) {
  for (const select of SIDES.map((side) => fields[side])) {
    const offered = new Set([...select.options].map(({ value }) => value));
    const { value } = select;
    for (const { name, label } of axes.filter(({ name }) => !offered.has(name))) {
      select.add(new Option(name.startsWith("scale:") ? `size of ${label}` : label, name));
    }
    select.value = value;
  }
}

/** As --vary takes them, but with empty parts. */
export function askedRanges(options, count) {
  return SIDES.slice(0, count).map(
    (side) =>
      `${options[side] ?? ""}=${options[`${side}From`] ?? ""}..${options[`${side}To`] ?? ""}`,
  );
}

/** Shows the axes that were drawn, and returns their names by side. */
export function showAxes(axes) {
  offerAxes(axes);
  for (const [at, { name, from, to, listed }] of axes.entries()) {
    fields[SIDES[at]].value = name;
    Object.assign(fields[`${SIDES[at]}From`], { placeholder: from, disabled: listed });
    Object.assign(fields[`${SIDES[at]}To`], { placeholder: to, disabled: listed });
  }
  return Object.fromEntries(axes.map(({ name }, at) => [SIDES[at], name]));
}

export function notesOn(axes) {
  return axes
    .filter(({ note }) => note)
    .map(({ note }) => element("p", { className: "notice caution" }, note));
}

/** The values of the cell of a plan diagram that a click is on. */
export function cellAt(cells, { clientX, clientY }) {
  const [x, y] = JSON.parse(cells.dataset.axes);
  const box = cells.getBoundingClientRect();
  const value = ({ values }, share) =>
    values[Math.max(0, Math.min(values.length - 1, Math.floor(share * values.length)))];
  return {
    [x.name]: value(x, (clientX - box.left) / box.width),
    [y.name]: value(y, (box.bottom - clientY) / box.height),
  };
}
