// What the user has chosen. The server keeps nothing, so each request carries all of it.

const OWN = "own:";
const listeners = [];

/**
 * `hold` has the sliders' values, as the engine spells them, by the names of their axes. `tables`
 * are the edited ones, and `options` what was submitted in each tab.
 */
export function untouched(sql = "") {
  return { sql, hold: {}, tables: [], params: {}, engineVersion: "", options: {} };
}

/** `opened` is what the server says of the scenario; null while none is open. */
export const state = { scenario: "", opened: null, ...untouched() };

/** A scenario that was made here has no file, and lives in the browser alone. */
export const isOwn = (scenario) => scenario.startsWith(OWN);
export const ownName = (title) => OWN + title;
export const isExample = (scenario) => scenario.startsWith("example:");
export const titleOf = (scenario) => scenario.replace(/^(own|example):/, "");

export const shortTitleOf = (scenario) =>
  isOwn(scenario) ? titleOf(scenario) : titleOf(scenario).replace(/^.*\//, "");

export function reference(scenario, engine) {
  return isOwn(scenario) ? { engine, sql: "", catalog: { tables: [] } } : scenario;
}

export function question() {
  const { scenario, opened, sql, hold, tables, params, engineVersion } = state;
  return {
    scenario: reference(scenario, opened.engine),
    title: isOwn(scenario) ? titleOf(scenario) : scenario,
    sql,
    hold,
    params,
    catalog: tables.length > 0 ? { tables: tables.map(({ fields }) => fields) } : null,
    engineVersion: engineVersion || null,
  };
}

export function hasScript() {
  return state.opened !== null && state.sql.trim() !== "";
}

/** A listener hears the changed fields, and whether that is settled: during a drag it is not. */
export function onChange(listener) {
  listeners.push(listener);
}

export function change(fields, settled = true) {
  Object.assign(state, fields);
  for (const listener of listeners) listener(fields, settled);
}

/** Holds axes at values, and lets go of those whose value is null. */
export function hold(values, settled = true) {
  const held = Object.entries({ ...state.hold, ...values }).filter(([, value]) => value !== null);
  change({ hold: Object.fromEntries(held) }, settled);
}

/** Adds or replaces tables, and takes out the edits of the one named `dropped`. */
export function putTables(tables, dropped) {
  const names = new Set([dropped, ...tables.map(({ name }) => name)]);
  const kept = state.tables.filter(({ name }) => !names.has(name));
  // A slider would hide the size that was just entered.
  const held = Object.entries(state.hold).filter(
    ([axis]) => !names.has(axis.replace(/^scale:/, "")),
  );
  change({
    tables: [...kept, ...tables.map(({ name, fields }) => ({ name, fields }))],
    hold: Object.fromEntries(held),
  });
}
