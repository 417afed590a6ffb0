// What the user has chosen. The server keeps nothing, so each request carries all of it.

const listeners = [];

/** `hold` has the sliders' values, as the engine spells them, by the names of their axes. */
export const state = { scenario: "", sql: "", hold: {} };

/** A listener hears whether the change is settled; while a slider is dragged, it is not. */
export function onChange(listener) {
  listeners.push(listener);
}

export function change(fields, settled = true) {
  Object.assign(state, fields);
  for (const listener of listeners) listener(settled);
}

/** Holds axes at values, and lets go of those whose value is null. */
export function hold(values, settled = true) {
  const held = Object.entries({ ...state.hold, ...values }).filter(([, value]) => value !== null);
  change({ hold: Object.fromEntries(held) }, settled);
}

export function isAnyHeld() {
  return Object.keys(state.hold).length > 0;
}
