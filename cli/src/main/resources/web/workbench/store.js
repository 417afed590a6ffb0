// Keeps the work on each scenario in the browser's own storage.
import { isOwn, ownName, state } from "./state.js";

const PREFIX = "plansim/";

/** What storage had no room for, which then lasts until the page is closed. */
const unsaved = new Map();
let place = "";

/** Tells this server's files from those of the same names that another has served. */
export function setPlace(served) {
  place = served;
}

function keyOf(scenario) {
  return PREFIX + (isOwn(scenario) ? scenario : `${place}/${scenario}`);
}

export function stored(scenario) {
  return unsaved.get(keyOf(scenario)) ?? JSON.parse(localStorage.getItem(keyOf(scenario)));
}

/** Says whether it will survive a reload. */
export function store(scenario, work) {
  try {
    localStorage.setItem(keyOf(scenario), JSON.stringify(work));
    unsaved.delete(keyOf(scenario));
    return true;
  } catch {
    unsaved.set(keyOf(scenario), work);
    return false;
  }
}

/** A script that was not edited is left out, so that changes to its file show. */
export function storeState() {
  const { scenario, opened, sql, ...work } = state;
  return store(scenario, { ...work, engine: opened.engine, ...(sql !== opened.sql && { sql }) });
}

export function forget(scenario) {
  localStorage.removeItem(keyOf(scenario));
  unsaved.delete(keyOf(scenario));
}

export function ownScenarios() {
  return [...new Set([...Object.keys(localStorage), ...unsaved.keys()])]
    .filter((key) => key.startsWith(PREFIX + ownName("")))
    .map((key) => key.slice(PREFIX.length))
    .sort();
}
