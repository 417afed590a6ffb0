// The axes of the sweep and of the plan diagram.

import { byId } from "./dom.js";

/** The share of a track within which a flip counts as near. */
const NEAR = 0.35;

/** By name, as --vary takes it. A range is kept, so that the picture stays put under a click. */
const ranges = new Map();

export function clearAxes() {
  ranges.clear();
  byId("x").replaceChildren();
  byId("y").replaceChildren();
}

/** Over the scenario's value and the flips nearest to it, and a little further. */
function rangeOf({ name, listed, values, regions, homeStop }) {
  if (listed) return name;
  const margin = values.length / 8;
  const home = Math.max(0, homeStop);
  const marks = [home, ...regions.slice(1).map(({ first }) => first)]
    .sort((a, b) => Math.abs(a - home) - Math.abs(b - home))
    .filter((stop, rank) => rank < 2 || Math.abs(stop - home) < values.length * NEAR);
  // A first stop of zero would make the axis linear.
  const least = /^0\D*$/.test(values[0]) ? Math.min(1, values.length - 1) : 0;
  const from = Math.max(least, Math.floor(Math.min(...marks) - margin));
  const to = Math.min(values.length - 1, Math.ceil(Math.max(...marks) + margin));
  return `${name}=${values[from]}..${values[to]}`;
}

function offer(select, tracks, preferred) {
  const offered = new Set([...select.options].map(({ value }) => value));
  const isNew = offered.size === 0;
  for (const { name, label } of tracks) {
    if (!offered.has(name))
      select.add(new Option(name.startsWith("scale:") ? `size of ${label}` : label, name));
  }
  if (isNew && preferred) select.value = preferred.name;
}

/** Offers every slider's axis; at first, the setting and the table that flip the most. */
export function offerAxes({ settings, tables, others }) {
  const tracks = [...settings, ...tables, ...others];
  for (const track of tracks) {
    if (!ranges.has(track.name)) ranges.set(track.name, rangeOf(track));
  }
  const richest = (some) =>
    some.filter(({ listed }) => !listed).toSorted((a, b) => b.regions.length - a.regions.length)[0];
  const x = richest(settings) ?? tracks[0];
  const rest = (some) => some.filter((track) => track !== x);
  offer(byId("x"), tracks, x);
  offer(byId("y"), tracks, richest(rest(tables)) ?? rest(tracks)[0]);
}

export function rangesOf(...ids) {
  return ids.map((id) => ranges.get(byId(id).value)).filter(Boolean);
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
